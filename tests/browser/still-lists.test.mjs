// A heavy list that stands still at the start of a frame is copied instead of drawn. Nothing may show that it is.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("a still list under a moving cursor is drawn only in its first frames, and gives its copy back", () =>
  inPage(async ({ setup, render, standStill, expectArea, check }) => {
    const draw = await setup(200, 100, { background: "black" });
    const colorAt = (x, y) => [4 * Math.floor(x / 4), 8 * Math.floor(y / 4), 0];
    const list = draw.record(() => {
      for (let i = 0; i < 50 * 25; i++) {
        const [x, y] = [4 * (i % 50), 4 * Math.floor(i / 50)];
        draw.color = colorAt(x, y).reduce((rgb, channel) => 256 * rgb + channel);
        draw.fillRect(x, y, 4, 4);
      }
    });
    const cursorAt = (frame) => () => {
      draw.replay(list);
      draw.color = "white";
      draw.fillRect(10 * frame, 0, 10, 10);
    };
    await standStill(draw, cursorAt);
    draw.frame(() => {});
    for (let frame = 0; frame < 8; frame++) {
      const image = render(draw, cursorAt(frame));
      const isCursor = (x, y) => y < 10 && Math.floor(x / 10) === frame;
      expectArea(image, [0, 0, 200, 100], (x, y) => (isCursor(x, y) ? [255, 255, 255] : colorAt(x, y)), 0);
      check(frame < 5 || draw.stats.quads === 2, `${draw.stats.quads} quads in frame ${frame}`);
    }
    const held = draw.stats.glObjects;
    for (let frame = 0; frame < 70; frame++) {
      draw.camera = { x: 100 + (frame % 2), y: 50 };
      draw.frame(() => [draw.replay(list), draw.fillRect(0, 0, 10, 10)]);
    }
    check(draw.stats.glObjects === held - 1, `${draw.stats.glObjects} WebGL objects, after ${held}`);
  }));

test("a canvas that is resized within a frame leaves no cropped copy behind", () =>
  inPage(async ({ setup, render, standStill, sizeCanvas, expectArea }) => {
    const draw = await setup(100, 50);
    sizeCanvas(draw.canvas, 100, 50);
    const tiles = (color) => () => {
      draw.color = color;
      for (let i = 0; i < 200; i++) draw.fillRect(5 * (i % 20), 5 * Math.floor(i / 20), 5, 5);
    };
    const list = draw.record(tiles("red"));
    const body = () => draw.replay(list);
    await standStill(draw, () => body);
    for (let resized = 0; resized < 6; resized++) {
      draw.record(tiles(40 * resized), list);
      for (let frame = 0; frame < resized; frame++) draw.frame(body);
      draw.frame(() => [body(), Object.assign(draw.canvas, { width: 40 })]);
      expectArea(render(draw, body), [0, 0, 100, 50], [0, 0, 40 * resized, 255], 0, `resized in frame ${resized}`);
    }
  }));

for (const [name, options] of Object.entries({
  "a clear canvas": {},
  "an opaque canvas with depth": { background: "#203040", depth: true },
  "a fixed resolution": { resolution: { width: 120, height: 80 } },
})) {
  test(`on ${name}, any change to a still list or to what lies under it shows at once`, () =>
    inPage(async ({ setup, render, standStill, seeded, scoped, linearGradient, Path, expectAlike, check }, options) => {
      const { paint } = await import("/tests/browser/image-kit.js");
      const { lose, restoreAfterLoss } = await import("/tests/browser/loss-kit.js");
      const draw = await setup(120, 80, options);
      const plain = (level) => paint(8, 8, () => [level, 255 - level, 0, 255]);
      const [still, updated] = await Promise.all([draw.loadImage(plain(9)), draw.loadImage(plain(99))]);
      const target = draw.createTarget(8, 8);
      const dots = (seed) => () => {
        const random = seeded(seed);
        for (let i = 0; i < 300; i++) {
          draw.color = `rgb(${random(0, 255)} 90 200 / ${random(0.02, 0.6)})`;
          draw.fillCircle(random(0, 120), random(0, 80), random(1, 5));
        }
        draw.text("Still", 4, 70);
        for (const [i, image] of [still, updated, target].entries()) draw.image(image, 10 * i, 0);
      };
      const [lower, upper] = [1, 2].map((seed) => draw.record(dots(seed)));
      const now = { color: 0x884422, stop: 0x00ff00, x: 0, opacity: 1, blend: "normal", side: 110, radius: 0, tip: 90 };
      const body = (frame) => () => {
        scoped(draw, { color: now.color }, () => draw.fillRect(5, 5, 60, 60));
        const stops = [
          [0, now.stop],
          [1, "red"],
        ];
        scoped(draw, { color: linearGradient(60, 0, 120, 0, stops) }, () => draw.fillRect(60, 5, 50, 60));
        draw.push({ opacity: now.opacity, blend: now.blend, scissor: { x: 0, y: 0, width: now.side, height: 80 } });
        draw.clipRect(0, 0, 115, 75, now.radius);
        draw.translate(now.x, 0);
        draw.replay(lower);
        draw.pop();
        scoped(draw, {}, () => [draw.clipPath(new Path(`M0 0H120L${now.tip} 80H0Z`)), draw.replay(upper)]);
        scoped(draw, { blend: "multiply", color: "orange" }, () => draw.fillCircle(10 * frame, 40, 12));
        if (now.under) scoped(draw, { layer: -1, color: now.under }, () => draw.fillTriangle(0, 0, 90, 0, 0, 80));
      };
      const changes = [
        ...Object.entries({ color: 0x2288ff, stop: 0xffffff, x: 0.25, opacity: 0.5, side: 70, radius: 30, tip: 20 }),
        ...["add", "multiply", "erase"].map((blend) => ["blend", blend]),
        ["under", "white"],
        ["under", "blue"],
        ["an image", () => updated.update(plain(200))],
        ["the image again", () => updated.update(plain(30))],
        ["a target", () => draw.renderTo(target, () => {}, { clear: "yellow" })],
        ["a list", () => draw.record(dots(3), upper)],
        ["a cleared canvas", () => Object.assign(draw.canvas, { width: draw.canvas.width })],
        ["a lost context", () => Promise.all([restoreAfterLoss(draw.canvas), lose(draw.canvas)])],
      ];
      for (const [what, change] of changes) {
        await standStill(draw, body);
        if (typeof change === "function") await change();
        else now[what] = change;
        const changed = render(draw, body(7));
        await standStill(draw, body);
        const copied = render(draw, body(7));
        draw.frame(() => {});
        const afresh = render(draw, body(7));
        check(draw.stats.quads > 600, `after an empty frame, only ${draw.stats.quads} quads are drawn`);
        expectAlike(changed, afresh, `${what}, at once`, { largest: 0 });
        expectAlike(copied, afresh, `${what}, later`, { largest: 0 });
      }
    }, options));
}
