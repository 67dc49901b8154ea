import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("a transparent frame reads back and exports with straight alpha, a tick later", () =>
  inPage(async ({ setup, expectPixel }) => {
    const draw = await setup(40, 40);
    draw.frame(() => {
      draw.color = [1, 0, 0, 0.5];
      draw.fillRect(0, 0, 40, 20);
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const context = new OffscreenCanvas(40, 40).getContext("2d");
    context.drawImage(await createImageBitmap(await draw.toBlob()), 0, 0);
    for (const image of [draw.readPixels(), context.getImageData(0, 0, 40, 40)]) {
      expectPixel(image, 5, 0, [255, 0, 0, 128]);
      expectPixel(image, 5, 39, [0, 0, 0, 0]);
    }
  }));
