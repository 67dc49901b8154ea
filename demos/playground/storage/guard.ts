// Remembers which sketches hung the page or reset the GPU.
//
// A page that hangs can write nothing, so the note is written first: a tab renews it every second while a sketch
// runs, and takes it away when it leaves in good order. A note that nobody renews is that of a hung page.
import type { Sketch } from "../sketch.js";
import * as local from "./local.js";

export type Mishap = "hung" | "gpu";

/** A live tab renews its note within this time. */
const RENEWAL_MILLISECONDS = 2500;
const POLL_MILLISECONDS = 100;
const ownNote = `running:${local.randomId()}`;

/** Two 32-bit hashes of the code, so that a sketch is known again by whatever way it is opened. */
export function fingerprint({ sources }: Sketch): string {
  const text = JSON.stringify([...sources]);
  let [a, b] = [0x811c9dc5, 0];
  for (let i = 0; i < text.length; i++) {
    a = Math.imul(a ^ text.charCodeAt(i), 0x01000193);
    b = (Math.imul(b, 31) + text.charCodeAt(i)) | 0;
  }
  return `${a >>> 0}-${b >>> 0}`;
}

/** `names` are what a sketch goes by: its fingerprint, and its draft's id if it has one. */
export function noteRunning(names: string[]): void {
  local.write(ownNote, [Date.now(), ...names].join(" "));
}

export const noteIdle = (): void => local.remove(ownNote);

export function blame(names: string[], mishap: Mishap): void {
  for (const name of names) local.write(`stopped:${name}`, mishap);
}

export function forgive(names: string[]): void {
  for (const name of names) local.remove(`stopped:${name}`);
}

export async function pastMishap(names: string[]): Promise<Mishap | undefined> {
  for (const key of local.keysAfter("running:").map((tab) => `running:${tab}`)) {
    const note = local.read(key);
    const [time, ...running] = note?.split(" ") ?? [];
    if (key === ownNote || !running.some((name) => names.includes(name))) continue;
    const deadline = Math.min(Number(time), Date.now()) + RENEWAL_MILLISECONDS;
    while (local.read(key) === note && Date.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (local.read(key) !== note) continue;
    blame(running, "hung");
    local.remove(key);
  }
  const mishap = names.map((name) => local.read(`stopped:${name}`)).find(Boolean);
  return mishap ? (mishap === "gpu" ? "gpu" : "hung") : undefined;
}
