import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("edges stay exact at a zoom of 1,000 and 100,000, directly and from a list", () =>
  inPage(async ({ setup, render, each, Path, coverageOfField, expectCoverage }) => {
    const draw = await setup(64, 64);
    draw.lineWidth = 10;
    const disc = (x, y) => Math.hypot(x, y) - 50;
    const [round, parabola] = [new Path().arc(0, 0, 50, 0, 7), new Path("M0 -5Q30 -5 60 175L0 175Z")];
    // Every edge passes through (30, 40).
    const ways = {
      circle: [() => draw.fillCircle(0, 0, 50), disc],
      ring: [() => draw.strokeCircle(0, 0, 45), disc],
      "rounded box": [() => draw.fillRect(-100, -100, 150, 150, 50), disc],
      capsule: [() => draw.fillCapsule(-30, -40, 0, 0, 50), disc],
      sector: [() => draw.fillSector(0, 0, 50, 0, 2), disc],
      arc: [() => draw.fillPath(round), disc],
      ellipse: [() => draw.fillEllipse(0, 0, 37.5, 200 / 3), (x, y) => 35 * (Math.hypot(x / 37.5, y * 0.015) - 1)],
      curve: [() => draw.fillPath(parabola), (x, y) => (x ** 2 / 20 - 5 - y) / Math.sqrt(10)],
      triangle: [() => draw.fillTriangle(0, 0, 60, 80, 0, 80), (x, y) => 0.8 * x - 0.6 * y],
      line: [() => draw.line(-4, 3, 56, 83), (x, y) => 0.8 * x - 0.6 * y],
      clip: [
        () => {
          draw.clipPath(round);
          draw.fillRect(0, 0, 99, 99);
        },
        disc,
      ],
    };
    await each(ways, ([body, distance]) => {
      draw.camera = null;
      const list = draw.record(body);
      for (const zoom of [1000, 100000]) {
        for (const pan of [0, 11.3]) {
          draw.camera = { x: 30 + pan / zoom, y: 40, zoom };
          const field = (x, y) => zoom * distance(30 + (x - 32 + pan) / zoom, 40 + (y - 32) / zoom);
          const expected = coverageOfField(field, 64, 64);
          const limits = { edge: 20 };
          expectCoverage(render(draw, body), expected, `directly at ${zoom}`, limits);
          expectCoverage(
            render(draw, () => draw.replay(list)),
            expected,
            `from a list at ${zoom}`,
            limits,
          );
        }
      }
    });
  }));

test("a scene and its camera, both moved very far, give the pixels of the origin", () =>
  inPage(async ({ setup, render, each, Path, linearGradient, expectAlike, ink, check }) => {
    const draw = await setup(64, 64);
    draw.lineWidth = 3;
    const ways = {
      circle: (o) => draw.fillCircle(o + 1.25, o, 20),
      box: (o) => draw.strokeRect(o - 20.5, o - 10, 40, 25, 6),
      corners: (o) => draw.fillRect(o - 20.5, o - 10, 40, 25, [2, 4, 8, 12]),
      ellipse: (o) => draw.strokeEllipse(o, o, 25, 12),
      line: (o) => draw.line(o - 20, o - 9, o + 20, o + 15),
      polygon: (o) => draw.fillTriangle(o - 20, o - 9, o + 20, o + 15, o, o + 25),
      sector: (o) => draw.fillSector(o, o, 25, 1, 4),
      path: (o) => draw.strokePath(new Path().moveTo(o - 20, o).bezierCurveTo(o, o - 50, o, o + 50, o + 20, o)),
      text: (o) => draw.text("Far", o - 12, o - 8),
      transform(o) {
        draw.translate(o, o);
        draw.rotate(0.5);
        draw.fillRect(-15, -10, 30, 20);
      },
      gradient(o) {
        draw.color = linearGradient(o - 20, o, o + 20, o, [
          [0, "red"],
          [1, "blue"],
        ]);
        draw.fillCircle(o, o, 25);
      },
      clip(o) {
        draw.clipRect(o - 10, o - 15, 30, 25, 8);
        draw.clipPath(new Path().arc(o, o, 17, 0, 7));
        draw.fillCircle(o, o, 25);
      },
      glow(o) {
        draw.glow = { color: "red", radius: 8 };
        draw.fillTriangle(o - 20, o - 9, o + 20, o + 15, o, o + 20);
      },
      group(o) {
        draw.beginShapeGroup();
        draw.shapeOp("union", 8);
        draw.fillCircle(o - 12, o, 11);
        draw.fillRect(o + 2, o - 8, 16, 16);
        draw.fillShapeGroup();
      },
      isolate: (o) => draw.isolate({ opacity: 0.5 }, () => draw.fillCircle(o, o, 20)),
    };
    await each(ways, (body) => {
      const pictures = (offset) => {
        draw.camera = { x: offset, y: offset };
        const list = draw.record(() => body(offset));
        return [render(draw, () => body(offset)), render(draw, () => draw.replay(list))];
      };
      const atOrigin = pictures(0);
      check(ink(atOrigin[0]) > 30, "nothing was drawn");
      for (const offset of [2e7, -2e7, 1.7e12]) {
        for (const [i, image] of pictures(offset).entries())
          expectAlike(image, atOrigin[i], `${i ? "from a list" : "directly"} at ${offset}`, { largest: 2 });
      }
    });
  }));
