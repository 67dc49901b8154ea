// Compares two renderers' pictures of the same frame.
import { HEIGHT, WIDTH } from "./stage.js";

// Averaging over blocks forgives each renderer its own antialiasing, but not a missing or misplaced draw.
const DEFAULT_BLOCK_SIZE = 4;
const MOST_LEVELS_OFF = 24;

async function decode(url) {
  const context = new OffscreenCanvas(WIDTH, HEIGHT).getContext("2d", { willReadFrequently: true });
  context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0);
  return context.getImageData(0, 0, WIDTH, HEIGHT).data;
}

function blockDiffers(a, b, left, top, size) {
  for (let channel = 0; channel < 4; channel++) {
    let sum = 0;
    for (let y = top; y < top + size; y++) {
      for (let x = left; x < left + size; x++) {
        const at = 4 * (y * WIDTH + x) + channel;
        sum += a[at] - b[at];
      }
    }
    if (Math.abs(sum) > MOST_LEVELS_OFF * size ** 2) return true;
  }
  return false;
}

/** The share of blocks, from 0 to 1, in which the images at two URLs differ. */
export async function difference(firstUrl, secondUrl, size = DEFAULT_BLOCK_SIZE) {
  const [a, b] = await Promise.all([decode(firstUrl), decode(secondUrl)]);
  let count = 0;
  for (let top = 0; top < HEIGHT; top += size) {
    for (let left = 0; left < WIDTH; left += size) count += blockDiffers(a, b, left, top, size);
  }
  return (count * size ** 2) / (WIDTH * HEIGHT);
}
