// Raw blend, stencil and depth state, from WebGPU's vocabulary to the bytes of an iso_render_state.
import { type Color, parseColor } from "./color.js";
import { choose, invalid } from "./errors.js";

const OPERATIONS = ["add", "subtract", "reverse-subtract", "min", "max"] as const;
const FACTORS = [
  "zero",
  "one",
  "src",
  "one-minus-src",
  "src-alpha",
  "one-minus-src-alpha",
  "dst-alpha",
  "one-minus-dst-alpha",
  "dst",
  "one-minus-dst",
  "src-alpha-saturated",
  "constant",
  "one-minus-constant",
] as const;
const COMPARISONS = [
  "never",
  "less",
  "equal",
  "less-equal",
  "greater",
  "not-equal",
  "greater-equal",
  "always",
] as const;
const STENCIL_OPERATIONS = [
  "keep",
  "zero",
  "replace",
  "invert",
  "increment-clamp",
  "decrement-clamp",
  "increment-wrap",
  "decrement-wrap",
] as const;

/** Defaults: "add", "one", "zero". Colours are premultiplied. */
export interface BlendComponent {
  /** How the two products are combined. */
  operation?: (typeof OPERATIONS)[number];
  /** Multiplies what is drawn. */
  srcFactor?: (typeof FACTORS)[number];
  /** Multiplies what is there already. */
  dstFactor?: (typeof FACTORS)[number];
}

/** A draw that changes the stencil does so where it covers at least half a pixel. */
export interface StencilState {
  /** Default "always". */
  compare?: (typeof COMPARISONS)[number];
  /** Where the comparison fails. Default "keep". */
  failOp?: (typeof STENCIL_OPERATIONS)[number];
  /** Where it passes but the depth test fails. Default "keep". */
  depthFailOp?: (typeof STENCIL_OPERATIONS)[number];
  /** Where it passes. Default "keep". */
  passOp?: (typeof STENCIL_OPERATIONS)[number];
  /** What is compared with the stencil, and what "replace" writes. Default 0. */
  reference?: number;
  /** The bits that are compared. Default 255. */
  readMask?: number;
  /** The bits that may change. Default 255. */
  writeMask?: number;
}

/** For draws with a `z`, and for meshes. */
export interface DepthState {
  /** Default "less-equal". */
  compare?: (typeof COMPARISONS)[number];
  /** Default: whether the draw is opaque and has no draw shader. */
  writeEnabled?: boolean;
}

/** What the `renderState` setting takes. */
export interface RenderState {
  /** Takes the place of the `blend` setting. `alpha` defaults to `color`. */
  blend?: { color?: BlendComponent; alpha?: BlendComponent; constant?: Color };
  /** Needs `depth: true` on the canvas or target. */
  stencil?: StencilState;
  /** The depth test. Needs `depth: true` on the canvas or target. */
  depth?: DepthState;
  /** The channels that are written: 1 red, 2 green, 4 blue, 8 alpha. Default 15. */
  writeMask?: number;
}

function checkMembers(subject: string, value: unknown, known: string[]): void {
  if (!value || typeof value !== "object") throw invalid(subject, `an object with any of ${known.join(", ")}`, value);
  for (const key of Object.keys(value as object)) choose(`a member of ${subject}`, known, key);
}

function bits(subject: string, value: number): number {
  if (!Number.isInteger(value)) throw invalid(subject, "a whole number", value);
  return value;
}

function componentBytes(component: BlendComponent = {}): number[] {
  checkMembers("a blend component", component, ["operation", "srcFactor", "dstFactor"]);
  const { operation = "add", srcFactor = "one", dstFactor = "zero" } = component;
  return [
    choose("operation", OPERATIONS, operation),
    choose("srcFactor", FACTORS, srcFactor),
    choose("dstFactor", FACTORS, dstFactor),
  ];
}

/** @internal */
export const depthCompareByte = (compare: unknown): number =>
  compare ? 1 + choose("compare", COMPARISONS, compare) : 0;
/** @internal An iso_depth_write. */
export const depthWriteByte = (write: unknown): number => (write === undefined ? 0 : write ? 2 : 1);

/** @internal */
export function renderStateBytes(state: RenderState): number[] {
  checkMembers("renderState", state, ["blend", "stencil", "depth", "writeMask"]);
  const { blend, stencil, depth, writeMask = 15 } = state;
  checkMembers("renderState.depth", depth ?? {}, ["compare", "writeEnabled"]);
  checkMembers("renderState.blend", blend ?? {}, ["color", "alpha", "constant"]);
  checkMembers("renderState.stencil", stencil ?? {}, [
    "compare",
    "failOp",
    "depthFailOp",
    "passOp",
    "reference",
    "readMask",
    "writeMask",
  ]);
  const { rgb, alpha } = parseColor(blend?.constant ?? "transparent");
  return [
    blend ? 1 : 0,
    ...componentBytes(blend?.color),
    ...componentBytes(blend?.alpha ?? blend?.color),
    rgb >> 16,
    rgb >> 8,
    rgb,
    Math.round(255 * Math.min(Math.max(alpha, 0), 1)),
    stencil ? 1 : 0,
    choose("compare", COMPARISONS, stencil?.compare ?? "always"),
    choose("failOp", STENCIL_OPERATIONS, stencil?.failOp ?? "keep"),
    choose("passOp", STENCIL_OPERATIONS, stencil?.passOp ?? "keep"),
    bits("reference", stencil?.reference ?? 0),
    bits("readMask", stencil?.readMask ?? 255),
    bits("writeMask", stencil?.writeMask ?? 255),
    ~bits("writeMask", writeMask) & 15,
    choose("depthFailOp", STENCIL_OPERATIONS, stencil?.depthFailOp ?? "keep"),
    depthCompareByte(depth?.compare),
    depthWriteByte(depth?.writeEnabled),
  ];
}
