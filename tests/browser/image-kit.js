// For the tests of images, in the page: small pictures, and files passed in from Node.

export const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
export const CLEAR = [0, 0, 0, 0];

/** ImageData with one colour, or with what `colorAt(x, y)` gives. */
export function paint(width, height, colorAt) {
  const image = new ImageData(width, height);
  for (let i = 0; i < width * height; i++)
    image.data.set(typeof colorAt === "function" ? colorAt(i % width, Math.floor(i / width)) : colorAt, 4 * i);
  return image;
}

/** Red and green above, blue and white below, in a square of this size. */
export const quartersOf = (size) => (x, y) => [RED, GREEN, BLUE, WHITE][(x >= size / 2) + 2 * (y >= size / 2)];

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

export function encode(image, type = "image/png") {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas.convertToBlob({ type });
}

export function crop(image, width, height) {
  return paint(width, height, (x, y) => image.data.subarray(4 * (y * image.width + x), 4 * (y * image.width + x + 1)));
}

/** Takes the codes of the errors that have been reported. */
export async function takeErrors(draw) {
  await null;
  return draw.errors.splice(0).map(({ code }) => code);
}

/** Resolves to a Draw from `setup`, and a function that gives the bytes of the RGBA8 textures that it has. */
export async function watchTextures(setup) {
  const { prototype } = WebGL2RenderingContext;
  const storage = prototype.texStorage2D;
  const sizes = new Map();
  // A Draw binds the methods that it finds as it starts.
  prototype.texStorage2D = function (target, levels, format, width, height) {
    if (format === this.RGBA8) sizes.set(this.getParameter(this.TEXTURE_BINDING_2D), 4 * width * height);
    storage.call(this, target, levels, format, width, height);
  };
  const draw = await setup(8, 8);
  prototype.texStorage2D = storage;
  const gl = draw.canvas.getContext("webgl2");
  return [draw, () => [...sizes].reduce((sum, [texture, bytes]) => sum + (gl.isTexture(texture) ? bytes : 0), 0)];
}
