import { CanvasTextMetrics, Container, Graphics, Text, WebGLRenderer } from "pixi.js";
import { BACKGROUND, HEIGHT, WIDTH } from "../stage.js";
import { BOXES, DISCS, FONT_URL, LABELS, RULE } from "./card.js";

// No Application, events, accessibility or asset loaders. The font arrives while the renderer starts, or is the
// system's, which needs no download.
export async function drawFirstFrame(canvas, variant) {
  const fontFamily = variant === "system-font" ? "sans-serif" : "Inter";
  const font = fontFamily === "Inter" && new FontFace(fontFamily, `url(${FONT_URL})`).load();
  const renderer = new WebGLRenderer();
  const size = { width: WIDTH, height: HEIGHT };
  await renderer.init({ canvas, ...size, antialias: true, background: BACKGROUND, skipExtensionImports: true });
  // A shader for one texture compiles sooner than the stock one for all units.
  renderer.limits.maxBatchableTextures = 1;
  renderer.renderPipes.graphics.contextChange();

  const stage = new Container();
  const graphics = stage.addChild(new Graphics());
  for (const { x, y, width, height, radius, color } of BOXES)
    graphics.roundRect(x, y, width, height, radius).fill(color);
  for (const { x, y, radius, color } of DISCS) graphics.circle(x, y, radius).fill(color);
  graphics.moveTo(RULE.x0, RULE.y0).lineTo(RULE.x1, RULE.y1).stroke({ width: RULE.width, color: RULE.color });
  // Batched, the shapes share the text's program, so only one is compiled.
  graphics.context.batchMode = "batch";
  if (font) document.fonts.add(await font);
  for (const { text, x, y, size, color } of LABELS) {
    const label = stage.addChild(new Text({ text, x, style: { fontFamily, fontSize: size, fill: color } }));
    label.y = y - CanvasTextMetrics.measureText(text, label.style).fontProperties.ascent;
  }
  renderer.render(stage);
}
