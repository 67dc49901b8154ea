// What the scenes with text share: one font file, which every renderer draws.
import { cssColor, fetchFromPackage } from "../stage.js";

export const TEXT_COLOR = 0xe6e6f0;

/** Fetches Inter, and makes it known to the browser too. */
export async function loadInter() {
  const response = await fetchFromPackage("@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf");
  const fontBytes = await response.arrayBuffer();
  document.fonts.add(await new FontFace("Inter", fontBytes).load());
  return fontBytes;
}

export function makeSkiaFont(CK, fontBytes, size) {
  const font = new CK.Font(CK.Typeface.MakeTypefaceFromData(fontBytes), size);
  font.setSubpixel(true);
  font.setLinearMetrics(true);
  font.setHinting(CK.FontHinting.None);
  return font;
}

/** A function from a string to each character's kerned x, and then the string's width. */
export function makePlacer(size) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  Object.assign(context, { font: `${size}px Inter`, textRendering: "geometricPrecision" });
  const widths = new Map();
  const widthOf = (text) => widths.get(text) ?? widths.set(text, context.measureText(text).width).get(text);
  return (text) => {
    const places = [0];
    for (let i = 0; i < text.length; i++)
      places.push(places[i] + widthOf(text.slice(i, i + 2)) - widthOf(text.charAt(i + 1)));
    return places;
  };
}

/**
 * Canvas2D's versions of a scene, from a function of (context, state) that draws a frame. "geometricPrecision" places
 * glyphs exactly, as the others do. "optimizeSpeed" may snap them, and can be faster.
 */
export function canvas2dVersions(size, drawFrame) {
  const version =
    (textRendering) =>
    ({ context }, state) => {
      Object.assign(context, { font: `${size}px Inter`, textRendering });
      const color = cssColor(TEXT_COLOR);
      return () => {
        context.fillStyle = color;
        drawFrame(context, state);
      };
    };
  return {
    canvas2d: version("geometricPrecision"),
    "canvas2d/snapped": version("optimizeSpeed"),
    "canvas2d/cpu": version("geometricPrecision"),
  };
}

/** Installs a bitmap font with `resolution` pixels to the unit, and gives its style and its baseline's y. */
export function installBitmapFont(PIXI, size, chars, resolution) {
  const style = { fontFamily: "Inter", fontSize: size, fill: TEXT_COLOR };
  PIXI.BitmapFont.install({ name: "bitmap", style, chars, resolution });
  return {
    style: new PIXI.TextStyle({ fontFamily: "bitmap", fontSize: size, fill: 0xffffff }),
    baseline: PIXI.CanvasTextMetrics.measureFont(`${size}px Inter`).ascent - 1,
  };
}

export async function useInter(draw, fontBytes, fontSize) {
  Object.assign(draw, {
    font: await draw.loadFont(fontBytes),
    fontSize,
    textBaseline: "alphabetic",
    color: TEXT_COLOR,
  });
}
