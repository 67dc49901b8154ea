// How small text reads beside Canvas2D's, and whether its weight and place hold from route to route.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("text of 10, 12 and 14 px is as dark and as crisp as Canvas2D's, on light and on dark", () =>
  inPage(async ({ setup, render, render2d, each, INTER, check, near, device }) => {
    const text = "Hamburgefonstiv jumps: Illegal 1,234.56 €";
    const draw = await setup(320, 24);
    document.fonts.add(await new FontFace("Small", `url(${INTER})`).load());
    const cases = [10, 12, 14].flatMap((size) => [
      [size, "black", "white"],
      [size, "white", "black"],
    ]);
    await each(cases, ([fontSize, color, paper]) => {
      const ours = render(draw, () => {
        Object.assign(draw, { color: paper }).fillRect(0, 0, 320, 24);
        Object.assign(draw, { color, fontSize, textBaseline: "alphabetic" }).text(text, 6, 17);
      });
      // Firefox always bends small glyphs to the pixel grid, which isoline never does. Its are drawn large and averaged.
      const fine = device.driver === "firefox" ? 8 : 1;
      const theirs = render2d(320 * fine, 24 * fine, (context) => {
        context.scale(fine, fine);
        Object.assign(context, { fillStyle: paper }).fillRect(0, 0, 320, 24);
        Object.assign(context, { fillStyle: color, font: `${fontSize}px Small`, textRendering: "geometricPrecision" });
        context.fillText(text, 6, 17);
      });
      // Blur spreads the same ink over more pixels, and so lowers the mean shade of the ink.
      const [got, expected] = [ours, theirs].map(({ data, width }) => {
        const [shades, step] = [new Float64Array(320 * 24), width / 320];
        for (let i = 0; i < data.length / 4; i++) {
          const at = Math.floor(i / width / step) * 320 + Math.floor((i % width) / step);
          shades[at] += Math.abs(data[4 * i + 1] - data[1]) / 255 / step ** 2;
        }
        const ink = shades.reduce((sum, shade) => sum + shade);
        return { ink, crispness: shades.reduce((sum, shade) => sum + shade * shade, 0) / ink };
      });
      const what = `${fontSize} px in ${color}`;
      // The browser makes light text a tenth bolder than its outlines are.
      near(got.ink / expected.ink, 1, color === "white" ? 0.11 : 0.05, `ink of ${what}`);
      check(got.crispness > 0.94 * expected.crispness, `${what}: crispness ${got.crispness}, ${expected.crispness}`);
    });
  }));

test("a zoom changes neither the weight nor the place of text, on any route", () =>
  inPage(async ({ setup, render, each, INTER, alphas, near }) => {
    const draw = await setup(260, 90);
    document.fonts.add(await new FontFace("Zoomed", `url(${INTER})`).load());
    const word = (settings) => () => {
      draw.push({ fontSize: 12, textBaseline: "alphabetic" }, settings);
      draw.text("Hoxige", 0.3, 11);
      draw.pop();
    };
    const list = draw.record(word({}));
    // Each has the most that its weight may stray, and may step from one zoom to the next.
    const routes = {
      curves: [word({}), 0.015, 0.015],
      list: [() => draw.replay(list), 0.015, 0.015],
      markup: [
        () =>
          Object.assign(draw, { fontSize: 12, textBaseline: "alphabetic" }).markup("<wave=0>Hoxige</wave>", 0.3, 11),
        0.015,
        0.015,
      ],
      pixels: [word({ textCurves: false }), 0.04, 0.02],
      browser: [word({ font: "Zoomed" }), 0.06, 0.04],
    };
    function measure(body, zoom) {
      const image = render(draw, () => {
        draw.scale(zoom);
        body();
      });
      let [area, x, y] = [0, 0, 0];
      alphas(image).forEach((alpha, i) => {
        area += alpha;
        x += alpha * ((i % 260) + 0.5);
        y += alpha * (Math.floor(i / 260) + 0.5);
      });
      return { weight: area / zoom ** 2, centre: [x / area / zoom, y / area / zoom] };
    }
    const large = measure(word({}), 6);
    await each(routes, ([body, mostStray, mostStep]) => {
      let previous;
      for (let zoom = 0.8; zoom < 5; zoom *= 1.06) {
        const { weight, centre } = measure(body, zoom);
        near(weight / large.weight, 1, mostStray, `weight at ${zoom}`);
        near(weight / (previous ?? weight), 1, mostStep, `step in weight at ${zoom}`);
        near(centre, large.centre, Math.max(0.3 / zoom, 0.15), `centre at ${zoom}`);
        previous = weight;
      }
    });
  }));
