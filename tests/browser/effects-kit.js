// What the tests of effects share in the page: a Draw that lasts, since programs are slow to compile, and reference
// computations on arrays of premultiplied numbers.
import { near, setupLasting } from "./kit.js";

export * from "/dist/effects.js";

const lasting = new Map();

/** Runs `body(draw)` on the Draw with these options, 96 units square. It must empty `draw.errors`. */
export async function withDraw(options, body) {
  const key = JSON.stringify(options);
  if (!lasting.has(key)) lasting.set(key, await setupLasting(96, 96, options));
  const draw = lasting.get(key);
  draw.countRatio();
  try {
    await body(draw);
    await null;
    if (draw.errors.length) throw draw.errors[0];
  } finally {
    draw.postEffects = [];
    draw.errors.length = 0;
  }
}

/** The frame that `body` draws at this time. */
export function frameAt(draw, time, body) {
  draw.frame(body, { time });
  return draw.readPixels();
}

export function box(draw, color, x, y, width, height) {
  draw.color = color;
  draw.fillRect(x, y, width, height);
}

/** The frame that holds only `body`, under these effects. */
export const under = (draw, effects, body, time = 0) => frameAt(draw, time, () => draw.isolate({ effects }, body));

/** The normal distribution's integral up to `x`, by Simpson's rule. */
export function normal(x) {
  const end = Math.max(-6, Math.min(x, 6));
  let sum = 0;
  for (let i = 0; i <= 32; i++) sum += (i % 32 ? 2 + 2 * (i % 2) : 1) * Math.exp(-0.5 * ((end * i) / 32) ** 2);
  return 0.5 + (sum * end) / 96 / Math.sqrt(2 * Math.PI);
}

/** From 0 to 1: a box under a Gaussian blur, at a point. */
export const blurredBox =
  ([left, top, width, height], sigmaX, sigmaY = sigmaX) =>
  (x, y) =>
    (normal((x - left) / sigmaX) - normal((x - left - width) / sigmaX)) *
    (normal((y - top) / sigmaY) - normal((y - top - height) / sigmaY));

export const within =
  ([left, top, width, height]) =>
  (x, y) =>
    x >= left && x < left + width && y >= top && y < top + height;

/** Premultiplied, from 0 to 1, of the pixel that holds a point. */
export function colorAt({ data, width, height }, x, y) {
  if (x < 0 || y < 0 || x >= width || y >= height) return [0, 0, 0, 0];
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [0, 1, 2, 3].map((i) => (data[at + i] / 255) * (i < 3 ? data[at + 3] / 255 : 1));
}

/** Every pixel must be `expected(x, y)` at its centre, premultiplied and from 0 to 1, unless that gives nothing. */
export function expectPicture(image, expected, tolerance, what) {
  let checked = 0;
  for (let y = 0.5; y < image.height; y++) {
    for (let x = 0.5; x < image.width; x++) {
      const wanted = expected(x, y);
      if (!wanted) continue;
      checked++;
      const got = colorAt(image, x, y);
      if (wanted.some((value, i) => !(Math.abs(value - got[i]) * 255 <= tolerance)))
        near(...[got, wanted].map((color) => color.map((value) => 255 * value)), tolerance, `${what} at ${x}, ${y}`);
    }
  }
  if (checked < 100) throw new Error(`${what}: only ${checked} pixels were checked`);
}

export const times = (color, factor) => color.map((value) => value * factor);
export const over = (top, bottom) => top.map((value, i) => value + bottom[i] * (1 - top[3]));
export const CLEAR = [0, 0, 0, 0];
export const WHITE = [1, 1, 1, 1];
export const RED = [1, 0, 0, 1];
export const BLUE = [0, 0, 1, 1];
