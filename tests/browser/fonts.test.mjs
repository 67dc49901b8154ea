import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("text has the ink and the place that Canvas2D gives it, at every size, alignment and angle", () =>
  inPage(async ({ setup, render, render2d, each, INTER, alphas, near }) => {
    const draw = await setup(360, 200);
    draw.font = await draw.loadFont(INTER);
    document.fonts.add(await new FontFace("Reference", `url(${INTER})`).load());
    const moments = (image, scale) => {
      const weights = alphas(image);
      const total = (value) => weights.reduce((sum, weight, i) => sum + weight * value(i), 0);
      const area = total(() => 1);
      const centre = [total((i) => (i % image.width) + 0.5), total((i) => Math.floor(i / image.width) + 0.5)];
      return { area: area / scale ** 2, centre: centre.map((sum) => sum / area / scale) };
    };
    const styles = [
      [7, "left", 0],
      [11, "center", 0],
      [14, "right", 0],
      [14, "left", 0.4],
      [23, "center", 0],
      [31.5, "left", 0],
      [34, "right", 0],
      [44, "center", -0.5],
    ];
    // In ems from the origin. Drawn this large, so that no browser hints or thickens the glyphs.
    const references = {};
    for (const [textAlign, x] of Object.entries({ left: 0, center: 900, right: 1800 })) {
      const large = render2d(1800, 400, (context) =>
        Object.assign(context, { font: "300px Reference", textAlign }).fillText("Wavy Togs", x, 300),
      );
      const { area, centre } = moments(large, 300);
      references[textAlign] = { area, x: centre[0] - x / 300, y: centre[1] - 1 };
    }
    await each(styles, ([fontSize, textAlign, angle]) => {
      const image = render(draw, () => {
        Object.assign(draw, { fontSize, textAlign, textBaseline: "alphabetic" }).translate(180.3, 100.4);
        draw.rotate(angle);
        draw.text("Wavy Togs", 0, 0);
      });
      const got = moments(image, 1);
      const { area, x, y } = references[textAlign];
      const [cosine, sine] = [fontSize * Math.cos(angle), fontSize * Math.sin(angle)];
      near(got.area / (area * fontSize ** 2), 1, 0.025, "ink");
      near(got.centre, [180.3 + cosine * x - sine * y, 100.4 + sine * x + cosine * y], 0.3, "centre");
    });
  }));

test("text keeps its weight through every size and sub-pixel position", () =>
  inPage(async ({ setup, render, ink, near }) => {
    const draw = await setup(260, 90);
    const weight = (size) =>
      ink(render(draw, () => Object.assign(draw, { fontSize: size }).text("Hoxige", 2 + (size % 1), 2))) / size ** 2;
    const large = weight(64);
    // A driver may snap a quad's corners to 1/16 pixel, which is several percent of a tiny glyph.
    for (let size = 3; size < 64; size *= 1.04) near(weight(size) / large, 1, size < 6 ? 0.06 : 0.01, `at ${size}`);
  }));

test("a glyph's edge stays one pixel wide under zoom and unequal scale, directly and from a list", () =>
  inPage(async ({ setup, render, each, alphas, check }) => {
    const draw = await setup(400, 20);
    const body = () => draw.text("H", 0, 0);
    const list = draw.record(body);
    await each(
      [
        [32, 5, 1],
        [1, 5, 1],
        [4, 1, 1],
        [1000, 1, 1],
      ],
      ([zoom, ...scale]) => {
        for (const way of [body, () => draw.replay(list)]) {
          const image = render(draw, () => {
            // The left edge of the left stem, above the bar.
            draw.camera = { x: 1.41 * scale[0], y: 6, zoom };
            draw.scale(...scale);
            way();
          });
          const row = alphas(image, [0, 10, 400, 1]);
          const width = row.findIndex((alpha) => alpha > 0.98) - row.findIndex((alpha) => alpha > 0.02);
          check(row[0] === 0 && row.includes(1) && width <= 2, `an edge of ${width} pixels`);
        }
      },
    );
  }));

test("text is upright in centred coordinates, and its position is its top-left corner", () =>
  inPage(async ({ setup, render, expectAlike, ink, check }) => {
    const [css, centered] = [await setup(120, 60), await setup(120, 60, { coordinates: "centered" })];
    for (const fontSize of [14, 40]) {
      const expected = render(css, () => Object.assign(css, { fontSize }).text("Tlp", 10, 5));
      check(
        ink(expected) > 30 && ink(expected, [10, 5, 110, Math.ceil(1.25 * fontSize)]) === ink(expected),
        "outside its box",
      );
      expectAlike(
        render(centered, () => Object.assign(centered, { fontSize }).text("Tlp", -50, 25)),
        expected,
        "centred",
        { largest: 2 },
      );
    }
  }));
