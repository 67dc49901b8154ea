// Shaders, effects, meshes, blocks and SVG files.
import { cube, defaultShading, drawBlocks, loadModel, modelMatrix, sphere } from "../../../../dist/3d.js";
import { glow, vignette } from "../../../../dist/effects.js";
import { loadSvg } from "../../../../dist/svg.js";
import { frameOf, perRow, times } from "./kit.js";

const PLAIN = "vec4 shader(vec4 color, ShaderParams params) { return color; }";

const changed = (glsl, run) => glsl.replace("return color", `return ${run}.5 * color`);
const compile = (job) => async (run) => (await job.draw.createShader(changed(job.text, run))).destroy();
const urlOf = (text) => URL.createObjectURL(new Blob([text]));

const withShader = (body) => async (job) => {
  const shader = await job.draw.createShader(job.text);
  return frameOf((draw, _, run) => {
    draw.shader = shader;
    body(draw, job.n, run);
  })(job);
};

const withEffects = (count) =>
  perRow(async (draw, { n }) => {
    const effects = await Promise.all(times(count ?? n, (i) => glow(draw, { color: i })));
    return (x, y, size, i) =>
      draw.isolate({ effects: [effects[i % effects.length]] }, () => draw.fillCircle(x, y, size));
  });

export default {
  compile,
  translate: compile,
  includes({ draw, n }) {
    const includes = times(n, (i) => `#include "${urlOf(`float f${i}() { return 1.0; }`)}"\n`).join("");
    return async (run) => (await draw.loadShader(urlOf(includes + changed(PLAIN, run)))).destroy();
  },
  setUniforms: withShader((draw, n, run) => {
    for (let i = 0; i < n; i++) draw.setUniform(`u${i}`, run);
    draw.fillCircle(9, 9, 9);
  }),
  uniformDraws: withShader((draw, n) => {
    for (let i = 0; i < n; i++) {
      draw.setUniform("u3", i);
      draw.fillCircle(i % 999, 9, 9);
    }
  }),
  async shaders(job) {
    const shaders = await Promise.all(times(job.n, () => job.draw.createShader(job.text)));
    return frameOf((draw) => {
      for (const shader of shaders) {
        draw.shader = shader;
        draw.setUniform("u0", 1);
        draw.fillCircle(9, 9, 9);
      }
    })(job);
  },
  sharedEffect: withEffects(1),
  ownEffects: withEffects(),
  async postEffects(job) {
    job.draw.postEffects = await Promise.all(times(job.n, () => vignette(job.draw)));
    return frameOf((draw) => draw.fillCircle(9, 9, 9))(job);
  },

  createMesh(job) {
    const positions = new Float32Array(3 * job.n);
    return frameOf((draw) => {
      const mesh = draw.createMesh({ positions, normals: positions });
      draw.mesh(mesh);
      mesh.destroy();
    })(job);
  },
  meshDraws: perRow((draw) => {
    const [mesh, matrix] = [draw.createMesh(cube), new Float32Array(16)];
    return (x, y, scaling, color) => {
      draw.model = modelMatrix({ translation: [x, y, 0], scaling }, matrix);
      draw.mesh(mesh, { color });
    };
  }),
  meshes: frameOf((draw, { n }) => {
    for (const mesh of times(n, () => draw.createMesh(cube))) {
      draw.mesh(mesh);
      mesh.destroy();
    }
  }),
  blocks: perRow(
    (draw) => (x, y, scaling) => drawBlocks(draw, defaultShading, cube, { translation: [x, y, 0], scaling }),
  ),
  blockProperties(job) {
    const block = Object.fromEntries(times(job.n, (i) => [`p${i}`, i]));
    return frameOf((draw) => drawBlocks(draw, defaultShading, cube, block))(job);
  },
  sphere:
    ({ draw, n }) =>
    () =>
      draw.createMesh(sphere({ segments: 200, rings: n / 200 })).destroy(),
  loadModel:
    ({ draw, bytes }) =>
    async () =>
      (await loadModel(draw, bytes)).destroy(),
  loadSvg:
    ({ draw, bytes }) =>
    async () =>
      (await loadSvg(draw, bytes)).list.destroy(),
};
