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

test("each frame starts from the background, and stats count the last one", () =>
  inPage(async ({ setup, render, expectArea, same, check }) => {
    const draw = await setup(40, 40, { background: "#ff000080" });
    draw.frame(() => {
      for (const x of [5, 15, 25, 5000]) draw.fillCircle(x, 5, 3);
    });
    const { drawCalls, quads, uploadedBytes, memoryBytes, glObjects } = draw.stats;
    same([drawCalls, quads], [1, 3], "draw calls and quads");
    check(uploadedBytes > 0 && memoryBytes > 65536 && glObjects > 0, JSON.stringify(draw.stats));
    expectArea(
      render(draw, () => {}),
      [0, 0, 40, 40],
      [255, 0, 0, 128],
    );
    same([draw.stats.drawCalls, draw.stats.quads], [0, 0], "in an empty frame");
  }));

test("loop draws a frame for each animation frame, with a clock, until it is stopped", () =>
  inPage(async ({ setup, nextFrame, expectPixel, same, near, check }) => {
    const draw = await setup(8, 8);
    const clocks = [];
    await new Promise((resolve) => {
      const stop = draw.loop((clock) => {
        clocks.push({ ...clock });
        Object.assign(draw, { color: clock.frame }).fillRect(0, 0, 8, 8);
        if (clock.frame === 3) resolve(stop());
      });
    });
    await nextFrame();
    same(
      clocks.map(({ frame }) => frame),
      [0, 1, 2, 3],
      "frames",
    );
    same(clocks[0], { time: 0, delta: 0, frame: 0 }, "the first clock");
    for (const i of [1, 2, 3]) near(clocks[i].delta, clocks[i].time - clocks[i - 1].time, 1e-9, "delta");
    check(clocks[3].time > 0, "time stands still");
    expectPixel(draw.readPixels(), 4, 4, [0, 0, 3, 255], 0);
  }));

test("ready waits for what is loading", () =>
  inPage(async ({ setup, INTER, same }) => {
    const draw = await setup(8, 8);
    draw.loadFont(INTER, { name: "Body" });
    await draw.ready();
    draw.font = "Body";
    same(draw.font, "Body", "font");
  }));
