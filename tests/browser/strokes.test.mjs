// Strokes whose right picture follows from geometry alone.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("a translucent stroke blends once, at joins and crossings, however it is drawn", () =>
  inPage(async ({ setup, render, expectPixel, check, Path }) => {
    const draw = await setup(200, 200, { background: "white" });
    const points = [20, 20, 180, 180, 180, 20, 20, 180];
    const path = new Path(`M${points}`);
    const ways = {
      polyline: () => draw.polyline(points),
      closed: () => draw.polyline(points, true),
      polygon: () => draw.strokePolygon(points),
      path: () => draw.strokePath(path),
      subpaths: () => draw.strokePath(new Path("M20 20L180 180 180 20M180 20L20 180M180 180L180 20")),
      list: () => draw.replay(draw.record(() => draw.strokePath(path))),
    };
    for (const [way, body] of Object.entries(ways)) {
      for (const lineWidth of [4, 20, 60]) {
        for (const [lineJoin, lineCap] of [
          ["miter", "butt"],
          ["round", "round"],
          ["bevel", "square"],
        ]) {
          const image = render(draw, () => {
            Object.assign(draw, { color: [0, 0, 0, 0.5], lineWidth, lineJoin, lineCap });
            body();
          });
          check(
            image.data.every((value) => value >= 126),
            `${way}, ${lineWidth}, ${lineJoin}: blended twice`,
          );
          for (let i = 22; i < 180; i++) {
            for (const [x, y] of [
              [i, i],
              [179, i],
              [i, 199 - i],
            ])
              expectPixel(image, x, y, [128, 128, 128]);
          }
        }
      }
    }
  }));

test("a stroke of no length is its caps", () =>
  inPage(async ({ setup, render, near, Path }) => {
    const draw = await setup(100, 100);
    const ways = {
      line: () => draw.line(50, 50, 50, 50),
      polyline: () => draw.polyline([50, 50, 50, 50, 50, 50]),
      bezier: () => draw.bezier([50, 50, 50, 50, 50, 50, 50, 50]),
      path: () => draw.strokePath(new Path("M50 50h0")),
      closed: () => draw.strokePath(new Path("M50 50z")),
      quadratic: () => draw.strokePath(new Path("M50 50q0 0 0 0")),
      dashed: () => {
        draw.dash = [5, 5];
        draw.strokePath(new Path("M50 50h0"));
      },
      dash: () => {
        draw.dash = [0, 100];
        draw.line(50, 50, 80, 90);
      },
    };
    const area = (lineWidth, lineCap, body) => {
      const { data } = render(draw, () => {
        Object.assign(draw, { lineWidth, lineCap });
        body();
      });
      return data.reduce((sum, value, i) => (i % 4 === 3 ? sum + value / 255 : sum), 0);
    };
    for (const [cap, share] of Object.entries({ round: Math.PI / 4, square: 1, butt: 0 })) {
      for (const width of [6, 20]) {
        const expected = share * width ** 2;
        for (const [way, body] of Object.entries(ways))
          near(area(width, cap, body), expected, 0.02 * expected, `${way} of width ${width} with ${cap} caps`);
        near(
          area(width, cap, () => draw.strokePath(new Path("M50 50"))),
          0,
          0,
          `a lone move with ${cap} caps`,
        );
      }
    }
  }));

test("the square caps of a dash of no length face along the path", () =>
  inPage(async ({ setup, render, expectPixel, Path }) => {
    const draw = await setup(100, 100);
    const image = render(draw, () => {
      Object.assign(draw, { lineWidth: 20, lineCap: "square", dash: [0, 100] });
      draw.strokePath(new Path("M50 50Q70 70 70 90"));
    });
    expectPixel(image, 61, 50, [0, 0, 0, 255]);
    expectPixel(image, 58, 58, [0, 0, 0, 0]);
  }));

test("a point that is no number makes a gap in a polyline, and harms nothing else", () =>
  inPage(async ({ setup, render, difference, near }) => {
    const draw = await setup(200, 100);
    const [before, after] = [
      [10, 10, 40, 60, 70, 20],
      [130, 20, 160, 60, 190, 10],
    ];
    for (const pen of [
      { lineWidth: 0.5 },
      { lineWidth: 10 },
      { lineWidth: 4, lineCap: "round", lineJoin: "round" },
      { dash: [7, 3] },
    ]) {
      const picture = (...lines) =>
        render(draw, () => {
          Object.assign(draw, pen);
          for (const line of lines) draw.polyline(line);
          draw.fillCircle(100, 80, 15);
        });
      const expected = picture(before, after);
      for (const gap of [
        [NaN, NaN],
        [100, NaN],
        [NaN, 40],
        [Infinity, 40],
        [NaN, NaN, NaN, NaN],
      ]) {
        for (const points of [
          [...before, ...gap, ...after],
          Float32Array.of(...gap, ...before, ...gap, ...after, ...gap),
        ])
          near(difference(picture(points), expected).largest, 0, 2, `${JSON.stringify(pen)} with ${gap}`);
      }
    }
  }));

test("pick hits an open stroke, and not what it would enclose", () =>
  inPage(async ({ setup, near, Path }) => {
    const draw = await setup(200, 200);
    const path = new Path("M0 0H100V100");
    const ways = {
      path: () => draw.strokePath(path),
      polyline: () => draw.polyline([0, 0, 100, 0, 100, 100]),
      list: () =>
        draw.replay(
          draw.record(() => {
            draw.id = 7;
            draw.strokePath(path);
          }),
        ),
    };
    const places = [
      [50, 4, 7],
      [50, 6, 0],
      [50, 50, 0],
      [96, 50, 7],
      [94, 50, 0],
      [104, -4, 7],
      [100, 102, 0],
      [-2, 0, 0],
    ];
    for (const [way, body] of Object.entries(ways)) {
      for (const scale of [1, 0.25, 1.5]) {
        draw.frame(() => {
          Object.assign(draw, { lineWidth: 10, id: way === "list" ? 0 : 7 });
          draw.translate(20, 20);
          draw.scale(scale);
          body();
        });
        for (const [x, y, id] of places) near(draw.pick(20 + scale * x, 20 + scale * y), id, 0, `${way} at ${x}, ${y}`);
      }
    }
  }));

test("curves and their strokes are within half a pixel of the true curve at zooms up to 100,000", () =>
  inPage(async ({ setup, render, seeded, check, Path }) => {
    const SIZE = 40;
    const draw = await setup(SIZE, SIZE);
    const mix = (t, values) =>
      values.length > 1
        ? mix(
            t,
            values.slice(1).map((v, i) => values[i] + t * (v - values[i])),
          )
        : values[0];
    const bezier = (xs, ys) => (t) => [mix(t, xs), mix(t, ys)];
    const turned = (x, y) => [x * Math.cos(0.5) - y * Math.sin(0.5), x * Math.sin(0.5) + y * Math.cos(0.5)];
    // Each turns from +x towards +y, so its inside is to that side.
    const curves = {
      quadratic: [new Path("M0 0Q300 0 200 400"), bezier([0, 300, 200], [0, 0, 400])],
      cubic: [new Path("M0 0C300-50 400 200 100 400"), bezier([0, 300, 400, 100], [0, -50, 200, 400])],
      ellipse: [
        new Path().ellipse(0, 0, 300, 170, 0.5, 0, 5),
        (t) => turned(300 * Math.cos(5 * t), 170 * Math.sin(5 * t)),
      ],
      "SVG arc": [
        new Path("M200 0A200 200 0 1 1 0-200"),
        (t) => [200 * Math.cos(1.5 * Math.PI * t), 200 * Math.sin(1.5 * Math.PI * t)],
      ],
    };
    const random = seeded(1);
    for (const [name, [path, at]] of Object.entries(curves)) {
      const tangent = (t) => {
        const [[x0, y0], [x1, y1]] = [at(t - 1e-5), at(t + 1e-5)];
        const length = Math.hypot(x1 - x0, y1 - y0);
        return [(x1 - x0) / length, (y1 - y0) / length, length / 2e-5];
      };
      /** From the curve near `t`, positive on its inside. */
      const distance = (x, y, t, steps = 6) => {
        const [[cx, cy], [dx, dy, speed]] = [at(t), tangent(t)];
        return steps
          ? distance(x, y, t + ((x - cx) * dx + (y - cy) * dy) / speed, steps - 1)
          : (y - cy) * dx - (x - cx) * dy;
      };
      for (const zoom of [1, 30, 1000, 100_000]) {
        // The fill's edge; both edges of a narrow and of a hairline stroke; each edge of one wider than the view.
        for (const [half, side] of [
          [0, 0],
          [10 / zoom, 0],
          [1.5 / zoom, 0],
          [4, 1],
          [4, -1],
        ]) {
          const t = random(0.3, 0.7);
          const [[cx, cy], [dx, dy]] = [at(t), tangent(t)];
          const camera = { x: cx - side * half * dy, y: cy + side * half * dx, zoom };
          const paint = () => {
            Object.assign(draw, { lineWidth: 2 * half, lineCap: "round", lineJoin: "round" });
            if (half) draw.strokePath(path);
            else draw.fillPath(path);
          };
          const list = draw.record(paint);
          const images = [paint, () => draw.replay(list)].map((body) =>
            render(draw, () => {
              draw.camera = camera;
              body();
            }),
          );
          let edgePixels = 0;
          for (let i = 0; i < SIZE * SIZE; i++) {
            const [x, y] = [(i % SIZE) + 0.5 - SIZE / 2, Math.floor(i / SIZE) + 0.5 - SIZE / 2];
            const across = distance(camera.x + x / zoom, camera.y + y / zoom, t);
            const depth = zoom * (half ? half - Math.abs(across) : across);
            if (Math.abs(depth) < 0.5) edgePixels++;
            for (const { data } of images) {
              // Coverage runs from 0 to 1 over a pixel, so a quarter of it is about a quarter of a pixel.
              const error = Math.abs(data[4 * i + 3] / 255 - Math.min(Math.max(depth + 0.5, 0), 1));
              check(error < 0.25, `${name} at zoom ${zoom}, half width ${half}: off by ${error} at ${x}, ${y}`);
            }
          }
          check(edgePixels > 5, `${name} at zoom ${zoom}: the edge is not in view`);
        }
      }
    }
  }));

test("a dash on a curve ends within half a pixel of its place at zooms up to 100,000", () =>
  inPage(async ({ setup, render, near, Path }) => {
    const draw = await setup(64, 64);
    const circle = new Path().arc(0, 0, 100, 0, 6);
    for (const zoom of [10, 1000, 100_000]) {
      for (const end of [30, 230, 480]) {
        for (const lineWidth of [20 / zoom, 8]) {
          const angle = end / 100;
          const { data } = render(draw, () => {
            // The path runs down the middle of the view.
            draw.camera = { x: 100 * Math.cos(angle), y: 100 * Math.sin(angle), zoom, rotation: angle };
            Object.assign(draw, { lineWidth, dash: [30, 20] });
            draw.strokePath(circle);
          });
          const inked = Array.from({ length: 64 }, (_, y) => data[4 * (64 * y + 32) + 3] / 255).reduce((a, b) => a + b);
          near(inked, 32, 0.5, `the dash that ends at ${end}, ${lineWidth} wide, at zoom ${zoom}`);
        }
      }
    }
  }));

test("a dashed stroke that ends unthinkably far away has only its dashes in view cut", () =>
  inPage(async ({ setup, render, each, expectArea }) => {
    const draw = await setup(40, 8);
    Object.assign(draw, { dash: [6, 4], lineWidth: 4 });
    const strokes = [() => draw.line(0, 4, 1e20, 4), () => draw.polyline([0, 4, 1e29, 4, 1e29, 1e29])];
    strokes.push(() => draw.bezier([0, 4, 1e25, 4, 1e29, 4]));
    await each(strokes, (stroke) =>
      expectArea(render(draw, stroke), [0, 2, 40, 4], (x) => [0, 0, 0, x % 10 < 6 ? 255 : 0]),
    );
  }));

test("a small path that is stroked again follows each pen and scale, as a new one does", () =>
  inPage(async ({ setup, render, expectAlike, scoped, seeded, Path }) => {
    const draw = await setup(200, 200);
    const data = "M-9 6L0-9L9 6Q0 0-4 9";
    const kept = new Path(data);
    const random = seeded(5);
    const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
    let pen = { lineWidth: 3 };
    const changes = {
      lineWidth: [2, 4],
      lineCap: ["butt", "square"],
      lineJoin: ["miter", "bevel"],
      miterLimit: [1, 9],
    };
    for (let frame = 0; frame < 12; frame++) {
      const icons = Array.from({ length: 3 }, () => {
        const [name, values] = pick(...Object.entries(changes));
        pen = { ...pen, [name]: pick(...values) };
        return [pen, pick(0.9, 1.7), random(0, 6)];
      });
      const picture = (pathOf) =>
        render(draw, () => {
          icons.forEach(([settings, scale, angle], i) => {
            scoped(draw, settings, () => {
              draw.translate(40 + 60 * i, 100);
              draw.rotate(angle);
              draw.scale(scale);
              draw.strokePath(pathOf());
            });
          });
        });
      expectAlike(
        picture(() => kept),
        picture(() => new Path(data)),
        `frame ${frame}`,
        { mean: 0.1, largest: 48 },
      );
    }
  }));
