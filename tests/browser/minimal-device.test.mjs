// The minimal device really holds to its limits, and isoline works up to them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { device, inPage, openPage } from "./harness.mjs";

test("programs link up to WebGL2's minimum limits, and on the minimal device no further", () =>
  inPage(({ device, same, each }) => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    const links = (vertex, fragment) => {
      const program = gl.createProgram();
      for (const [stage, [declarations, body]] of [
        [gl.VERTEX_SHADER, vertex],
        [gl.FRAGMENT_SHADER, fragment],
      ]) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${declarations}\nvoid main() { ${body} }`);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      return gl.getProgramParameter(program, gl.LINK_STATUS);
    };
    const sum = (count, term) => Array.from({ length: count }, (_, i) => term(i)).join(" + ");
    const placing = (declarations = "", value = "vec4(0)") => [declarations, `gl_Position = ${value};`];
    const painting = (declarations = "", value = "vec4(0)") => [`${declarations} out vec4 c;`, `c = ${value};`];
    const vectors = (count) => [`uniform vec4 u[${count}];`, sum(count / 32, (i) => `u[${count - 1 - i}]`)];
    const limits = {
      "vertex uniforms": [256, (count) => links(placing(...vectors(count)), painting())],
      "fragment uniforms": [224, (count) => links(placing(), painting(...vectors(count)))],
      samplers: [
        16,
        (count) =>
          links(
            placing(),
            painting(
              `uniform sampler2D s[${count}];`,
              sum(count, (i) => `texture(s[${i}], vec2(0))`),
            ),
          ),
      ],
      varyings: [
        15,
        (count) =>
          links(
            [`out vec4 v[${count}];`, `for (int i = 0; i < ${count}; i++) v[i] = gl_Position = vec4(i);`],
            painting(
              `in vec4 v[${count}];`,
              sum(count, (i) => `v[${i}]`),
            ),
          ),
      ],
    };
    return each(limits, ([most, fits]) => {
      same(fits(most), true, "at the limit");
      if (device.minimal) same(fits(most + 1), false, "past it");
    });
  }));

test("a texture of 2,048 pixels can be made, and on the minimal device no larger one and no float target", async () => {
  // It has a page of its own, since the errors that it provokes are logged.
  const { page } = await openPage();
  const found = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
    const fits = (width) => {
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, 1);
      return !gl.getError();
    };
    const larger = gl.getParameter(gl.MAX_TEXTURE_SIZE) > 2048;
    return [fits(2048), fits(2049), larger, Boolean(gl.getExtension("EXT_color_buffer_float"))];
  });
  await page.close();
  assert.deepEqual(found, [true, ...Array(3).fill(!device.minimal)]);
});

test("a user's shader with more uniforms than the device has is refused, and drawing goes on", () =>
  inPage(async ({ setup, render, shaderOf, expectPixel, failure, check }) => {
    const draw = await setup(8, 8);
    const gl = draw.canvas.getContext("webgl2");
    const withVectors = (count) =>
      draw.createShader(shaderOf(`vec4(0, 1, 0, 1) + u[int(params.uv.x) + ${count - 2}]`, `uniform vec4 u[${count}];`));
    const error = await failure(() => withVectors(gl.getParameter(gl.MAX_FRAGMENT_UNIFORM_VECTORS) + 1));
    check(error.code === "shader-compile" && /uniform/i.test(error.message), error.message);
    draw.shader = await withVectors(200);
    expectPixel(
      render(draw, () => draw.fillRect(0, 0, 8, 8)),
      4,
      4,
      [0, 255, 0, 255],
    );
  }));
