// The stored form of a sketch, shared by links, drafts and sketch files. docs/playground.md describes it.
// Whatever was written must stay readable: a change takes a new version, and the old reader stays.
import { ENTRY, type Sketch, START, type Value, type View } from "../sketch.js";

export const VERSION = 1;

/** `files` holds base64 in a link or a sketch file, and keys of the file store in a draft. */
export interface Stored {
  version: typeof VERSION;
  title: string;
  sources: Record<string, string>;
  files: Record<string, string>;
  uniforms: Record<string, Value>;
  view: View;
  omitted: string[];
}

/** Its message completes a sentence that starts with "This link" or "This draft". */
export class FormatError extends Error {}

export const damaged = (): FormatError => new FormatError("is damaged or cut short, and cannot be opened.");

export function checkVersion(version: unknown): void {
  if (version === VERSION) return;
  if (typeof version !== "number" || version < VERSION) throw damaged();
  throw new FormatError(`was made by a newer playground (format ${version}), and is left as it is.`);
}

const isString = (value: unknown): value is string => typeof value === "string";
const isValue = (value: unknown): boolean => isString(value) || (Array.isArray(value) && value.every(Number.isFinite));
const isRecordOf = (record: unknown, check: (value: unknown) => boolean): boolean =>
  typeof record === "object" && record !== null && !Array.isArray(record) && Object.values(record).every(check);

export const isView = ({ time, paused, x, y, zoom }: View): boolean =>
  [time, x, y, zoom].every(Number.isFinite) && time >= 0 && zoom > 0 && typeof paused === "boolean";

export function parseStored(json: string): Stored {
  let data: Partial<Stored> | null;
  try {
    data = JSON.parse(json);
  } catch {
    throw damaged();
  }
  checkVersion(data?.version);
  const stored = { title: "", files: {}, uniforms: {}, omitted: [], ...data, view: { ...START, ...data?.view } };
  const isSound =
    isString(stored.title) &&
    isRecordOf(stored.sources, isString) &&
    isString(stored.sources?.[ENTRY]) &&
    isRecordOf(stored.files, isString) &&
    isRecordOf(stored.uniforms, isValue) &&
    isView(stored.view) &&
    Array.isArray(stored.omitted) &&
    stored.omitted.every(isString);
  if (!isSound) throw damaged();
  return stored as Stored;
}

export function toStored(sketch: Sketch, files: Iterable<readonly [string, string]>): Stored {
  const { title, view, omitted } = sketch;
  return {
    version: VERSION,
    title,
    sources: Object.fromEntries(sketch.sources),
    files: Object.fromEntries(files),
    uniforms: Object.fromEntries(sketch.uniforms),
    view,
    omitted,
  };
}

export function fromStored({ title, sources, uniforms, view, omitted }: Stored, files: Map<string, Blob>): Sketch {
  return {
    title,
    sources: new Map(Object.entries(sources)),
    files,
    uniforms: new Map(Object.entries(uniforms)),
    view,
    omitted,
  };
}
