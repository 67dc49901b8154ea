import { test } from "node:test";
import { inPage } from "./harness.mjs";

for (const background of ["opaque", "transparent"]) {
  test(`blend modes follow the compositing formulas in paint order, on ${background} canvases and targets and from lists`, () =>
    inPage(async ({ setup, render, each, seeded, Path, pixel, near, scoped }, opaque) => {
      const start = opaque ? [0.2, 0.6, 0.8, 1] : [0, 0, 0, 0];
      const draw = await setup(32, 8, { background: start });
      const target = draw.createTarget(32, 8);
      // On premultiplied channels, alpha among them.
      const formulas = {
        normal: (s, d, sa) => s + d * (1 - sa),
        add: (s, d) => Math.min(s + d, 1),
        multiply: (s, d, sa, da) => s * d + s * (1 - da) + d * (1 - sa),
        screen: (s, d) => s + d - s * d,
        erase: (_, d, sa) => d * (1 - sa),
      };
      const modes = Object.keys(formulas);
      const sequences = Object.fromEntries(modes.flatMap((a) => modes.map((b) => [`${a}, ${b}`, ["normal", a, b, a]])));
      const random = seeded(1);
      await each(sequences, (blends) => {
        const draws = blends.map((blend, i) => ({
          blend,
          color: [random(), random(), random(), i === 0 || random() < 0.3 ? 1 : random(0.3, 0.8)],
          left: [16, 8, 0, 4][i],
        }));
        const body = () => {
          for (const [i, { blend, color, left }] of draws.entries())
            scoped(draw, { blend, color }, () =>
              i === 2 ? draw.fillPath(new Path().rect(left, 0, 12, 8)) : draw.fillRect(left, 0, 12, 8),
            );
        };
        const list = draw.record(body);
        draw.renderTo(target, body, { clear: start });
        const images = {
          canvas: render(draw, body),
          list: render(draw, () => draw.replay(list)),
          target: draw.readPixels(target),
        };
        for (let x = 2; x < 32; x += 4) {
          let expected = start;
          for (const { blend, color, left } of draws) {
            const [alpha, under] = [color[3], expected];
            if (x > left && x < left + 12)
              expected = under.map((d, k) => formulas[blend](k < 3 ? color[k] * alpha : alpha, d, alpha, under[3]));
          }
          for (const [name, image] of Object.entries(images)) {
            const got = pixel(image, x, 4).map((value, k, all) => Math.round(k < 3 ? (value * all[3]) / 255 : value));
            near(
              got,
              expected.map((value) => Math.round(255 * value)),
              3,
              `${name} at ${x}, premultiplied`,
            );
          }
        }
      });
    }, background === "opaque"));
}

test("multiply darkens what is opaque and paints as it is over what is transparent", () =>
  inPage(async ({ setup, expectArea, targetFormats }) => {
    const draw = await setup(8, 8);
    for (const format of await targetFormats(draw)) {
      const target = draw.createTarget(40, 10, { format });
      draw.renderTo(target, () => {
        draw.color = 0x808080;
        draw.fillRect(0, 0, 20, 10);
        Object.assign(draw, { blend: "multiply", color: "rgb(200 100 50)" });
        draw.fillRect(0, 0, 40, 10);
      });
      expectArea(
        draw.readPixels(target),
        [0, 0, 40, 10],
        (x) => (x < 20 ? [100, 50, 25, 255] : [200, 100, 50, 255]),
        2,
        format,
      );
    }
  }));

test("isolate composites its draws once, with its opacity and blend, nested and from a list", () =>
  inPage(async ({ setup, render, each, expectArea, scoped }) => {
    const draw = await setup(60, 20, { background: "white" });
    const box = (x, color, blend = "normal") => scoped(draw, { color, blend }, () => draw.fillRect(x, 0, 30, 20));
    const pair = () => {
      box(0, "red");
      box(15, "blue");
    };
    const ways = {
      opacity: [() => draw.isolate({ opacity: 0.5 }, pair), [128, 128, 255]],
      setting: [() => scoped(draw, { opacity: 0.5 }, () => draw.isolate({}, pair)), [128, 128, 255]],
      nested: [() => draw.isolate({ opacity: 0.5 }, () => draw.isolate({ opacity: 0.5 }, pair)), [191, 191, 255]],
      blend: [
        () => {
          box(0, 0x808080);
          draw.isolate({ blend: "multiply" }, pair);
        },
        [0, 0, 128],
      ],
      "erase inside": [
        () =>
          draw.isolate({}, () => {
            pair();
            box(10, "black", "erase");
          }),
        [255, 255, 255, 255],
      ],
    };
    await each(ways, ([body, overlap]) => {
      const list = draw.record(body);
      for (const image of [render(draw, body), render(draw, () => draw.replay(list))]) {
        expectArea(image, [15, 0, 15, 20], overlap);
        expectArea(image, [45, 0, 15, 20], [255, 255, 255, 255]);
      }
    });
  }));

test("renderState sets raw blend factors, operations and the write mask", () =>
  inPage(async ({ setup, render, each, expectArea }) => {
    const draw = await setup(8, 8, { background: "rgb(200 100 50)" });
    const blend = (operation, srcFactor, dstFactor, constant) => ({
      blend: { color: { operation, srcFactor, dstFactor }, alpha: {}, constant },
    });
    const states = {
      subtract: [blend("reverse-subtract", "one", "one"), [140, 0, 0]],
      min: [blend("min", "one", "one"), [60, 100, 50]],
      max: [blend("max", "one", "one"), [200, 120, 180]],
      invert: [blend("add", "one-minus-dst", "zero"), [13, 73, 145]],
      constant: [blend("add", "constant", "one-minus-constant", "#808080"), [130, 110, 115]],
      mask: [{ writeMask: 2 }, [200, 120, 50]],
    };
    await each(states, ([renderState, expected]) => {
      const image = render(draw, () => {
        Object.assign(draw, { renderState, color: "rgb(60 120 180)" });
        draw.fillRect(0, 0, 8, 8);
      });
      expectArea(image, [0, 0, 8, 8], expected);
    });
  }));

test("a stencil masks later draws by a shape's own edge, and is cleared for each frame", () =>
  inPage(async ({ setup, render, expectArea, scoped, ink, near }) => {
    const draw = await setup(64, 64, { depth: true });
    const target = draw.createTarget(64, 64, { depth: true });
    const fill = (compare, color) =>
      scoped(draw, { color, renderState: { stencil: { compare, reference: 1 } } }, () => draw.fillRect(0, 0, 64, 64));
    const body = () => {
      const renderState = { stencil: { passOp: "replace", reference: 1 }, writeMask: 0 };
      scoped(draw, { renderState }, () => draw.fillCircle(32, 32, 20));
      fill("equal", "red");
      fill("not-equal", "blue");
    };
    const list = draw.record(body);
    draw.renderTo(target, body);
    const expected = (x, y) => {
      const distance = Math.hypot(x - 32, y - 32) - 20;
      return Math.abs(distance) > 0.2 && (distance < 0 ? [255, 0, 0, 255] : [0, 0, 255, 255]);
    };
    for (const image of [draw.readPixels(target), render(draw, body), render(draw, () => draw.replay(list))])
      expectArea(image, [0, 0, 64, 64], expected);
    near(ink(render(draw, () => fill("equal", "red"))), 0, 0, "ink in the next frame");
  }));
