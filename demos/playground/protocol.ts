// What the page and the sandboxed frame say to each other.
import type { Sketch, Value, View } from "./sketch.js";

/** Sketches see their files, and the site's, under this address. Nothing is ever sent to it. */
export const ROOT = "https://sketch.invalid/";

export interface Problem {
  /** One of the sketch's sources, or empty. */
  file: string;
  /** From 1; 0 where none applies. */
  line: number;
  message: string;
  /** The sketch still draws. */
  warning: boolean;
}

/** A uniform that the scene leaves to the reader. */
export interface Control {
  name: string;
  /** As in GLSL. */
  type: string;
  widget: "slider" | "color" | "switch" | "texture";
  min: number;
  max: number;
  initial: Value;
  /** Whether the code states `initial`. */
  isGiven: boolean;
}

export interface Status {
  view: View;
  /** Spent in JavaScript and WebAssembly on a frame. */
  milliseconds: number;
  framesPerSecond: number;
  drawCalls: number;
}

export type Order =
  /** Unless `afresh`, edited GLSL is swapped into the running scene where it can be. `still` is a thumbnail's size. */
  | { type: "run"; serial: number; sketch: Sketch; afresh: boolean; still?: [width: number, height: number] }
  | { type: "uniforms"; uniforms: Map<string, Value> }
  | { type: "view"; view: Partial<View> }
  | { type: "visible"; visible: boolean }
  | { type: "field"; shape: string }
  | { type: "capture"; what: "picture" | "video" | "end" }
  | { type: "file"; path: string; blob: Blob | null }
  | { type: "ping" };

export type Report =
  | { type: "ran"; serial: number; drawing: boolean }
  | { type: "problems"; problems: Problem[] }
  | { type: "controls"; controls: Control[]; shapes: string[] }
  | { type: "status"; status: Status }
  | { type: "captured"; blob: Blob | null }
  | { type: "need"; path: string }
  | { type: "dragging" }
  | { type: "lost" }
  | { type: "pong" };

/** Whether a stored value still suits its uniform, whose type may have been edited since. */
const suits = (value: Value | undefined, { initial }: Control): value is Value =>
  typeof initial === "string" ? typeof value === "string" : Array.isArray(value) && value.length === initial.length;

export function currentValue(control: Control, uniforms: Map<string, Value>): Value {
  const value = uniforms.get(control.name);
  return suits(value, control) ? value : control.initial;
}
