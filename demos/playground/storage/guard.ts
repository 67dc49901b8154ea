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

// Drafts may have filled localStorage. The note then goes to the tab's own storage, so that a reload still finds it.
const AREAS: local.Area[] = ["localStorage", "sessionStorage"];
const read = (key: string): string | null => local.read(key) ?? local.read(key, "sessionStorage");

function remove(key: string): void {
  for (const area of AREAS) local.remove(key, area);
}

function write(key: string, value: string): void {
  if (local.write(key, value)) return;
  // An older note must not hide the new one.
  local.remove(key);
  local.write(key, value, "sessionStorage");
}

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
  write(ownNote, [Date.now(), ...names].join(" "));
}

export const noteIdle = (): void => remove(ownNote);

export function blame(names: string[], mishap: Mishap): void {
  for (const name of names) write(`stopped:${name}`, mishap);
}

export function forgive(names: string[]): void {
  for (const name of names) remove(`stopped:${name}`);
}

export async function pastMishap(names: string[]): Promise<Mishap | undefined> {
  for (const key of AREAS.flatMap((area) => local.keysAfter("running:", area)).map((tab) => `running:${tab}`)) {
    const note = read(key);
    const [time, ...running] = note?.split(" ") ?? [];
    if (key === ownNote || !running.some((name) => names.includes(name))) continue;
    const deadline = Math.min(Number(time), Date.now()) + RENEWAL_MILLISECONDS;
    while (read(key) === note && Date.now() < deadline)
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (read(key) !== note) continue;
    blame(running, "hung");
    remove(key);
  }
  const mishap = names.map((name) => read(`stopped:${name}`)).find(Boolean);
  return mishap ? (mishap === "gpu" ? "gpu" : "hung") : undefined;
}
