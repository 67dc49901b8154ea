// Images and sprites.
import { frameOf, perRow, pixelsOf, times } from "./kit.js";

const loading = (load) => (job) => async () => (await load(job.draw, job)).destroy();
const loadImage = loading((draw, { bytes }) => draw.loadImage(bytes));
const loadAll = (draw, n, source) => Promise.all(times(n, () => draw.loadImage(source)));

const loadImages =
  ({ draw, n, bytes }) =>
  async () => {
    for (const image of await loadAll(draw, n, bytes)) image.destroy();
  };

/** Loads the input after the browser has written it in another format. */
const loadAs = (type) => async (job) => {
  const bitmap = await createImageBitmap(new Blob([job.bytes]));
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext("2d", { willReadFrequently: true }).drawImage(bitmap, 0, 0);
  return loadImage({ ...job, bytes: await canvas.convertToBlob({ type }) });
};

const perRowWithImage = (prepare) => perRow(async (draw) => prepare(draw, await draw.loadImage(pixelsOf(512 * 512))));

export default {
  loadImage,
  loadGif: loadImage,
  loadJpeg: loadAs("image/jpeg"),
  loadWebp: loadAs("image/webp"),
  loadImages,
  loadAvifs: loadImages,
  newImages:
    ({ draw, n, numbers }) =>
    async () => {
      const images = await loadAll(draw, n, pixelsOf(256));
      draw.frame(() => times(n, (i) => draw.image(images[i], numbers[3 * i], numbers[3 * i + 1])));
      for (const image of images) image.destroy();
    },
  newPicture({ draw, n }) {
    const pixels = pixelsOf(n);
    return async () => {
      const image = await draw.loadImage(pixels);
      draw.frame(() => draw.image(image, 0, 0, 0.3 * image.width, 0.3 * image.height));
      image.destroy();
    };
  },
  async update(job) {
    const pixels = pixelsOf(job.n);
    const image = await job.draw.loadImage(pixels);
    return frameOf((draw) => {
      image.update(pixels);
      draw.image(image, 0, 0);
    })(job);
  },
  updateMany: perRow(async (draw, { n }) => {
    const pixels = pixelsOf(256);
    const images = await loadAll(draw, n, pixels);
    return (x, y, _, i) => {
      images[i].update(pixels);
      draw.image(images[i], x, y);
    };
  }),
  regions: perRowWithImage((draw, image) => (x, y, _, i) => draw.image(image.region(i % 500, i >> 9, 8, 8), x, y)),
  sprite: perRowWithImage((draw, image) => (x, y, size) => draw.sprite(image, x, y, size, size / 200)),
  async sprites(job) {
    const image = await job.draw.loadImage(pixelsOf(256));
    return frameOf((draw) => draw.sprites(image, job.numbers, 3))(job);
  },
  nineSlices: perRowWithImage((draw, image) => (x, y, size) => draw.nineSlice(image, 4, x, y, 9 * size, 3 * size)),
  patterns: perRowWithImage((draw, image) => (x, y, size) => {
    draw.color = image;
    draw.fillCircle(x, y, size);
  }),
  animations: perRow(async (draw, { n }) => {
    const fox = await draw.demoSprite();
    const foxes = times(n, () => fox.clone());
    return (x, y, size, i) => {
      foxes[i].update(size / 100);
      draw.sprite(foxes[i], x, y);
    };
  }),
  async tiledSlice(job) {
    const image = await job.draw.loadImage(pixelsOf(36));
    return frameOf((draw) => draw.nineSlice(image, 1, 0, 0, 800, job.n / 50, true))(job);
  },
  loadAseprite: loading((draw, { bytes }) => draw.loadSprite(bytes)),
  loadSheet: loading((draw, { bytes }) => draw.loadSprite(bytes, { image: pixelsOf(64 * 64) })),
  async grid({ draw, n }) {
    const image = await draw.loadImage(pixelsOf(16 * n));
    return () => draw.createSprite({ grid: { image, width: 4, height: 4 } }).destroy();
  },
};
