import { centredCamera, cssColor, fetchFromPackage, HEIGHT, seeded, WIDTH, zoomAt } from "../stage.js";

const [COLUMNS, ROWS] = [40, 50];
const SIZE = 14;
const COLOR = 0xe6e6f0;
const MOST_ZOOM = 1.25;
const LONGEST = 4;
// Consecutive in Unicode, so that a character's code finds its glyph.
const CHARACTERS = "./0123456789";

async function addFontFace(fontBytes) {
  document.fonts.add(await new FontFace("Inter", fontBytes).load());
}

// "geometricPrecision" places glyphs exactly, as the others do. "optimizeSpeed" may snap them, and can be faster.
const canvas2d =
  (textRendering) =>
  async ({ context }, { labels, fontBytes }) => {
    await addFontFace(fontBytes);
    context.font = `${SIZE}px Inter`;
    context.textRendering = textRendering;
    const color = cssColor(COLOR);
    return () => {
      context.fillStyle = color;
      for (const { text, x, y } of labels) context.fillText(text, x, y);
    };
  };

export default {
  title: "2,000 changing 14 px labels, zooming",
  // The renderers differ in kerning, in gamma and in whether baselines snap to pixels.
  blockSize: 16,
  async load() {
    const font = await fetchFromPackage("@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf");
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
    return { labels, camera, advance, fontBytes: await font.arrayBuffer() };
  },
  versions: {
    async isoline({ draw }, { labels, fontBytes }) {
      draw.font = await draw.loadFont(fontBytes);
      draw.fontSize = SIZE;
      draw.textBaseline = "alphabetic";
      draw.color = COLOR;
      return () => {
        for (const { text, x, y } of labels) draw.text(text, x, y);
      };
    },
    // Text would draw and upload a texture for each change. BitmapText's atlas has enough pixels for the most zoom,
    // and its glyphs are antialiased already, so MSAA would only cost time.
    async "pixi/no-msaa"({ PIXI, world }, { labels, fontBytes }) {
      await addFontFace(fontBytes);
      const resolution = MOST_ZOOM;
      const style = { fontFamily: "Inter", fontSize: SIZE, fill: COLOR };
      PIXI.BitmapFont.install({ name: "labels", style, chars: CHARACTERS, resolution });
      const { ascent } = PIXI.CanvasTextMetrics.measureFont(`${SIZE}px Inter`);
      const shared = new PIXI.TextStyle({ fontFamily: "labels", fontSize: SIZE, fill: 0xffffff });
      const objects = labels.map(({ x, y }) =>
        world.addChild(new PIXI.BitmapText({ style: shared, x, y: y - ascent + 1 })),
      );
      return () => {
        for (let i = 0; i < labels.length; i++) objects[i].text = labels[i].text;
      };
    },
    // One drawGlyphs call for all labels, laid out here from cached advances, beats a drawText for each. Neither
    // kerns, which favours CanvasKit.
    canvaskit({ CK, skia, makePaint }, { labels, fontBytes }) {
      const font = new CK.Font(CK.Typeface.MakeTypefaceFromData(fontBytes), SIZE);
      font.setSubpixel(true);
      font.setLinearMetrics(true);
      font.setHinting(CK.FontHinting.None);
      const paint = makePaint(COLOR);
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
    canvas2d: canvas2d("geometricPrecision"),
    "canvas2d/snapped": canvas2d("optimizeSpeed"),
    "canvas2d/cpu": canvas2d("geometricPrecision"),
  },
};
