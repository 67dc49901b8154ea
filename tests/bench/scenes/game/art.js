// Paints the game's pictures: one sheet of pixel art, and soft lights. A cell is { x, y, width, height } in a sheet.
import { channels, seeded } from "../../stage.js";

export const TILE = 16;
export const LIGHT_SIZE = 64;
export const [FIRE, MAGIC, LANTERN] = [0, 1, 2];
const LIGHT_COLORS = [0xffa850, 0x38b0c8, 0xffe8c0];
// From deep water to forest floor.
const GROUNDS = [0x2a5d9c, 0x3f8fc0, 0xdcc488, 0x6cac54, 0x4c9048];
export const [SHORE, GRASS, FOREST] = [2, 3, 4];

const shade = (rgb, factor, alpha = 255) => [...channels(rgb).map((value) => value * factor), alpha];
const SHADOW = [10, 20, 30, 90];
const inOval = (x, y, centreX, centreY, radiusX, radiusY) =>
  Math.hypot((x - centreX) / radiusX, (y - centreY) / radiusY) < 1;

/** An oval lit from the upper left in a few steps, with a dark rim. */
function blob(x, y, centreX, centreY, radiusX, radiusY, rgb, grain = 0) {
  if (!inOval(x, y, centreX, centreY, radiusX, radiusY)) return undefined;
  if (!inOval(x, y, centreX, centreY, radiusX - 1, radiusY - 1)) return shade(rgb, 0.5);
  return shade(rgb, 1 - 0.14 * Math.round((x - centreX) / radiusX + (1.5 * (y - centreY)) / radiusY + grain));
}

const tree = (rgb, random) => (x, y) =>
  blob(x, y, 16, 10, 9, 9, rgb, random(-0.6, 0.6)) ??
  blob(x, y, 16, 19, 15, 11, rgb, random(-0.6, 0.6)) ??
  (Math.abs(x - 16) < 3 && y > 20 && y < 37
    ? shade(0x7a5236, x < 16 ? 1 : 0.75)
    : inOval(x, y, 16, 36, 11, 4) && SHADOW);

function house(x, y) {
  if (y < 22) return Math.abs(x - 24) < 16 + y / 2.7 && shade(0xb8503c, Math.floor(y) % 4 === 3 ? 0.7 : 1.1 - y / 80);
  if (Math.abs(x - 24) > 21) return undefined;
  if (y > 41) return SHADOW;
  if (Math.abs(x - 24) < 4 && y > 28) return shade(0x6a4428, 1);
  if (Math.abs(Math.abs(x - 24) - 13) < 3 && Math.abs(y - 31) < 3) return shade(0xffe890, 1);
  return shade(0xe0d0b0, y < 24 || Math.abs(x - 24) > 19 ? 0.6 : 1);
}

const slime = (rgb, squash) => (x, y) =>
  Math.abs(Math.abs(x - 8) - 2.5) < 0.6 && Math.abs(y - 9 - squash / 2) < 1.1
    ? shade(0x182028, 1)
    : (blob(x, y, 8, 9 + squash / 2, 6 + squash / 2, 6 - squash / 2, rgb) ?? (inOval(x, y, 8, 14, 7, 2) && SHADOW));

const walker = (rgb, stride) => (x, y) =>
  blob(x, y, 8, 3, 6, 3, rgb) ??
  (Math.abs(Math.abs(x - 8) - 1.5) < 0.6 && Math.floor(y) === 7 ? shade(0x182028, 1) : undefined) ??
  blob(x, y, 8, 7, 4.5, 4, 0xf4c8a0) ??
  blob(x, y, 8, 14, 5, 5, rgb) ??
  (Math.abs(Math.abs(x - 8) - 2) < 1 && y > 16 && y < 21 + (x < 8 ? stride : -stride)
    ? shade(0x403040, 1)
    : inOval(x, y, 8, 21, 6, 2) && SHADOW);

const torch = (flicker) => (x, y) =>
  inOval(x, y, 4 + flicker / 2, 5, 2.5, 4 + flicker / 2)
    ? shade(inOval(x, y, 4, 6, 1.5, 2) ? 0xfff4b0 : 0xff9030, 1)
    : Math.abs(x - 4) < 1 && y > 8 && shade(0x7a5236, 1);

const potion = (rgb) => (x, y) =>
  blob(x, y, 8, 10, 6, 6, rgb) ?? (Math.abs(x - 8) < 2 && y > 1 && y < 6 && shade(0xd8c8a8, y < 3 ? 0.6 : 1));

/** Blends the levels of ground at a tile's four corners. */
const ground = (corners, random) => (x, y) => {
  const [u, v] = [x / TILE, y / TILE];
  const level = (corners[0] * (1 - u) + corners[1] * u) * (1 - v) + (corners[2] * (1 - u) + corners[3] * u) * v;
  const speckle = level > 1.5 && random() < 0.07 ? random(0.85, 1.15) : 1;
  return shade(GROUNDS[Math.round(level + random(-0.08, 0.08))], speckle);
};

export class Art {
  sheet = new ImageData(512, 512);
  #random = seeded(9);
  #tiles = new Map();
  #shelf = { x: 0, y: 0, height: 0 };

  constructor() {
    const random = this.#random;
    const steps = [0, 1, 0, -1];
    this.house = this.paint(48, 44, house);
    this.trees = [0x3c8c48, 0x2c7858, 0x88a038].map((rgb) => this.paint(32, 40, tree(rgb, random)));
    this.rock = this.paint(16, 12, (x, y) => blob(x, y, 8, 6, 7, 5, 0x98a0b0, random(-0.4, 0.4)));
    this.bush = this.paint(16, 12, (x, y) => blob(x, y, 8, 6, 7, 6, 0x50a050, random(-1, 1)));
    this.slimes = [0x58e0d0, 0xe878c8].map((rgb) => steps.map((step) => this.paint(16, 16, slime(rgb, 2 * step))));
    this.walkers = [0xe04848, 0x5878e0, 0xe0b040].map((rgb) =>
      steps.map((step) => this.paint(16, 24, walker(rgb, step))),
    );
    this.torches = steps.map((step) => this.paint(8, 20, torch(step)));
    this.potions = [0xe04848, 0x5878e0, 0x58d070, 0xe0b040, 0xc070e0].map((rgb) => this.paint(16, 16, potion(rgb)));
    this.spark = this.paint(5, 5, (x, y) => shade(0xd8ff80, 1, 255 * (1 - Math.hypot(x - 2.5, y - 2.5) / 2.6) ** 2));
  }

  /** Adds a cell. `colorAt` gets the centre of each pixel, and gives its four bytes or nothing. */
  paint(width, height, colorAt) {
    if (this.#shelf.x + width > this.sheet.width)
      this.#shelf = { x: 0, y: this.#shelf.y + this.#shelf.height, height: 0 };
    const cell = { x: this.#shelf.x, y: this.#shelf.y, width, height };
    this.#shelf.x += width;
    this.#shelf.height = Math.max(this.#shelf.height, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++)
        this.sheet.data.set(colorAt(x + 0.5, y + 0.5) || [], 4 * ((cell.y + y) * this.sheet.width + cell.x + x));
    }
    return cell;
  }

  tile(corners, variant) {
    const key = `${corners} ${variant}`;
    if (!this.#tiles.has(key)) this.#tiles.set(key, this.paint(TILE, TILE, ground(corners, this.#random)));
    return this.#tiles.get(key);
  }

  minimap(size, levelAt) {
    return this.paint(size, size, (x, y) => shade(GROUNDS[levelAt(x / size, y / size)], 0.8));
  }
}

/** A light of each colour, side by side. */
export function paintLights() {
  const image = new ImageData(LIGHT_SIZE * LIGHT_COLORS.length, LIGHT_SIZE);
  for (let i = 0; i < image.width * image.height; i++) {
    const [x, y, radius] = [i % image.width, Math.floor(i / image.width), LIGHT_SIZE / 2];
    const distance = Math.min(1, Math.hypot((x % LIGHT_SIZE) + 0.5 - radius, y + 0.5 - radius) / (radius - 1));
    image.data.set(shade(LIGHT_COLORS[Math.floor(x / LIGHT_SIZE)], (1 - distance ** 2) ** 3), 4 * i);
  }
  return image;
}
