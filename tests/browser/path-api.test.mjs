// Path as a value, and as the context that other libraries draw into.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { feature } from "topojson-client";
import { inPage } from "./harness.mjs";

test("Path has every method of Path2D, and each returns the path", () =>
  inPage(({ Path, check }) => {
    const path = new Path();
    for (const name of Object.getOwnPropertyNames(Path2D.prototype).filter((name) => name !== "constructor")) {
      const given = name === "addPath" ? [new Path()] : Array(Path2D.prototype[name].length).fill(1);
      check(path[name]?.(...given) === path, name);
    }
  }));

test("d3-shape and d3-geo draw into a Path what they draw into a Path2D", async () => {
  const contents = 'export * from "d3-shape"; export * from "d3-geo";';
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  const library = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text;
  const atlas = JSON.parse(readFileSync(new URL(import.meta.resolve("world-atlas/land-110m.json"))));
  const results = await inPage(
    async ({ setup }, [library, land]) => {
      const d3 = await import(URL.createObjectURL(new Blob([library], { type: "text/javascript" })));
      const { SIZE, coverage, canvasCoverage, compare } = await import("/tests/browser/strokes-kit.js");
      const draw = await setup(SIZE, SIZE);
      const data = [
        [-50, 10],
        [-30, -40],
        [-5, 20],
        [20, -25],
        [50, 35],
      ];
      const globe = d3.geoOrthographic().scale(60).translate([0, 0]).rotate([-20, -20]);
      const drawings = {
        arc: (context) =>
          d3.arc().cornerRadius(8).context(context)({
            innerRadius: 25,
            outerRadius: 55,
            startAngle: 1,
            endAngle: 5,
            padAngle: 0.1,
          }),
        ring: (context) =>
          d3.arc().context(context)({ innerRadius: 25, outerRadius: 55, startAngle: 0, endAngle: 2 * Math.PI }),
        area: (context) =>
          d3
            .area()
            .y0(55)
            .y1(([, y]) => y)
            .curve(d3.curveMonotoneX)
            .context(context)(data),
        land: (context) => d3.geoPath(globe, context)(land),
        place: (context) => d3.geoPath(globe, context).pointRadius(20)({ type: "Point", coordinates: [10, 30] }),
      };
      for (const name of ["curveBasis", "curveCatmullRomClosed", "curveNatural", "curveStep"])
        drawings[name] = (context) => d3.line().curve(d3[name]).context(context)(data);
      for (const [i, type] of d3.symbolsFill.entries())
        drawings[`symbol ${i}`] = (context) => d3.symbol(type, 2000).context(context)();
      return Object.entries(drawings).flatMap(([name, calls]) =>
        [{ rule: "nonzero" }, { pen: { lineWidth: 3, lineJoin: "round" } }].map((how) => {
          const scene = { calls, matrix: [1, 0, 0, 1, SIZE / 2, SIZE / 2], ...how };
          const expected = canvasCoverage(scene);
          return {
            name,
            ...how,
            inked: expected.filter((alpha) => alpha > 200).length,
            ...compare(coverage(draw, scene), expected),
          };
        }),
      );
    },
    [library, feature(atlas, atlas.objects.land)],
  );
  assert.deepEqual(
    results.filter(({ inked, lighter, darker, mean }) => !inked || lighter + darker > 0.01 * inked || mean > 8),
    [],
  );
});

test("a path that is changed after it was drawn leaves earlier draws, clips, lists and copies as they were", () =>
  inPage(async ({ setup, render, expectPixel, Path }) => {
    const draw = await setup(100, 100);
    const expectInk = (image, x, y, inked) => expectPixel(image, x, y, [0, 0, 0, inked ? 255 : 0]);
    // A path is cached once it has been drawn twice.
    for (const earlierFrames of [0, 1, 3]) {
      const path = new Path().rect(0, 0, 10, 10);
      for (let i = 0; i < earlierFrames; i++) draw.frame(() => draw.fillPath(path));
      const list = draw.record(() => draw.fillPath(path));
      const copies = [new Path(path), new Path().addPath(path)];
      const image = render(draw, () => {
        draw.fillPath(path);
        draw.translate(0, 15);
        draw.push();
        draw.clipPath(path);
        path.rect(50, 0, 10, 10);
        draw.fillRect(0, 0, 100, 10);
        draw.pop();
        for (const body of [() => draw.replay(list), ...[...copies, path].map((one) => () => draw.fillPath(one))]) {
          draw.translate(0, 15);
          body();
        }
      });
      for (let row = 0; row < 6; row++) {
        expectInk(image, 5, 15 * row + 5, true);
        expectInk(image, 55, 15 * row + 5, row === 5);
      }
    }
  }));

test("corner cases of building follow the canvas standard", () =>
  inPage(async ({ setup, render, difference, near, Path }) => {
    const draw = await setup(100, 100);
    const picture = (path) =>
      render(draw, () => {
        Object.assign(draw, { lineWidth: 3, dash: [12, 4] });
        draw.strokePath(path);
      });
    const skew = { a: 0.9, b: 0.3, c: 0.1, d: 0.7, e: 3.3 };
    const twice = new Path("M10 10H50");
    const cases = {
      "a first line is a move": [new Path().lineTo(10, 10).lineTo(90, 50), "M10 10L90 50"],
      "a first arcTo is a move": [new Path().arcTo(10, 10, 50, 90, 5).lineTo(90, 50), "M10 10L90 50"],
      "arcTo along a line": [new Path().moveTo(10, 10).arcTo(50, 50, 90, 90, 9), "M10 10L50 50"],
      "after a close": [new Path("M10 10H90V50Z").lineTo(10, 90), "M10 10H90V50ZM10 10V90"],
      "a backwards rect": [new Path().rect(80, 70, -60, -50).lineTo(95, 95), "M80 70H20V20H80ZM80 70L95 95"],
      "a backwards roundRect": [
        new Path().roundRect(80, 20, -60, 50, [20, 0, 0, 0]),
        "M60 20H20V70H80V40A20 20 0 0 0 60 20Z",
      ],
      "a path added to itself": [twice.addPath(twice, { f: 20 }), "M10 10H50M10 30H50"],
      "arcTo from its own corner, transformed": [
        new Path().addPath(new Path().moveTo(20.6, 10.7).arcTo(20.6, 10.7, 80, 30, 20).lineTo(40, 90), skew),
        new Path().addPath(new Path("M20.6 10.7L40 90"), skew),
      ],
    };
    for (const [name, [path, expected]] of Object.entries(cases))
      near(difference(picture(path), picture(new Path(expected))).largest, 0, 8, name);
  }));

test("path data reads as Path2D reads it, and a mistake is named", () =>
  inPage(async ({ setup, check, Path, IsolineError }) => {
    const { SIZE, coverage, canvasCoverage, compare } = await import("/tests/browser/strokes-kit.js");
    const draw = await setup(SIZE, SIZE);
    for (const data of [
      "m10,10 50,5-20.5.5e2z l5 90h30v-9",
      "M10 60c10-50 30-50 40 0s30 50 40 0S120 9 99 9",
      "M10 60q20-50 40 0t30 0T120 90L90 120T10 99",
      "M30 30a25 15 30 1140 40A9 9 0 0 0 20 110a0 5 0 0 1-9-40",
      "\n\tM+1e1\r\n1E1 L 100 , 20 20 100 Z m 40 40 h 50 v 50",
    ]) {
      const scene = {
        calls: (path) => path.addPath(new path.constructor(data)),
        matrix: [1, 0, 0, 1, 0, 0],
        pen: { lineWidth: 4 },
      };
      const { lighter, darker } = compare(coverage(draw, scene), canvasCoverage(scene));
      check(lighter + darker === 0, data);
    }
    for (const [data, place] of [
      ["L1 2", 1],
      ["M1 2L3", 7],
      ["M1 2 x", 6],
      ["M1 2z3 4", 6],
      ["M0 0A1 1 0 2 0 3 3", 12],
    ]) {
      const error = await Promise.try(() => new Path(data)).catch((error) => error);
      check(
        error instanceof IsolineError && error.message.includes(`character ${place}:`),
        `${data}: ${error.message}`,
      );
    }
  }));

test("measurePath agrees with Chromium on bounds, length, points and what is inside", () =>
  inPage(async ({ setup, seeded, near, Path }) => {
    const draw = await setup(10, 10);
    const svg = document.body.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    const element = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.lineWidth = 1;
    for (let seed = 0; seed < 60; seed++) {
      const random = seeded(seed);
      const numbers = (count, low = -200) => Array.from({ length: count }, () => random(low, 200).toFixed(1)).join(" ");
      const commands = [
        () => `L${numbers(2)}`,
        () => `Q${numbers(4)}`,
        () => `C${numbers(6)}`,
        () => `A${numbers(3, 60)} ${seed % 2} ${(seed >> 1) % 2} ${numbers(2)}`,
        () => `L${numbers(2)}ZM${numbers(2)}L${numbers(2)}`,
      ];
      const data = `M${numbers(2)}${Array.from({ length: 4 }, () => commands[Math.floor(random(0, 5))]()).join("")}`;
      element.setAttribute("d", data);
      const measured = draw.measurePath(new Path(data));
      const sides = ({ x, y, width, height }) => [x, y, width, height];
      // Chromium measures a flattened path, with cubics for arcs.
      const tolerance = 5e-4 * measured.length;
      near(sides(measured.bounds), sides(element.getBBox()), tolerance, `the bounds of ${data}`);
      near(measured.length, element.getTotalLength(), tolerance, `the length of ${data}`);
      const browsers = new Path2D(data);
      for (let i = 0; i < 20; i++) {
        const distance = random(0, measured.length);
        const [ours, theirs] = [measured.pointAt(distance), element.getPointAtLength(distance)];
        near([ours.x, ours.y], [theirs.x, theirs.y], tolerance, `${distance} along ${data}`);
        const point = [random(-200, 200), random(-200, 200)];
        if (context.isPointInStroke(browsers, ...point)) continue;
        for (const rule of ["nonzero", "evenodd"])
          near(
            +measured.contains(...point, rule),
            +context.isPointInPath(browsers, ...point, rule),
            0,
            `${point} in ${data}`,
          );
      }
    }
    svg.remove();
  }));
