// In the browser: gives samples the names that they use without declaring them, and runs them.
import { createDraw } from "isoline";

const PLAIN = {
  ...{ x: 20, y: 30, w: 60, h: 40, r: 15, rx: 20, ry: 10, x0: 5, y0: 5, x1: 50, y1: 9, x2: 30, y2: 60 },
  ...{ radius: 4, from: 0, to: 2, headSize: 8, time: 1, delta: 0.02 },
  closed: true,
  points: [0, 0, 40, 10, 30, 50],
  sixteenNumbers: Array(16).fill(0.5),
  stops: [0, 1].map((offset) => [offset, "teal"]),
  speech: "Once upon a time",
  value: "Some text",
  pointer: { x: 30, y: 35 },
  player: { name: "<b>" },
  keys: { right: true },
  bar: {},
  signal: new AbortController().signal,
  enemies: new Set(),
  buildings: [0, 20],
  drawBuilding: (x) => draw.fillRect(x, 0, 10, 30),
  body: () => draw.fillCircle(20, 20, 10),
};

const add = (html) => {
  document.body.insertAdjacentHTML("beforeend", html);
  return document.body.lastElementChild;
};

function video() {
  const source = add("<canvas></canvas>");
  const element = Object.assign(add("<video></video>"), { muted: true, srcObject: source.captureStream() });
  source.getContext("2d").fillRect(0, 0, 9, 9);
  return element.play().then(() => element);
}

const image = () => draw.loadImage(new ImageData(64, 64));
const MADE = {
  ...Object.fromEntries(Object.entries(PLAIN).map(([name, value]) => [name, () => value])),
  image,
  sheet: () => draw.loadImage(new ImageData(128, 128)),
  open: image,
  shut: image,
  video,
  canvas: () => document.querySelector("canvas"),
  path: async () => new (await import("isoline")).Path("M0 0H50V50Z"),
  box: async () => draw.createMesh((await import("isoline/3d")).cube),
  fox: () => draw.demoSprite(),
  enemy: async () => ({ sprite: await draw.demoSprite() }),
  inter: () => draw.loadFont("/node_modules/@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf"),
  element: () =>
    add(`<iso-shader><script type="glsl">uniform vec4 tint; uniform sampler2D photo;
      vec4 shader(vec4 color, ShaderParams params) { return tint * texture(photo, params.screen_uv); }
    </script></iso-shader>`),
};

const declared = new Set();
const loops = [];
const frames = async (count) => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

/** A sample's own names stay for the later samples of its page. */
function keep(values) {
  for (const [name, value] of Object.entries(values)) {
    // Some, such as `closed`, are read-only members of the window.
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
    declared.add(name);
  }
}

async function makeDraw() {
  const draw = await createDraw(add("<canvas></canvas>"), { depth: true });
  const loop = draw.loop.bind(draw);
  draw.loop = (body) => loops[loops.push(loop(body)) - 1];
  return draw;
}

async function playScene(createScene) {
  const paint = await createScene(draw);
  draw.loop((clock) => paint({ ...clock, pointer: null }));
}

/** `words` are all those of the sample's code. */
export async function runScript({ url, words, needsDraw }) {
  if (needsDraw) globalThis.draw ??= await makeDraw();
  if (words.includes("iso-shader")) await import("isoline/element");
  for (const word of words)
    if (
      Object.hasOwn(MADE, word) &&
      !declared.has(word) &&
      (needsDraw || ["canvas", "element", "video"].includes(word))
    )
      keep({ [word]: await MADE[word]() });
  globalThis.keepNames = keep;
  const members = Object.keys(globalThis.draw ?? {});
  try {
    const module = await import(url);
    if (module.default && needsDraw) await playScene(module.default);
    await frames(3);
    await globalThis.draw?.ready();
  } finally {
    for (const stop of loops.splice(0)) stop();
  }
  const misspelt = Object.keys(globalThis.draw ?? {}).filter((name) => !members.includes(name) && words.includes(name));
  if (misspelt.length) throw new Error(`A Draw has no ${misspelt}.`);
}

/** Declarations with no entry point get one. */
export async function compile(glsl) {
  globalThis.draw ??= await makeDraw();
  if (/\bsdf\s*\(/.test(glsl)) await draw.createShape(glsl);
  else if (/\bshader\s*\(/.test(glsl)) await draw.createShader(glsl);
  else await draw.createShader(`${glsl}\nvec4 shader(vec4 color, ShaderParams params) { return color; }`);
}

/** Waits until each element has drawn, and throws the error that one shows. */
export async function settleElements() {
  for (const element of document.querySelectorAll("iso-shader")) {
    await import("isoline/element");
    element.scrollIntoView();
    await element.ready();
    if (element.error) throw element.error;
  }
}
