// What a Draw loads or creates. Each is a handle to an object of its core.
import type { Core } from "./core.js";
import { IsolineError, invalid } from "./errors.js";

/** Lives until its `destroy()`, or its Draw's. Lists and the current frame keep what they use. */
export abstract class Resource {
  /** @internal */
  readonly core: Core;
  /** @internal 0 once destroyed. */
  handle: number;

  /** @internal */
  constructor(core: Core, handle: number) {
    this.core = core;
    this.handle = handle;
  }

  get destroyed(): boolean {
    return !this.handle || this.core.destroyed;
  }

  /** Safe to call twice. */
  destroy(): void {
    this.free();
    this.handle = 0;
  }

  protected abstract free(): void;
}

type Kind = (abstract new (...parameters: never[]) => Resource) & { readonly noun: string };

/** @internal The handle of a live resource of this core. Throws an IsolineError for anything else. */
export function handleOf(core: Core, subject: string, kind: Kind, value: unknown): number {
  if (!(value instanceof kind)) throw invalid(subject, `given a ${kind.noun}`, value);
  if (value.core !== core)
    throw new IsolineError("invalid-argument", `${subject}: this ${kind.noun} belongs to another Draw`);
  if (!value.handle) throw new IsolineError("destroyed", `${subject}: this ${kind.noun} has been destroyed`);
  return value.handle;
}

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

/** Recorded draws, made by `record`. */
export class List extends Resource {
  /** @internal */
  static readonly noun = "list";
  declare private readonly brand: never;

  protected free(): void {
    this.core.wasm.iso_destroy_list(this.core.draw, this.handle);
  }
}

export interface TargetOptions {
  /** Pixels per drawing unit. Default 1. */
  pixelRatio?: number;
  /** Gives it a depth and a stencil buffer. */
  depth?: boolean;
  format?: "rgba8" | "rgba16f" | "rgba32f";
}

/** An image to render to, made by `createTarget`. It starts transparent. */
export class Target extends Resource {
  /** @internal */
  static readonly noun = "target";
  /** In drawing units. */
  readonly width: number;
  readonly height: number;
  readonly pixelRatio: number;

  /** @internal */
  constructor(core: Core, handle: number, width: number, height: number, pixelRatio: number) {
    super(core, handle);
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
  }

  protected free(): void {
    this.core.wasm.iso_destroy_target(this.core.draw, this.handle);
  }
}
