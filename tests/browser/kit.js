// What a test's function has in the page: the built package, and ways to set up and to check pixels.
import { createDraw } from "/dist/isoline.js";
import * as kit from "./kit.js";

export * from "/dist/isoline.js";

const made = [];

/** A Draw on a new canvas of this CSS size. `draw.errors` collects what it reports; empty it to accept them. */
export async function setup(width = 200, height = 200, options = {}) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  document.body.append(canvas);
  const errors = [];
  const draw = await createDraw(canvas, { onError: (error) => errors.push(error), ...options });
  made.push(Object.assign(draw, { errors }));
  return draw;
}

export async function run(body, argument) {
  try {
    const result = await body(kit, argument);
    await null;
    const [unexpected] = made.flatMap((draw) => draw.errors);
    if (unexpected) throw unexpected;
    return result;
  } finally {
    for (const draw of made.splice(0)) {
      draw.destroy();
      // A page has few contexts, and the collector frees them late.
      draw.canvas.getContext("webgl2").getExtension("WEBGL_lose_context")?.loseContext();
      draw.canvas.remove();
    }
  }
}

/** Draws a frame and returns its ImageData. */
export function render(draw, body) {
  draw.frame(body);
  return draw.readPixels();
}

export const pixel = (image, x, y) => [
  ...image.data.subarray(4 * (y * image.width + x), 4 * (y * image.width + x + 1)),
];

export function check(condition, message) {
  if (!condition) throw new Error(message);
}

/** Numbers, or arrays of them, that must agree within `tolerance`. */
export function near(actual, expected, tolerance, what) {
  const wanted = [expected].flat();
  const got = [actual].flat();
  const agrees = wanted.every((value, i) => Math.abs(got[i] - value) <= tolerance);
  check(agrees, `${what}: got ${got}, expected ${wanted} ± ${tolerance}`);
}

/** Compares as many channels as `expected` has. */
export const expectPixel = (image, x, y, expected, tolerance = 2) =>
  near(pixel(image, x, y), expected, tolerance, `pixel ${x}, ${y}`);

/** The mean and the largest difference of two images, of 255, over their premultiplied channels. */
export function difference(a, b) {
  check(a.width === b.width && a.height === b.height, "the images differ in size");
  const premultiplied = (data, i) => (i % 4 === 3 ? data[i] : (data[i] * data[i | 3]) / 255);
  let sum = 0;
  let largest = 0;
  for (let i = 0; i < a.data.length; i++) {
    const gap = Math.abs(premultiplied(a.data, i) - premultiplied(b.data, i));
    sum += gap;
    largest = Math.max(largest, gap);
  }
  return { mean: sum / a.data.length, largest };
}

/** A seeded source of numbers: random() from 0 to 1, or random(low, high). */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d);
    return low + ((high - low) * ((mixed ^ (mixed >>> 13)) >>> 0)) / 2 ** 32;
  };
}
