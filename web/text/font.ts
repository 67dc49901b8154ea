import type { Core } from "../core.js";
import { Resource } from "../resources.js";

/** Made by `loadFont`. Its metrics are in ems: multiply them by the font size. */
export class Font extends Resource {
  /** @internal */
  static readonly noun = "font";
  readonly ascent: number;
  /** How far below the baseline, as a positive number. */
  readonly descent: number;
  readonly lineHeight: number;

  /** @internal */
  constructor(core: Core, handle: number) {
    super(core, handle);
    const at = core.wasm.iso_get_font_metrics(core.draw, handle) / 8;
    [this.ascent = 0, this.descent = 0, this.lineHeight = 0] = core.f64.subarray(at, at + 3);
  }

  protected free(): void {
    this.core.wasm.iso_destroy_font(this.core.draw, this.handle);
  }
}

/** @internal `label` is for messages; a `name` registers the font. */
export function readFont(core: Core, bytes: Uint8Array, label: string, name?: string): Font {
  const handle = core.borrow(label, bytes.length + 3 * label.length + 1, (address) => {
    core.u8.set(bytes, address);
    return core.create(label, () =>
      core.wasm.iso_load_font(core.draw, address, bytes.length, core.writeString(label, address + bytes.length)),
    );
  });
  const font = new Font(core, handle);
  if (name !== undefined) core.fonts.set(name, font);
  return font;
}
