import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("pixel-aligned edges are crisp, for boxes, strokes, lines, polygons, paths, groups and clips", () =>
  inPage(async ({ setup, render, each, Path, expectArea }) => {
    for (const pixelRatio of [1, 2]) {
      const draw = await setup(40, 40, { pixelRatio });
      const ways = {
        box: () => draw.fillRect(10, 12, 20, 16),
        "negative size": () => draw.fillRect(30, 28, -20, -16),
        line: () => draw.line(10, 20, 30, 20),
        stroke: () => draw.strokeRect(18, 20, 4, 0.0001),
        polygon: () => draw.fillPolygon([10, 12, 30, 12, 30, 28, 10, 28]),
        path: () => draw.fillPath(new Path().rect(10, 12, 20, 16)),
        group() {
          draw.beginShapeGroup();
          draw.fillRect(10, 12, 20, 16);
          draw.fillShapeGroup();
        },
        clip() {
          draw.clipRect(10, 12, 20, 16);
          draw.fillCircle(20, 20, 50);
        },
      };
      draw.lineWidth = 16;
      const inside = (x, y) => Math.abs(x / pixelRatio - 20) < 10 && Math.abs(y / pixelRatio - 20) < 8;
      const whole = [0, 0, 40 * pixelRatio, 40 * pixelRatio];
      await each(ways, (body) => expectArea(render(draw, body), whole, (x, y) => [0, 0, 0, 255 * inside(x, y)], 1));
    }
  }));

test("antialias 0 gives whole pixels by their centres, and 3 an edge twice as soft with the same area", () =>
  inPage(async ({ setup, render, each, SHAPES, coverageOf, alphas, ink, near, check }) => {
    const draw = await setup(80, 80);
    await each(SHAPES, ([noun, values, ring]) => {
      const matrix = [0.96, 0.28, -0.28, 0.96, 40, 40];
      const exact = coverageOf([ring], matrix, 80, 80);
      const [hard, usual, soft] = [0, 1.5, 3].map((antialias) =>
        render(draw, () => {
          draw.antialias = antialias;
          draw.transform(...matrix);
          draw[`fill${noun}`](...values);
        }),
      );
      alphas(hard).forEach((alpha, i) => {
        check((alpha === 0 || alpha === 1) && Math.abs(alpha - exact[i]) < 0.75, `hard: ${alpha} for ${exact[i]}`);
      });
      const blur = (image) => alphas(image).reduce((sum, alpha) => sum + alpha * (1 - alpha), 0);
      near(blur(soft) / blur(usual), 2, 0.25, "softness");
      near(ink(soft) / ink(usual), 1, 0.01, "area");
    });
  }));

test("boxes that meet inside a pixel leave no seam: without antialiasing, as a group, and as one path", () =>
  inPage(async ({ setup, render, each, Path, expectArea }) => {
    const draw = await setup(100, 100, { background: "black" });
    const ways = {
      "antialias 0"(boxes) {
        draw.antialias = 0;
        for (const box of boxes) draw.fillRect(...box);
      },
      group(boxes) {
        draw.beginShapeGroup();
        for (const box of boxes) draw.fillRect(...box);
        draw.fillShapeGroup();
      },
      path: (boxes) => draw.fillPath(new Path().rect(...boxes[0]).rect(...boxes[1])),
    };
    await each(ways, (way) => {
      for (const seam of [0.5, 0.25, 0, 0.9]) {
        for (const angle of [0, 0.3, Math.PI / 4, Math.PI / 2]) {
          const image = render(draw, () => {
            // Translucent, so that a pixel drawn twice shows as well as one left out.
            draw.color = [1, 1, 1, 0.5];
            draw.translate(50, 50);
            draw.rotate(angle);
            way([
              [-40, -40, 40 + seam, 80],
              [seam, -40, 40, 80],
            ]);
          });
          expectArea(image, [30, 30, 40, 40], [128], 2, `seam at ${seam}, angle ${angle}:`);
        }
      }
    });
  }));

test("a line thinner than a pixel keeps its weight at every sub-pixel offset", () =>
  inPage(async ({ setup, render, each, Path, ink, near }) => {
    const draw = await setup(32, 16);
    const path = new Path("M0 0H256");
    draw.lineWidth = 2;
    const list = draw.record(() => draw.line(0, 0, 256, 0));
    const ways = {
      line: () => draw.line(0, 0, 256, 0),
      sloping: () => draw.line(0, -10, 256, 10),
      box: () => draw.fillRect(0, -1, 256, 2),
      polyline: () => draw.polyline([0, 0, 100, 0, 256, 0]),
      path: () => draw.strokePath(path),
      ring: () => draw.strokeCircle(128, 4000, 4000),
      list: () => draw.replay(list),
    };
    await each(ways, (body) => {
      for (let offset = 0; offset < 16; offset++) {
        draw.camera = { x: 128, y: offset / 2, zoom: 1 / 8 };
        const image = render(draw, body);
        for (let x = 2; x < 30; x++) near(ink(image, [x, 0, 1, 16]), 0.25, 0.03, `offset ${offset}, column ${x}`);
      }
    });
  }));

test("a translucent fill has no crack and no darker line while it turns and zooms", () =>
  inPage(async ({ setup, render, each, Path, check }) => {
    const draw = await setup(256, 256);
    draw.color = [0, 0, 0, 0.5];
    const blob = new Path("M-60 0C-60-90 60-90 60 0S-60 90-60 0Z");
    const ways = {
      path: () => draw.fillPath(blob),
      circle: () => draw.fillCircle(0, 0, 55),
      box: () => draw.fillRect(-55, -55, 110, 110, 12),
      polygon: () => draw.fillPolygon([-60, -55, 70, -60, 55, 60, -70, 55]),
    };
    await each(ways, (body) => {
      const list = draw.record(body);
      for (let step = 0; step < 24; step++) {
        const zoom = 2 ** (step / 4 - 1);
        draw.camera = { zoom, rotation: step * 0.37 };
        for (const { data } of [render(draw, body), render(draw, () => draw.replay(list))]) {
          for (let i = 0; i < 256 * 256; i++) {
            const inside = Math.hypot((i % 256) - 127.5, (i >> 8) - 127.5) < 48 * zoom;
            const alpha = data[4 * i + 3];
            if (alpha > 129 || (inside && alpha < 126)) check(false, `step ${step}: ${alpha} at ${i % 256}, ${i >> 8}`);
          }
        }
      }
      draw.camera = null;
    });
  }));
