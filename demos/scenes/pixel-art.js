// Small pictures for the sprite demos, so that they need no files.

/** An image of this size. `colorAt(x, y)` gives 0xRRGGBB, or nothing for a clear pixel. */
export function paintImage(draw, width, height, colorAt) {
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let i = 0; i < width * height; i++) {
    const rgb = colorAt(i % width, Math.floor(i / width));
    if (rgb !== undefined) pixels.setUint32(4 * i, rgb * 256 + 255);
  }
  return draw.loadImage(image, { sampling: "pixel" });
}

/** The same, with a line of `outline` round what is painted. */
export function paintOutlined(draw, width, height, outline, colorAt) {
  const isInk = (x, y) => colorAt(x, y) !== undefined;
  const nearInk = (x, y) => isInk(x - 1, y) || isInk(x + 1, y) || isInk(x, y - 1) || isInk(x, y + 1);
  return paintImage(draw, width, height, (x, y) => colorAt(x, y) ?? (nearInk(x, y) ? outline : undefined));
}

/** An outlined image from rows of letters, which `colors` explains. */
export function paintRows(draw, text, colors) {
  const rows = text.trim().split(/\s+/);
  return paintOutlined(draw, rows[0].length + 2, rows.length + 2, 0x3a2136, (x, y) => colors[rows[y - 1]?.[x - 1]]);
}
