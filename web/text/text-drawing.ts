import { FontLoading } from "./font-loading.js";

/** The part of a Draw that draws and measures text. */
export class TextDrawing extends FontLoading {
  /** Draws the string as it is. By default (x, y) is its top-left corner. */
  text(text: string, x: number, y: number): void {
    const { core } = this;
    const string = typeof text === "string" ? text : String(text);
    const units = core.putUtf16(string);
    if (units) core.wasm.iso_text_utf16(core.draw, units, string.length, x, y);
  }
}
