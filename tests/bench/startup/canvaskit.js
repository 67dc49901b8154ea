import CanvasKitInit from "canvaskit-wasm/bin/canvaskit.js";
import { BACKGROUND, channels, HEIGHT, WIDTH } from "../stage.js";
import { BOXES, DISCS, FONT_URL, LABELS, RULE } from "./card.js";

// The smaller of its two builds, which compiles while it arrives. It has no system fonts, so one arrives meanwhile.
export async function drawFirstFrame(canvas) {
  const [CK, fontBytes] = await Promise.all([
    CanvasKitInit({ locateFile: (file) => `/node_modules/canvaskit-wasm/bin/${file}` }),
    fetch(FONT_URL).then((response) => response.arrayBuffer()),
  ]);
  const context = CK.MakeWebGLContext(CK.GetWebGLContext(canvas, { antialias: 0 }));
  const surface = CK.MakeOnScreenGLSurface(context, WIDTH, HEIGHT, CK.ColorSpace.SRGB);
  const skia = surface.getCanvas();
  const paint = new CK.Paint();
  paint.setAntiAlias(true);
  function paintOf(color) {
    paint.setColor(CK.Color(...channels(color)));
    return paint;
  }

  skia.clear(CK.Color(...channels(BACKGROUND)));
  for (const { x, y, width, height, radius, color } of BOXES)
    skia.drawRRect(CK.RRectXY(CK.XYWHRect(x, y, width, height), radius, radius), paintOf(color));
  for (const { x, y, radius, color } of DISCS) skia.drawCircle(x, y, radius, paintOf(color));
  paint.setStrokeWidth(RULE.width);
  skia.drawLine(RULE.x0, RULE.y0, RULE.x1, RULE.y1, paintOf(RULE.color));
  const font = new CK.Font(CK.Typeface.MakeTypefaceFromData(fontBytes));
  font.setSubpixel(true);
  font.setLinearMetrics(true);
  font.setHinting(CK.FontHinting.None);
  for (const { text, x, y, size, color } of LABELS) {
    font.setSize(size);
    skia.drawText(text, x, y, paintOf(color), font);
  }
  surface.flush();
}
