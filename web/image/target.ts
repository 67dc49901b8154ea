import type { Core } from "../core.js";
import { Resource } from "../resources.js";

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
