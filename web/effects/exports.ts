export type { Effect, EffectFrame, EffectOptions, EffectUniforms } from "./effect.js";
export type { IsolateOptions } from "./effect-drawing.js";
