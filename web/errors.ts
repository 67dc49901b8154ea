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

/** @internal The index of `value` among `choices`. Throws an error that lists them. */
export function choose(subject: string, choices: readonly unknown[], value: unknown): number {
  const index = choices.indexOf(value);
  if (index < 0) throw invalid(subject, `one of ${choices.map(describe).join(", ")}`, value);
  return index;
}

/** @internal For the other entry points' functions, whose first argument is easily forgotten. */
export function checkDraw(subject: string, draw: { record: unknown } | undefined): void {
  if (!draw?.record) throw invalid(subject, "given a Draw first", draw);
}

/** @internal Whether `value` is an array or a typed array. */
export const isNumbers = (value: unknown): value is ArrayLike<number> =>
  Array.isArray(value) || ArrayBuffer.isView(value);

/** @internal Throws unless it is. */
export function checkNumbers(subject: string, value: ArrayLike<number>): ArrayLike<number> {
  if (!isNumbers(value)) throw invalid(subject, "an array of numbers", value);
  return value;
}

/** @internal Throws if one of the numbers is null, which would count as 0, or cannot be converted. */
export function copyNumbers(
  subject: string,
  numbers: ArrayLike<number>,
  into: Float32Array | Float64Array | Uint32Array,
  at: number,
): void {
  // For a short array, a loop costs less than the call of `set`.
  if (Array.isArray(numbers) && numbers.length < 64) {
    let i = 0;
    for (; i < numbers.length && typeof numbers[i] === "number"; i++) into[at + i] = numbers[i];
    if (i === numbers.length) return;
  }
  try {
    // An array that holds only numbers answers without a search. A typed one need not be asked.
    if (!(Array.isArray(numbers) && numbers.includes(null))) {
      into.set(numbers, at);
      return;
    }
  } catch {}
  throw invalid(subject, "given only numbers", numbers);
}

/**
 * @internal A number for the core, which would take null for 0 and throw for a BigInt. The text of a form field counts;
 * all else is NaN, which the core refuses. Optimised code that passes numbers pays nothing for it.
 */
export const num = (value: unknown): number =>
  typeof value === "number" ? value : typeof value === "string" && value ? +value : NaN;

const NO_OPTIONS = {};

/** @internal Throws unless they are an object or absent. For calls that are made many times in a frame. */
export function checkObject<T>(subject: string, options: T): NonNullable<T> {
  if (options && typeof options !== "object") throw invalid(subject, "given its options as an object", options);
  return (options || NO_OPTIONS) as NonNullable<T>;
}

/** @internal Also throws unless a name, a signal and callbacks among them are such. */
export function checkOptions<T>(subject: string, given: T): NonNullable<T> {
  const options = checkObject(subject, given);
  for (const key in options) {
    const kind = key === "name" ? "String" : key === "signal" ? "AbortSignal" : /^on[A-Z]/.test(key) && "Function";
    if (kind && options[key] != null && !{}.toString.call(options[key]).includes(kind))
      throw invalid(`${subject}'s ${key}`, `of the type ${kind}`, options[key]);
  }
  return options;
}
