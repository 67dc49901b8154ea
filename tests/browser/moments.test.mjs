// A draw shows things as they were when it was made, and a setting holds whatever changes around it.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("inside isolate, each draw shows its target and its list as they were then", () =>
  inPage(async ({ setup, render, expectPixel }) => {
    const draw = await setup(60, 20);
    const target = draw.createTarget(10, 10);
    const shown = draw.record(() => draw.image(target, 0, 0));
    const list = draw.record(() => {});
    const image = render(draw, () =>
      draw.isolate({}, () => {
        for (const [y, color] of [
          [0, "red"],
          [10, "blue"],
        ]) {
          draw.renderTo(target, () => {}, { clear: color });
          draw.push({ color });
          draw.record(() => draw.fillRect(0, 0, 10, 10), list);
          draw.translate(0, y);
          draw.image(target, 0, 0);
          draw.color = target;
          draw.fillRect(10, 0, 10, 10);
          draw.translate(20, 0);
          draw.replay(shown);
          draw.translate(10, 0);
          draw.replay(list);
          draw.pop();
        }
      }),
    );
    for (const x of [5, 15, 25, 35]) {
      expectPixel(image, x, 5, [255, 0, 0, 255]);
      expectPixel(image, x, 15, [0, 0, 255, 255]);
    }
  }));

test("pick sees lists and their uniforms as the last frame drew them", () =>
  inPage(async ({ setup, near }) => {
    const draw = await setup(100, 100);
    const disc = await draw.createShape(
      "uniform float r; float sdf(vec2 p, ShapeParams s) { return length(p - 50.0) - r; }",
    );
    const list = draw.record(() => {
      draw.id = 7;
      draw.fillShape(disc, 0, 0, 100, 100);
    });
    draw.frame(() => {
      draw.setUniform("r", 30);
      draw.replay(list);
    });
    draw.record(() => {}, list);
    near([draw.pick(75, 50), draw.pick(85, 50)], [7, 0], 0, "picks");
  }));

test("a clip set outside frames stays at the centre when the canvas grows", () =>
  inPage(async ({ setup, render, expectPixel }) => {
    const draw = await setup(100, 100, { coordinates: "centered", pixelRatio: 1 });
    draw.clipRect(-10, -10, 20, 20);
    draw.canvas.style.cssText += "width: 200px; height: 200px";
    const image = render(draw, () => draw.fillRect(-100, -100, 200, 200));
    expectPixel(image, 100, 100, [0, 0, 0, 255]);
    expectPixel(image, 50, 50, [0, 0, 0, 0]);
  }));

test("screen-unit strokes in a list that zooms out are cut by their clip, and not by their isolate", () =>
  inPage(async ({ setup, render, ink, near }) => {
    const draw = await setup(200, 100);
    Object.assign(draw, { strokeUnits: "screen", lineWidth: 20 });
    const isolated = draw.record(() => draw.isolate({}, () => draw.line(-50, 0, 50, 0)));
    const clipped = draw.record(() => {
      draw.clipRect(-80, -12, 160, 24);
      draw.line(-50, 0, 50, 0);
    });
    for (const zoom of [1, 0.52]) {
      draw.camera = { zoom };
      near(ink(render(draw, () => draw.replay(isolated))), 100 * zoom * 20, 8, "isolated");
      near(ink(render(draw, () => draw.replay(clipped))), 100 * zoom * Math.min(20, 24 * zoom), 8, "clipped");
    }
  }));

test("glyphs reach the atlas while its program is still compiling in parallel", () =>
  inPage(async ({ setup, render, ink, near }) => {
    const file = "/node_modules/@expo-google-fonts/inter/900Black/Inter_900Black.ttf";
    const word = (draw, font) => {
      Object.assign(draw, { font, fontSize: 32 });
      draw.text("HMW■⬤", 0, 0);
    };
    const plain = await setup(200, 200);
    const expected = await plain.loadFont(file).then((font) => ink(render(plain, () => word(plain, font))));

    const { prototype } = WebGL2RenderingContext;
    const { getProgramParameter, getSupportedExtensions } = prototype;
    const COMPLETION_STATUS = 0x91b1;
    prototype.getSupportedExtensions = function () {
      return [...getSupportedExtensions.call(this), "KHR_parallel_shader_compile"];
    };
    prototype.getProgramParameter = function (program, name) {
      return name !== COMPLETION_STATUS && getProgramParameter.call(this, program, name);
    };
    try {
      const draw = await setup(200, 200);
      const font = await draw.loadFont(file);
      draw.frame(() => {
        draw.text("i", 0, 0);
        draw.antialias = 3;
        draw.fillTriangle(0, 0, 150, 0, 0, 150);
      });
      near(ink(render(draw, () => word(draw, font))), expected, 2, "ink");
    } finally {
      Object.assign(prototype, { getProgramParameter, getSupportedExtensions });
    }
  }));
