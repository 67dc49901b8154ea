import { SETTINGS } from "../../build/generated/abi.js";
import { type BlendMode, choiceOrReport, slotsOf } from "../settings.js";
import { ShaderDrawing } from "../shader/shader-drawing.js";

const BLENDS = SETTINGS.find(([name]) => name === "blend")?.[2] ?? [];
const RESET_BY_ISOLATE = slotsOf("renderState");

/** The part of a Draw that treats several draws as one object. */
export class EffectDrawing extends ShaderDrawing {
  /** Composites the draws of `body` once, as one object. `blend` defaults to the current setting. */
  isolate(options: { opacity?: number; blend?: BlendMode }, body: () => void): void {
    const { core } = this;
    const blend = choiceOrReport(core, "isolate's blend", BLENDS, options?.blend ?? this.blend);
    if (
      blend >= 0 &&
      this.isBody("isolate", body) &&
      core.wasm.iso_begin_isolate(core.draw, options?.opacity ?? 1, blend)
    ) {
      this.runBody("iso_end_isolate", RESET_BY_ISOLATE, body, undefined);
    }
  }
}
