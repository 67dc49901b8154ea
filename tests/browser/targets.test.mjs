import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("a target of each format reads back and draws upright, in both coordinate conventions", () =>
  inPage(async ({ setup, render, each, expectArea, targetFormats }) => {
    for (const coordinates of ["css", "centered"]) {
      const draw = await setup(40, 20, { coordinates });
      const corner = coordinates === "css" ? [0, 0] : [-20, 10];
      await each(await targetFormats(draw), (format) => {
        const target = draw.createTarget(40, 20, { format });
        expectArea(draw.readPixels(target), [0, 0, 40, 20], [0, 0, 0, 0]);
        draw.renderTo(target, () => {
          draw.color = [1, 0.5, 0, 0.5];
          draw.fillRect(...corner, 10, coordinates === "css" ? 5 : -5);
        });
        const expected = (x, y) => (x < 10 && y < 5 ? [255, 128, 0, 128] : [0, 0, 0, 0]);
        expectArea(draw.readPixels(target), [0, 0, 40, 20], expected, 2, `${coordinates}, read:`);
        expectArea(
          render(draw, () => draw.image(target, ...corner)),
          [0, 0, 40, 20],
          expected,
          2,
          `${coordinates}, drawn:`,
        );
      });
    }
  }));

test("float targets keep values above 1", () =>
  inPage(async ({ setup, render, each, shaderOf, expectPixel, scoped, targetFormats }) => {
    const draw = await setup(4, 4);
    const [bright, dim] = await Promise.all(
      ["vec4(8, 2, 1, 1)", "vec4(color.rgb / 16.0, 1)"].map((value) => draw.createShader(shaderOf(value))),
    );
    await each(await targetFormats(draw), (format) => {
      const expected = format === "rgba8" ? [16, 16, 16] : [128, 32, 16];
      const target = draw.createTarget(4, 4, { format });
      draw.renderTo(target, () => scoped(draw, { shader: bright }, () => draw.fillRect(0, 0, 4, 4)));
      expectPixel(
        render(draw, () => scoped(draw, { shader: dim }, () => draw.image(target, 0, 0))),
        1,
        1,
        expected,
      );
    });
  }));

test("renderTo clears, fills or keeps, and starts without the transform, camera or clip", () =>
  inPage(async ({ setup, each, expectArea, same }) => {
    const draw = await setup(50, 50);
    const target = draw.createTarget(10, 8, { pixelRatio: 2 });
    const rests = { true: [0, 0, 0, 0], false: [255, 0, 0, 255], '"blue"': [0, 0, 255, 255], 0: [0, 0, 0, 255] };
    await each(rests, (rest, clear) => {
      draw.renderTo(target, () => {}, { clear: "red" });
      draw.frame(() => {
        Object.assign(draw, { color: "lime", camera: { zoom: 9 } }).translate(30, 30);
        draw.clipRect(0, 0, 1, 1);
        const body = () => {
          same([draw.width, draw.height], [10, 8], "size");
          draw.fillRect(0, 0, 5, 8);
        };
        draw.renderTo(target, body, { clear: JSON.parse(clear) });
      });
      expectArea(draw.readPixels(target), [0, 0, 20, 16], (x) => (x < 10 ? [0, 255, 0, 255] : rest));
    });
  }));

test("two targets feed each other within one frame", () =>
  inPage(async ({ setup, render, expectArea }) => {
    const draw = await setup(20, 4);
    let [from, to] = [draw.createTarget(20, 4), draw.createTarget(20, 4)];
    const image = render(draw, () => {
      draw.renderTo(from, () => draw.fillRect(0, 0, 2, 4));
      for (let i = 0; i < 7; i++, [from, to] = [to, from]) draw.renderTo(to, () => draw.image(from, 1, 0));
      draw.image(from, 0, 0);
    });
    expectArea(image, [0, 0, 20, 4], (x) => [0, 0, 0, x > 7 && x < 9 ? 255 : 0]);
  }));

test("a draw shows a target as it was at that moment, though it is rendered to again or destroyed in the same frame", () =>
  inPage(async ({ setup, render, each, shaderOf, expectArea, scoped }) => {
    const draw = await setup(30, 10);
    const shader = await draw.createShader(shaderOf("texture(picture, vec2(0.5))", "uniform sampler2D picture;"));
    const uses = {
      image: (target, x) => draw.image(target, x, 0),
      pattern: (color, x) => scoped(draw, { color }, () => draw.fillRect(x, 0, 10, 10)),
      uniform: (target, x) =>
        scoped(draw, { shader }, () => [draw.setUniform("picture", target), draw.fillRect(x, 0, 10, 10)]),
      isolate: (target, x) => draw.isolate({}, () => draw.image(target, x, 0)),
      list: (target, x) => draw.replay(draw.record(() => draw.image(target, x, 0))),
    };
    await each(uses, (use) => {
      const target = draw.createTarget(10, 10);
      const image = render(draw, () => {
        for (const [i, clear] of ["red", "lime", "blue"].entries()) {
          draw.renderTo(target, () => {}, { clear });
          use(target, 10 * i);
        }
        target.destroy();
      });
      expectArea(image, [0, 0, 30, 10], (x) => [0, 1, 2].map((k) => (k === Math.floor(x / 10) ? 255 : 0)));
    });
  }));

test("an image stretches to its size, and takes tint, opacity and sampling", () =>
  inPage(async ({ setup, render, expectArea, scoped }) => {
    const draw = await setup(40, 10);
    const target = draw.createTarget(2, 1);
    draw.renderTo(target, () => draw.fillRect(0, 0, 1, 1), { clear: "white" });
    const picture = (settings) => render(draw, () => scoped(draw, settings, () => draw.image(target, 0, 0, 40, 10)));
    const whole = [0, 0, 40, 10];
    for (const sampling of ["nearest", "pixel"])
      expectArea(picture({ sampling, tint: "#ff8000", opacity: 0.5 }), whole, (x) =>
        x < 20 ? [0, 0, 0, 128] : [255, 128, 0, 128],
      );
    expectArea(picture({ sampling: "linear" }), whole, (x) => [Math.min(Math.max((x - 10) / 20, 0), 1) * 255]);
  }));

test("a fixed resolution scales by whole numbers or to fit, between bars, and toWorld and pick follow", () =>
  inPage(async ({ setup, render, each, expectArea, same, near }) => {
    const layouts = [
      { scale: "integer", height: 38, pixelRatio: 1, factor: 3, left: 20, top: 4 },
      { scale: "integer", height: 39, pixelRatio: 2, factor: 7, left: 30, top: 4 },
      { scale: "fit", height: 40, pixelRatio: 1, factor: 4, left: 10, top: 0 },
    ];
    await each(layouts, async ({ scale, height, pixelRatio, factor, left, top }) => {
      const resolution = { width: 20, height: 10, scale };
      const draw = await setup(100, height, { background: "blue", pixelRatio, resolution });
      same([draw.width, draw.height], [20, 10], "size");
      const image = render(draw, () => {
        draw.fillRect(-50, -50, 200, 200);
        Object.assign(draw, { color: "red", id: 7 }).fillRect(2, 1, 5, 3);
      });
      expectArea(image, [0, 0, image.width, image.height], (column, row) => {
        const [x, y] = [(column - left) / factor, (row - top) / factor];
        if (x < 0 || x > 20 || y < 0 || y > 10) return [0, 0, 255, 255];
        return [x > 2 && x < 7 && y > 1 && y < 4 ? 255 : 0, 0, 0, 255];
      });
      const onCanvas = [left + 4 * factor, top + 2 * factor].map((value) => value / pixelRatio);
      near(Object.values(draw.toWorld(...onCanvas)), [4, 2], 1e-9, "toWorld");
      near(Object.values(draw.toScreen(4, 2)), onCanvas, 1e-9, "toScreen");
      same([draw.pick(...onCanvas), draw.pick(4, 2)], [7, 0], "picks");
    });
  }));

test("a target of a fractional number of pixels is not resampled at its own size", () =>
  inPage(async ({ setup, render, difference, near }) => {
    for (const pixelRatio of [1.25, 1.5]) {
      const draw = await setup(101, 101, { pixelRatio, background: "white" });
      const stripes = () => {
        for (let x = 0; x < 96; x += 4) draw.fillRect(x, 0, 2, 96);
      };
      const target = draw.createTarget(101, 101, { pixelRatio });
      draw.renderTo(target, stripes);
      const through = render(draw, () => draw.image(target, 0, 0));
      near(difference(render(draw, stripes), through).largest, 0, 2, `at ${pixelRatio}`);
    }
  }));

test("light added in a float layer does not darken what lies behind", () =>
  inPage(async ({ setup, expectPixel, targetFormats }) => {
    const draw = await setup(8, 8);
    if (!(await targetFormats(draw)).includes("rgba16f")) return;
    const target = draw.createTarget(8, 8, { format: "rgba16f" });
    const twice = () => {
      Object.assign(draw, { blend: "add", color: [0.4, 0, 0] });
      draw.fillRect(0, 0, 8, 8);
      draw.fillRect(0, 0, 8, 8);
    };
    draw.renderTo(target, () => draw.isolate({}, twice), { clear: "gray" });
    expectPixel(draw.readPixels(target), 4, 4, [204, 0, 0, 255]);
  }));
