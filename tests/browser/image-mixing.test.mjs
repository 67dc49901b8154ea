// Images together with the settings and scopes that change their route.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("a nine-slice has no crack at any position, squeezes its middle at any size, and is sorted as one", () =>
  inPage(async ({ setup, render, scoped, expectPixel, expectArea }) => {
    const { paint, RED, GREEN, BLUE } = await import("/tests/browser/image-kit.js");
    const draw = await setup(48, 48);
    const load = (...given) => draw.loadImage(paint(...given), { sampling: "pixel" });
    const [green, red] = [await load(12, 12, GREEN), await load(8, 8, RED)];
    for (const at of [2.25, 2.48, 2.5, 2.51, 2.52, 2.54]) {
      const frame = render(draw, () => draw.nineSlice(green, 4, at, at, 41, 41));
      expectArea(frame, [3, 3, 40, 40], GREEN, 0, `at ${at}`);
    }

    // The whole is drawn as wide as the image's middle.
    const halves = await load(24, 24, (x) => (x < 4 || x >= 20 ? GREEN : x < 12 ? RED : BLUE));
    const squeezed = render(draw, () => draw.nineSlice(halves, 4, 0, 0, 16, 24));
    expectArea(squeezed, [4, 0, 8, 24], (x) => (x < 8 ? RED : BLUE));

    const sorted = render(draw, () =>
      scoped(draw, { sortByY: true }, () => {
        draw.image(red, 20, 38);
        draw.nineSlice(green, 4, 0, 0, 40, 40);
        draw.image(red, 0, 0);
      }),
    );
    expectPixel(sorted, 2, 2, GREEN);
    expectPixel(sorted, 22, 39, RED);
  }));

test("the fallback is checkered under sortByY, and leaves a shader's coordinates alone", () =>
  inPage(async ({ setup, render, scoped, shaderOf, expectArea, expectPixel }) => {
    const draw = await setup(64, 64);
    const sorted = render(draw, () => scoped(draw, { sortByY: true }, () => draw.image("missing", 0, 0)));
    expectArea(sorted, [0, 0, 32, 32], (x, y) => ((x ^ y) & 8 ? [255, 0, 255] : [32, 32, 32]));

    const shader = await draw.createShader(shaderOf("vec4(params.view_pos / 255.0, 0.0, 1.0)"));
    const shaded = render(draw, () =>
      scoped(draw, { shader }, () => {
        draw.image("missing", 0, 0);
        draw.fillRect(40, 40, 20, 20);
      }),
    );
    expectPixel(shaded, 50, 45, [50, 45, 0, 255]);
  }));

test("under a raw blend state, transparent margins are drawn too", () =>
  inPage(async ({ setup, render, scoped, expectArea }) => {
    const { paint, RED, CLEAR } = await import("/tests/browser/image-kit.js");
    const draw = await setup(32, 16);
    const dotAt = (x, y) => (Math.floor(x) % 16 === 8 && Math.floor(y) === 8 ? RED : CLEAR);
    const dot = await draw.loadImage(paint(16, 16, dotAt));
    const copy = { srcFactor: "one", dstFactor: "zero" };
    const frame = render(draw, () => {
      draw.fillRect(0, 0, 32, 16);
      scoped(draw, { renderState: { blend: { color: copy, alpha: copy } } }, () => {
        draw.image(dot, 0, 0);
        draw.sprite(dot, 24, 8);
      });
    });
    expectArea(frame, [0, 0, 32, 16], dotAt);

    const list = draw.record(() => [draw.image(dot, 0, 0), draw.sprite(dot, 24, 8)]);
    const outer = draw.record(() => draw.replay(list));
    for (const replayed of [list, outer]) {
      draw.frame(() => draw.replay(replayed));
      const again = render(draw, () => {
        draw.fillRect(0, 0, 32, 16);
        scoped(draw, { renderState: { blend: { color: copy } } }, () => draw.replay(replayed));
      });
      expectArea(again, [0, 0, 32, 16], dotAt);
    }
  }));

test("a region that is destroyed between two sprite calls is reported, and drawn only by the first", () =>
  inPage(async ({ setup, render, expectArea, same }) => {
    const { paint, takeErrors, RED, CLEAR } = await import("/tests/browser/image-kit.js");
    const draw = await setup(40, 16);
    const region = (await draw.loadImage(paint(16, 16, RED))).region(0, 0, 8, 8);
    const frame = render(draw, () => {
      draw.sprite(region, 8, 8);
      draw.sprite(region, 16, 8);
      region.destroy();
      draw.sprite(region, 24, 8);
    });
    expectArea(frame, [4, 4, 24, 8], (x) => (x < 20 ? RED : CLEAR));
    same(await takeErrors(draw), ["destroyed"], "reports");
  }));

test("an update inside a group changes only the draws that follow it", () =>
  inPage(async ({ setup, render, each, expectArea }) => {
    const { paint, RED, BLUE } = await import("/tests/browser/image-kit.js");
    const draw = await setup(16, 8);
    const target = draw.createTarget(1, 1);
    const ways = { directly: (update) => update(), "in renderTo": (update) => draw.renderTo(target, update) };
    await each(ways, async (way) => {
      for (const updatedBefore of [false, true]) {
        const image = await draw.loadImage(paint(8, 8, RED));
        if (updatedBefore) image.update(paint(8, 8, RED));
        const frame = render(draw, () =>
          draw.isolate({}, () => {
            draw.image(image, 0, 0);
            way(() => image.update(paint(8, 8, BLUE)));
            draw.image(image, 8, 0);
          }),
        );
        expectArea(frame, [0, 0, 16, 8], (x) => (x < 8 ? RED : BLUE));
      }
    });
  }));

test("a fractional region fills with its nearest pixels, and a failed image keeps its options for an update", () =>
  inPage(async ({ setup, render, scoped, expectArea, same }) => {
    const { paint, quartersOf, takeErrors, RED, GREEN, BLUE } = await import("/tests/browser/image-kit.js");
    const draw = await setup(8, 8);
    const quarters = paint(8, 8, quartersOf(8));
    const image = await draw.loadImage(quarters);
    for (const color of [image.region(3.9, 0, 4, 4), image.region(4.6, 0, 0.5, 0.25)]) {
      const frame = render(draw, () => scoped(draw, { color }, () => draw.fillRect(0, 0, 8, 8)));
      expectArea(frame, [0, 0, 8, 8], GREEN);
    }

    const failed = await draw.loadImage(new Uint8Array(4), { flipY: true, sampling: "pixel" });
    same(await takeErrors(draw), ["bad-image"], "errors");
    failed.update(paint(2, 2, quartersOf(2)));
    const updated = render(draw, () => draw.image(failed, 0, 0, 8, 8));
    expectArea(updated, [0, 0, 4, 8], (_, y) => (y < 4 ? BLUE : RED));
  }));

test("pixel art in a list is exact again after the view has turned", () =>
  inPage(async ({ setup, render, scoped, expectArea }) => {
    const { paint, quartersOf } = await import("/tests/browser/image-kit.js");
    const draw = await setup(32, 32);
    const image = await draw.loadImage(paint(8, 8, quartersOf(8)), { sampling: "pixel" });
    const list = draw.record(() => draw.sprite(image, 0, 0, 0, 3));
    const show = (angle) =>
      render(draw, () =>
        scoped(draw, {}, () => {
          draw.translate(16, 16);
          draw.rotate(angle);
          draw.replay(list);
        }),
      );
    for (const angle of [0.3, 0.2, 0.1]) show(angle);
    expectArea(show(0), [4, 4, 24, 24], (x, y) => quartersOf(24)(x - 4, y - 4), 0);
  }));

test("images that take turns in one frame each keep their own sampling", () =>
  inPage(async ({ setup, render, expectPixel }) => {
    const { paint, RED, BLUE } = await import("/tests/browser/image-kit.js");
    const draw = await setup(64, 48);
    const load = (sampling) =>
      draw.loadImage(
        paint(2, 2, (x) => (x ? BLUE : RED)),
        { sampling },
      );
    const [smooth, blocky] = [await load("linear"), await load("nearest")];
    const frame = render(draw, () => {
      for (let row = 0; row < 6; row++) draw.image(row % 2 ? blocky : smooth, 0, 8 * row, 64, 8);
    });
    // The texels' centres are at 16 and 48, and this pixel's is 14.5 / 32 of the way between them.
    for (let row = 0; row < 6; row++) expectPixel(frame, 30, 8 * row + 4, row % 2 ? RED : [139, 0, 116]);
  }));
