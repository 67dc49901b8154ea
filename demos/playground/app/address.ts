// What the address's fragment names: a shared sketch, a draft or an example.
import type { Sketch } from "../sketch.js";
import { Draft, listDrafts } from "../storage/drafts.js";
import { FormatError } from "../storage/format.js";
import { readLink } from "../storage/link.js";
import { loadExample, site } from "./site.js";

export interface Opened {
  sketch: Sketch;
  draft: Draft;
}

export async function openExample(name = site.examples[0]?.name): Promise<Opened> {
  const example = site.examples.find((other) => other.name === name);
  if (!example) throw new Error(`There is no example named "${name}".`);
  return { sketch: await loadExample(example), draft: new Draft() };
}

/** Rejects with a message for the reader. With no fragment it opens the newest draft, or the first example. */
export async function openFragment(fragment: string): Promise<Opened> {
  const [, kind, name = ""] = /^(example|draft)=(.*)/.exec(fragment) ?? [];
  try {
    if (kind === "example") return await openExample(name);
    if (kind === "draft") return await Draft.open(name);
    if (fragment) return { sketch: await readLink(fragment), draft: new Draft() };
    const newest = listDrafts().find(({ trouble }) => !trouble);
    return await (newest ? Draft.open(newest.id) : openExample());
  } catch (error) {
    throw error instanceof FormatError ? new Error(`This ${kind ?? "link"} ${error.message}`) : error;
  }
}

export function omissionNote({ omitted }: Sketch): string {
  return `This sketch came without ${omitted.join(", ")}. Drop ${omitted.length > 1 ? "them" : "it"} here to complete the picture.`;
}
