// Finds where in a sketch's sources an error belongs.
import type { Diagnostic } from "isoline";
import type { Problem } from "../protocol.js";
import { lineAt, modulePaths, SourceError } from "./modules.js";

type Sources = Map<string, string>;

/** The text that each failed compile was given. */
export const compiledTexts = new WeakMap<object, string>();

/** Where a text of GLSL stands: as a file of its own, or as a string in a script. */
export function findText(sources: Sources, glsl: string): { file: string; firstLine: number } | undefined {
  for (const [file, text] of sources) if (text === glsl) return { file, firstLine: 1 };
  for (const [file, text] of sources) {
    const index = text.indexOf(glsl);
    if (index >= 0) return { file, firstLine: lineAt(text, index) };
  }
  return undefined;
}

/** The calls in modules that led to an error, innermost first. */
export const placesInStack = ({ stack = "" }: Error): { file: string; line: number }[] =>
  [...stack.matchAll(/(blob:[^\s:]+):(\d+)/g)].map(([, url = "", line]) => ({
    file: modulePaths.get(url) ?? "",
    line: Number(line),
  }));

export function problemsOf(error: unknown, sources: Sources, warning = false): Problem[] {
  if (!(error instanceof Error)) return [{ file: "", line: 0, message: String(error), warning }];
  if (error instanceof SourceError) return [{ file: error.file, line: error.line, message: error.message, warning }];

  const { diagnostics = [] } = error as { diagnostics?: Diagnostic[] };
  if (!diagnostics.length) {
    const message = /^(Isoline)?Error$/.test(error.name) ? error.message : `${error.name}: ${error.message}`;
    const { file = "", line = 0 } = placesInStack(error).find((place) => sources.has(place.file)) ?? {};
    return [{ file, line, message, warning }];
  }
  const glsl = compiledTexts.get(error);
  const place = glsl ? findText(sources, glsl) : undefined;
  return diagnostics.map(({ file, line, message }) => {
    if (sources.has(file)) return { file, line, message, warning };
    if (place) return { file: place.file, line: line && line + place.firstLine - 1, message, warning };
    return { file: "", line: 0, message: `${file}:${line}: ${message}`, warning };
  });
}
