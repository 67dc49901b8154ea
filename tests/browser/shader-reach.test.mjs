// Where a shader works: on every kind of draw, with images, in a worker, and when things go wrong around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inPage, openPage } from "./harness.mjs";

test("a shader applies once to everything that is drawn", () =>
  inPage(async ({ setup, render, each, Path, DISC, shaderOf, linearGradient, pixel, ink, near, check }) => {
    const draw = await setup(32 * 16, 32);
    const disc = await draw.createShape(DISC);
    const image = await draw.loadImage(new ImageData(Uint8ClampedArray.of(250, 120, 30, 255, 200, 90, 0, 255), 2));
    const target = draw.createTarget(8, 8);
    draw.renderTo(target, () => {}, { clear: "#f08020" });
    const path = new Path("M4 4H28Q28 28 4 28Z");
    const list = draw.record(() => Object.assign(draw, { color: "#f08020" }).fillPath(path));
    const draws = {
      circle: () => draw.fillCircle(16, 16, 12),
      outlined: () => Object.assign(draw, { outline: { color: "#ff4000", width: 3 } }).fillRect(8, 8, 16, 16, 4),
      custom: () => draw.fillShape(disc, 2, 2, 28, 28, [16, 16, 12]),
      group: () => [
        draw.beginShapeGroup(),
        draw.fillCircle(12, 16, 8),
        draw.fillCircle(20, 16, 8),
        draw.fillShapeGroup(),
      ],
      path: () => draw.fillPath(path),
      stroke: () => Object.assign(draw, { lineWidth: 4, dash: [9, 3] }).strokePath(path),
      gradient: () =>
        Object.assign(draw, {
          color: linearGradient(0, 0, 32, 0, [
            [0, "red"],
            [1, "yellow"],
          ]),
        }).fillRect(2, 2, 28, 28),
      text: () => Object.assign(draw, { fontSize: 20 }).text("Wg", 0, 2),
      markup: () => Object.assign(draw, { fontSize: 36 }).markup("<wave>B</wave>", 2, -6, { time: 0 }),
      image: () => draw.image(image, 2, 2, 28, 28),
      sprite: () => draw.sprite(image, 16, 16, 0.5, 10),
      sprites: () => draw.sprites(image, [16, 16, 0, 12]),
      circles: () => draw.fillCircles([10, 10, 7, 22, 22, 7]),
      target: () => draw.image(target, 2, 2, 28, 28),
      list: () => draw.replay(list),
      isolated: () => draw.isolate({ opacity: 0.9 }, () => [draw.fillCircle(14, 16, 10), draw.fillCircle(18, 16, 10)]),
    };
    const drawAll = (shader) =>
      render(draw, () =>
        Object.values(draws).forEach((body, i) => {
          draw.push({ shader, color: "#f08020" });
          draw.translate(32 * i, 0);
          body();
          draw.pop();
        }),
      );
    const [plain, shaded] = [drawAll(null), drawAll(await draw.createShader(shaderOf("color.gbra * 1")))];
    await each(draws, (_, name) => {
      const left = 32 * Object.keys(draws).indexOf(name);
      check(ink(plain, [left, 0, 32, 32]) > 80, "it is not drawn");
      for (let i = 0; i < 32 * 32; i++) {
        const [x, y] = [left + (i % 32), i >> 5];
        const [r, g, b, a] = pixel(plain, x, y);
        const premultiplied = ([r, g, b, a]) => [r, g, b, 255].map((channel) => (channel * a) / 255);
        near(premultiplied(pixel(shaded, x, y)), premultiplied([g, b, r, a]), 4, `pixel ${x - left}, ${y}`);
      }
    });
  }));

test("an image is read upright and with its own sampling, unless the uniform names a filter", () =>
  inPage(async ({ setup, render, shaderOf, expectArea }) => {
    const draw = await setup(4, 1);
    // Black above white.
    const pixels = new ImageData(Uint8ClampedArray.of(0, 0, 0, 255, 255, 255, 255, 255), 1);
    const [art, photo] = await Promise.all(["pixel", "linear"].map((sampling) => draw.loadImage(pixels, { sampling })));
    draw.shader = await draw.createShader(shaderOf("textureLod(map, vec2(0.5, 0.375), 1.0)", "uniform sampler2D map;"));
    const ways = [[art], [photo], [art, { filter: "linear" }], [photo, { filter: "mipmap" }]];
    const image = render(draw, () =>
      ways.forEach((way, x) => {
        draw.setUniform("map", ...way);
        draw.fillRect(x, 0, 1, 1);
      }),
    );
    expectArea(image, [0, 0, 4, 1], (x) => [[0, 64, 64, 128][Math.floor(x)]]);
  }));

test("a compile through glslang outlasts a lost context", () =>
  inPage(async ({ setup, render, shaderOf, nextFrame, expectPixel }) => {
    const draw = await setup(4, 4);
    const extension = draw.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const lost = new Promise((resolve) => draw.canvas.addEventListener("webglcontextlost", resolve));
    const earlier = await draw.createShader(shaderOf("vec4(0, 0, 1, 1) * 1"));
    const compiling = draw.createShader(shaderOf("vec4(0, 1, 0, 1) * 1"));
    setTimeout(() => extension.loseContext());
    await lost;
    await nextFrame();
    extension.restoreContext();
    await new Promise((resolve) => draw.canvas.addEventListener("webglcontextrestored", resolve));
    const later = await compiling;
    const image = render(draw, () =>
      [earlier, later].forEach((shader, x) => {
        Object.assign(draw, { shader }).fillRect(x, 0, 1, 1);
      }),
    );
    expectPixel(image, 0, 0, [0, 0, 255, 255]);
    expectPixel(image, 1, 0, [0, 255, 0, 255]);
  }));

test("a Draw in a worker loads a GLSL 450 shader with an include", async () => {
  const { page, problems } = await openPage();
  const script = `
    import { createDraw } from "/dist/isoline.js";
    const draw = await createDraw(new OffscreenCanvas(4, 4), { shaderDirectory: "/demos/scenes" });
    draw.shader = await draw.createShader(
      '#include "noise.glsl"\\nvec4 shader(vec4 color, ShaderParams params) { return vec4(noise(vec2(0)), 1, 0, 1); }');
    draw.frame(() => draw.fillRect(0, 0, 4, 4));
    postMessage([...draw.readPixels().data.subarray(0, 4)]);`;
  await page.route("**/drawing-worker.js", (route) =>
    route.fulfill({
      body: script,
      contentType: "text/javascript",
      headers: { "Cross-Origin-Embedder-Policy": "require-corp" },
    }),
  );
  const color = await page.evaluate(
    () =>
      new Promise((resolve, reject) =>
        Object.assign(new Worker("/drawing-worker.js", { type: "module" }), {
          onmessage: ({ data }) => resolve(data),
          onerror: ({ message }) => reject(new Error(message)),
        }),
      ),
  );
  await page.close();
  assert.deepEqual([color, problems], [[0, 255, 0, 255], []]);
});

test("when glslang cannot be fetched, WebGL's errors are given, with that reason", async () => {
  const { page } = await openPage();
  await page.route("**/chunks/client.js", (route) => route.abort());
  const body = async ({ setup, shaderOf, failure }) => {
    const draw = await setup(4, 4);
    return (await failure(() => draw.createShader(shaderOf("nothing")))).diagnostics;
  };
  const diagnostics = await inPage(body, undefined, { page, problems: [] });
  await page.close();
  assert.match(`${diagnostics[0].line} ${diagnostics[0].message}`, /^2 .*nothing/);
  assert.match(diagnostics.at(-1).message, /glslang could not run/);
});
