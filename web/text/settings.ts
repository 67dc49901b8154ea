import type { Core } from "../core.js";
import { describe, IsolineError } from "../errors.js";
import { handleOf } from "../resources.js";
import { Font } from "./font.js";

export interface TextSettings {
  /** The CSS em. Default 16. */
  fontSize: number;
  textAlign: "left" | "center" | "right";
  textBaseline: "top" | "middle" | "alphabetic" | "bottom";
}

export type FontSetting = Font | string | null;

/** @internal */
export function applyFont(core: Core, value: FontSetting): number {
  const font = typeof value === "string" ? core.fonts.get(value) : value;
  if (font === undefined)
    throw new IsolineError("invalid-argument", `font: none has been loaded under the name ${describe(value)}`);
  return core.wasm.iso_set_font(core.draw, font === null ? 0 : handleOf(core, "font", Font, font));
}
