// One of every kind of resource, each small enough for a cell of 16 × 16.

import { cube, defaultShading, drawBlocks, geometry, loadModel, texture } from "/dist/3d.js";
import { blur } from "/dist/effects.js";
import { conicGradient, linearGradient, Path, pattern } from "/dist/isoline.js";
import { createShadertoy } from "/dist/shadertoy.js";
import { loadSvg } from "/dist/svg.js";
import { bytesOf } from "./image-kit.js";
import { DISC, device, shaderOf } from "./kit.js";
import { asGlb, sampleModel } from "./models-kit.js";

export const CELL = 16;

const SQUARE = {
  positions: [2, 2, 0, 14, 2, 0, 14, 14, 0, 2, 14, 0],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  indices: [0, 1, 2, 0, 2, 3],
};
const SHEET = { frames: [{ filename: "a", frame: { x: 0, y: 0, w: 8, h: 8 } }] };

const bytesAt = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());

function painted(left, right) {
  const context = Object.assign(document.createElement("canvas"), { width: 8, height: 8 }).getContext("2d", {
    willReadFrequently: true,
  });
  for (const [i, fillStyle] of [left, right].entries()) Object.assign(context, { fillStyle }).fillRect(4 * i, 0, 4, 8);
  return context.canvas;
}

async function stillVideo(canvas) {
  const video = Object.assign(document.createElement("video"), { muted: true, srcObject: canvas.captureStream() });
  const context = canvas.getContext("2d");
  // A stream has frames only while its canvas changes.
  const repainting = setInterval(() => context.drawImage(canvas, 0, 0), 10);
  await video.play();
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  clearInterval(repainting);
  return video;
}

/** What the resources are made from. `aseprite` and `ttf` are files, as base64, and `font` is a URL but for its extension. */
export async function makeSources({ aseprite, ttf, font }) {
  const [canvas, other] = [painted("red", "blue"), painted("lime", "gold")];
  const file = (type) => new Promise((resolve) => canvas.toBlob(resolve, type));
  const element = Object.assign(new Image(), { src: canvas.toDataURL() });
  const { json, bin, png } = await sampleModel();
  await element.decode();
  return {
    canvas,
    other,
    element,
    video: await stillVideo(other),
    bitmap: await createImageBitmap(canvas),
    pixels: painted("teal", "pink").getContext("2d").getImageData(0, 0, 8, 8),
    otherPixels: other.getContext("2d").getImageData(0, 0, 8, 8),
    png: await bytesAt(canvas.toDataURL()),
    jpeg: await file("image/jpeg"),
    sheet: new TextEncoder().encode(JSON.stringify({ ...SHEET, meta: { image: canvas.toDataURL() } })),
    aseprite: bytesOf(aseprite),
    ttf: bytesOf(ttf),
    woff: await bytesAt(`${font}.woff`),
    woff2: await bytesAt(`${font}.woff2`),
    glb: asGlb(json, bin, png),
  };
}

const imageFrom = (source) => async (draw, sources, n) => {
  const image = await draw.loadImage(sources[source], source === "png" ? { name: `image ${n}` } : {});
  return { owns: [image], paint: () => draw.image(image, 2, 2, 12, 12) };
};

const updatedFrom = (source) => async (draw, sources) => {
  const image = await draw.loadImage(sources.pixels);
  const frame = source === "frame" && new VideoFrame(sources.other, { timestamp: 0 });
  image.update(frame || sources[source]);
  if (frame) frame.close();
  return { owns: [image], paint: () => draw.image(image, 2, 2) };
};

const spriteFrom = (source) => async (draw, sources) => {
  const sprite = await draw.loadSprite(sources[source]);
  const twin = sprite.clone();
  return { owns: [twin, sprite], paint: () => [draw.sprite(sprite, 4, 4), draw.sprite(twin, 10, 10, 0.5)] };
};

const fontFrom = (source) => async (draw, sources, n) => {
  const font = await draw.loadFont(sources[source], { name: `font ${n}` });
  return { owns: [font], paint: () => Object.assign(draw, { font, fontSize: 12 }).text("ἀὠ", 0, 0) };
};

const shaderWith = (expression) => async (draw, sources) => {
  const declarations = "uniform float level; uniform sampler2D grain;";
  const [shader, image] = await Promise.all([
    draw.createShader(shaderOf(expression, declarations)),
    draw.loadImage(sources.pixels),
  ]);
  function paint() {
    draw.shader = shader;
    draw.setUniform("level", 0.5);
    draw.setUniform("grain", image.region(0, 0, 4, 4));
    draw.fillCircle(8, 8, 6);
  }
  return { owns: [shader, image], paint };
};

const targetOf = (format) => (draw) => {
  const target = draw.createTarget(8, 8, { format: device.minimal ? "rgba8" : format, depth: true });
  return {
    owns: [target],
    refill: () => draw.renderTo(target, () => draw.fillCircle(4, 4, 3), { clear: "gold" }),
    paint: () => draw.image(target, 2, 2, 12, 12),
  };
};

/**
 * Each takes a Draw, the sources and a number that differs from one to the next. It gives `paint`; what it `owns`, to
 * be destroyed; and `refill` if it has a target, which must be called at first and after a lost context.
 */
export const KINDS = {
  ttf: fontFrom("ttf"),
  woff: fontFrom("woff"),
  woff2: fontFrom("woff2"),
  async fontAmongFamilies(draw, { ttf }) {
    const font = await draw.loadFont(ttf);
    return { owns: [font], paint: () => Object.assign(draw, { font: ["serif", font], fontSize: 12 }).text("aἀ", 0, 0) };
  },
  builtInText: (draw, _, n) => ({ paint: () => draw.markup(`<underline>${n}</underline>`, 0, 0) }),
  browserText: (draw, _, n) => ({ paint: () => Object.assign(draw, { font: "serif" }).text(`${n}`, 0, 0) }),
  blurredText: (draw, _, n) => ({ paint: () => Object.assign(draw, { textBlur: 1 + n / 1e4 }).text("a", 3, 0) }),
  ...Object.fromEntries(
    ["png", "jpeg", "aseprite", "canvas", "element", "video", "bitmap", "pixels"].map((it) => [it, imageFrom(it)]),
  ),
  updatedFromPixels: updatedFrom("otherPixels"),
  updatedFromCanvas: updatedFrom("canvas"),
  updatedFromVideo: updatedFrom("video"),
  updatedFromFrame: updatedFrom("frame"),
  asepriteSprite: spriteFrom("aseprite"),
  sheetSprite: spriteFrom("sheet"),
  async gridSprite(draw, { pixels }) {
    const image = await draw.loadImage(pixels);
    const sprite = draw.createSprite({ grid: { image, width: 4, height: 8 } });
    return { owns: [sprite, image], paint: () => draw.sprite(sprite, 8, 8) };
  },
  path(draw, _, n) {
    const path = new Path(`M1 1Q${20 + n / 1e4} 4 8 15Z`);
    return { paint: () => [draw.clipPath(path), draw.fillPath(path), draw.strokePath(path)] };
  },
  gradient(draw, _, n) {
    const stops = ["red", n, "blue", "gold", "lime"].map((color, i) => [i / 4, color]);
    const [linear, conic] = [linearGradient(0, 0, 16, 0, stops.slice(0, 2)), conicGradient(8, 8, n, stops)];
    return { paint: () => [linear, conic].map((color, i) => Object.assign(draw, { color }).fillRect(0, 8 * i, 16, 8)) };
  },
  async pattern(draw, { pixels }) {
    const image = await draw.loadImage(pixels);
    return { owns: [image], paint: () => Object.assign(draw, { color: pattern(image) }).fillCircle(8, 8, 7) };
  },
  async list(draw, { png }) {
    const image = await draw.loadImage(png);
    const inner = draw.record(() => draw.isolate({ opacity: 0.5 }, () => draw.text("L", 8, 0)));
    const list = draw.record(() => [draw.image(image, 0, 0), draw.replay(inner)]);
    return { owns: [image, inner, list], paint: () => Object.assign(draw, { id: 7, z: 1 }).replay(list) };
  },
  target: targetOf("rgba8"),
  floatTarget: targetOf("rgba32f"),
  async svg(draw, _, n) {
    const markup = `<svg width="16" height="16"><linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>
      <circle cx="8" cy="8" r="${6 + n / 1e4}" fill="url(#g)"/></svg>`;
    const { list } = await loadSvg(draw, new TextEncoder().encode(markup));
    return { owns: [list], paint: () => draw.replay(list) };
  },
  async mesh(draw, { pixels }) {
    const [mesh, image] = [draw.createMesh(SQUARE), await draw.loadImage(pixels)];
    return { owns: [mesh, image], paint: () => draw.mesh(mesh, { texture: image }) };
  },
  async model(draw, { glb }) {
    const model = await loadModel(draw, glb);
    return { owns: [model], paint: () => model.draw() };
  },
  async blocks(draw, { pixels }, n) {
    const image = await draw.loadImage(pixels);
    const square = geometry({ ...SQUARE, positions: SQUARE.positions.map((value) => value + n / 1e4) });
    function paint() {
      drawBlocks(draw, defaultShading, square, texture(image));
      drawBlocks(draw, defaultShading, cube, { translation: [4, 4, 9], scaling: 4, color: "white" });
    }
    return { owns: [image], paint };
  },
  async readyMadeEffect(draw) {
    const effect = await blur(draw, { sigma: 1 });
    return { owns: [effect], paint: () => draw.isolate({ effects: [effect] }, () => draw.fillRect(5, 5, 6, 6)) };
  },
  // Each of the rest links programs of its own.
  shader: shaderWith("texture(grain, vec2(0.5)) * level"),
  shaderThroughGlslang: shaderWith("texture(grain, vec2(0.5)) * level * 1"),
  async editedShader(draw) {
    const shader = await draw.createShader(shaderOf("color"));
    await shader.update(shaderOf("vec4(0.0, 1.0, 1.0, 1.0)"));
    return { owns: [shader], paint: () => Object.assign(draw, { shader }).fillCircle(8, 8, 6) };
  },
  async shape(draw) {
    const shape = await draw.createShape(DISC);
    return { owns: [shape], paint: () => Object.assign(draw, { id: 7 }).fillShape(shape, 0, 0, 16, 16, [8, 8, 6]) };
  },
  async effect(draw) {
    const effect = await draw.createEffect(shaderOf("color + level * color.a", "uniform vec4 level;"), {
      uniforms: { level: [1, 0, 0, 0] },
    });
    return { owns: [effect], paint: () => draw.isolate({ effects: [effect] }, () => draw.fillRect(5, 5, 6, 6)) };
  },
  async meshShader(draw) {
    const shader = await draw.createMeshShader({
      vertex: "void main() { gl_Position = projection * vec4(position, 1.0); }",
      fragment: "uniform vec4 level; out vec4 result; void main() { result = level; }",
    });
    const mesh = draw.createMesh(SQUARE);
    return { owns: [shader, mesh], paint: () => draw.mesh(mesh, { shader, uniforms: { level: [1, 0, 1, 1] } }) };
  },
  async shadertoy(draw, { png, other }) {
    const reading = (sum) => `void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = ${sum}; }`;
    const code = reading("0.5 * (texture(iChannel0, uv) + texture(iChannel1, uv)) + texture(iChannel2, uv)");
    const first = { code, channels: [png, other, "keyboard"] };
    const image = { code: reading("texture(iChannel0, uv)"), channels: ["A"] };
    const toy = await createShadertoy(draw, device.minimal ? { image: first } : { A: first, image });
    return { owns: [toy], refill: () => toy.render(8, 8, { time: 0 }), paint: () => toy.paint(2, 2) };
  },
};

/** Draws each thing in a cell of its own, in rows of `columns`. */
export function paintAll(draw, things, columns) {
  for (const [i, thing] of things.entries()) {
    draw.push({ viewport: { x: CELL * (i % columns), y: CELL * Math.floor(i / columns), width: CELL, height: CELL } });
    thing.paint();
    draw.pop();
  }
}

export function destroyAll(things) {
  for (const { owns = [] } of things) for (const resource of owns) resource.destroy();
}
