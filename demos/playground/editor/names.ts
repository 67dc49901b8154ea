// The library's names, which tools/site-names.mjs reads from its types and its shaders.
import type { Completion } from "@codemirror/autocomplete";

interface Names {
  /** The members of a Draw. */
  draw: Completion[];
  /** What each entry point exports, by its specifier. */
  exports: Record<string, Completion[]>;
  /** The helpers and globals of GLSL, and the members of its two structures. */
  glsl: Completion[];
  glslMembers: Completion[];
}

/** Written in by the build. */
declare const NAMES: Names;
export const names = NAMES;
