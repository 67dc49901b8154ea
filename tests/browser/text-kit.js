// What the tests of text share, in the page.
import { render, scoped } from "./kit.js";

const FONTS = "/node_modules/@fontsource";
export const MONTSERRAT = `${FONTS}-variable/montserrat/files/montserrat-latin-wght-normal.woff2`;
export const ARABIC = `${FONTS}/noto-sans-arabic/files/noto-sans-arabic-arabic-400-normal.woff2`;
export const LATO = `${FONTS}/lato/files/lato-latin-400-normal.woff2`;

/** A frame of one call, such as `shot(draw, { fontSize: 30 }, "text", "Hi", 0, 0)`. */
export const shot = (draw, settings, call, ...parameters) =>
  render(draw, () => scoped(draw, settings, () => draw[call](...parameters)));

export function measured(draw, settings, text, options) {
  draw.push(settings);
  const measure = draw.measureText(text, options);
  draw.pop();
  return measure;
}

/** The left, top, right and bottom of the pixels that `wanted(r, g, b, a)` takes. */
export function inkBox({ data, width }, wanted = (_r, _g, _b, alpha) => alpha > 40) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let i = 0; i < data.length; i += 4) {
    if (!wanted(data[i], data[i + 1], data[i + 2], data[i + 3])) continue;
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
    box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x + 1), Math.max(box[3], y + 1));
  }
  return box;
}

/** What Canvas2D makes of `body`, drawn four times as large so that nothing is hinted, and then averaged. */
export function reference(width, height, body) {
  const context = new OffscreenCanvas(4 * width, 4 * height).getContext("2d", { willReadFrequently: true });
  context.textRendering = "geometricPrecision";
  context.scale(4, 4);
  body(context);
  const large = context.getImageData(0, 0, 4 * width, 4 * height).data;
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++) {
    const sums = [0, 0, 0, 0];
    for (let k = 0; k < 16; k++) {
      const at = 4 * ((4 * Math.floor(i / width) + (k >> 2)) * 4 * width + 4 * (i % width) + (k & 3));
      for (let c = 0; c < 4; c++) sums[c] += c < 3 ? large[at + c] * large[at + 3] : large[at + 3];
    }
    image.data.set([...sums.slice(0, 3).map((sum) => sum / sums[3]), sums[3] / 16], 4 * i);
  }
  return image;
}

/** Two pictures of text must differ by no more than this share of the second's ink. */
export function expectSameInk(image, expected, share, what) {
  let [gap, total] = [0, 0];
  for (let i = 3; i < image.data.length; i += 4) {
    gap += Math.abs(image.data[i] - expected.data[i]);
    total += expected.data[i];
  }
  if (!(total > 0 && gap <= share * total))
    throw new Error(`${what}: ${gap / total} of the ink differs (limit ${share})`);
}
