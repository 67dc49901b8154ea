// The pictures that the image scenes draw.
import { channels, randomColor, seeded } from "../stage.js";

/** A shaded disc with a stripe, on a clear ground. Each seed has its own colours. */
export function paintBadge(size, seed) {
  const random = seeded(seed);
  const [body, stripe] = [channels(randomColor(random)), channels(randomColor(random))];
  const image = new ImageData(size, size);
  for (let i = 0; i < size * size; i++) {
    const [x, y] = [(i % size) + 0.5 - size / 2, Math.floor(i / size) + 0.5 - size / 2];
    const color = (Math.abs(x) < size / 8 ? stripe : body).map((value) => value * (0.75 - y / size / 2));
    image.data.set([...color, 255 * (size / 2 - 0.5 - Math.hypot(x, y))], 4 * i);
  }
  return image;
}

export const pixiTexture = (PIXI, resource, scaleMode = "linear") =>
  new PIXI.Texture({ source: new PIXI.ImageSource({ resource, scaleMode }) });
