import { centredCamera, HEIGHT, seeded, WIDTH, zoomAt } from "../stage.js";
import * as type from "./type.js";

const [COLUMNS, ROWS] = [40, 50];
const SIZE = 14;
const MOST_ZOOM = 1.25;
const LONGEST = 4;
// Consecutive in Unicode, so that a character's code finds its glyph.
const CHARACTERS = "./0123456789";

export default {
  title: "2,000 changing 14 px labels, zooming",
  // The renderers differ in kerning, in gamma and in whether baselines snap to pixels.
  blockSize: 16,
  async load() {
    const camera = centredCamera();
    // The grid fills the canvas at the least zoom.
    const labels = Array.from({ length: COLUMNS * ROWS }, (_, index) => ({
      x: ((index % COLUMNS) * WIDTH) / COLUMNS,
      y: ((Math.floor(index / COLUMNS) + 0.85) * HEIGHT) / ROWS,
      text: "",
    }));
    function advance(time) {
      const random = seeded(1 + Math.floor(time * 1e6));
      camera.zoom = zoomAt(time, 1, MOST_ZOOM);
      for (const label of labels) label.text = random(0, 99.9).toFixed(1);
    }
    return { labels, camera, advance, fontBytes: await type.loadInter() };
  },
  versions: {
    async isoline({ draw }, { labels, fontBytes }) {
      await type.useInter(draw, fontBytes, SIZE);
      return () => {
        for (const { text, x, y } of labels) draw.text(text, x, y);
      };
    },
    // Text would draw and upload a texture for each change. BitmapText's atlas has enough pixels for the most zoom,
    // and its glyphs are antialiased already, so MSAA would only cost time.
    "pixi/no-msaa"({ PIXI, world }, { labels }) {
      const { style, baseline } = type.installBitmapFont(PIXI, SIZE, CHARACTERS, MOST_ZOOM);
      const objects = labels.map(({ x, y }) => world.addChild(new PIXI.BitmapText({ style, x, y: y - baseline })));
      return () => {
        for (let i = 0; i < labels.length; i++) objects[i].text = labels[i].text;
      };
    },
    // One drawGlyphs call for all labels, laid out here from cached advances, beats a drawText for each. Neither
    // kerns, which favours CanvasKit.
    canvaskit({ CK, skia, makePaint }, { labels, fontBytes }) {
      const font = type.makeSkiaFont(CK, fontBytes, SIZE);
      const paint = makePaint(type.TEXT_COLOR);
      const glyphIds = font.getGlyphIDs(CHARACTERS);
      const advances = font.getGlyphWidths(glyphIds);
      const firstCode = CHARACTERS.charCodeAt(0);
      const glyphMemory = CK.MallocGlyphIDs(LONGEST * labels.length);
      const placeMemory = CK.Malloc(Float32Array, 2 * LONGEST * labels.length);
      return () => {
        const [glyphs, places] = [glyphMemory.toTypedArray(), placeMemory.toTypedArray()];
        let count = 0;
        for (const { text, x, y } of labels) {
          for (let i = 0, pen = x; i < text.length; i++, count++) {
            const character = text.charCodeAt(i) - firstCode;
            glyphs[count] = glyphIds[character];
            places[2 * count] = pen;
            places[2 * count + 1] = y;
            pen += advances[character];
          }
        }
        skia.drawGlyphs(glyphMemory.subarray(0, count), placeMemory.subarray(0, 2 * count), 0, 0, font, paint);
      };
    },
    ...type.canvas2dVersions(SIZE, (context, { labels }) => {
      for (const { text, x, y } of labels) context.fillText(text, x, y);
    }),
  },
};
