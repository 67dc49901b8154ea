/** What kind of thing went wrong. */
export type ErrorCode =
  | "aborted"
  | "bad-font"
  | "bad-image"
  | "bad-model"
  | "bad-svg"
  | "destroyed"
  | "gpu"
  | "invalid-argument"
  | "invalid-state"
  | "limit"
  | "load-failed"
  | "no-webgl2"
  | "out-of-memory"
  | "shader-compile"
  | "unknown-uniform"
  | "unsupported";

/** One error of a shader's compile. `line` counts from 1 in the user's own text, and is 0 where none applies. */
export interface Diagnostic {
  /** The name of the source, or of a file that it includes. */
  file: string;
  /** From 1; 0 for a fault of the whole source. */
  line: number;
  /** What is wrong, without the file and the line. */
  message: string;
}

/** What loading and creating fail with, and what `onError` receives. */
export class IsolineError extends Error {
  override readonly name = "IsolineError";
  /** For programs to test. The message is for people. */
  readonly code: ErrorCode;
  /** Empty unless the code is "shader-compile". */
  readonly diagnostics: readonly Diagnostic[];

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown; diagnostics?: Diagnostic[] }) {
    super(message, options);
    this.code = code;
    this.diagnostics = options?.diagnostics ?? [];
  }
}

/** @internal A short rendering of any value, for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value))
    return `[${value
      .slice(0, 6)
      .map((item) => (Array.isArray(item) ? "…" : describe(item)))
      .join(", ")}${value.length > 6 ? ", …" : ""}]`;
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Promise) return "a Promise (is an await missing?)";
  return Object(value) === value ? (typeof value === "function" ? "a function" : "an object") : String(value);
}

/** @internal */
export function invalid(subject: string, wanted: string, value: unknown): IsolineError {
  return new IsolineError("invalid-argument", `${subject}: must be ${wanted}, not ${describe(value)}`);
}
