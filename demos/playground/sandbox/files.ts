// The frame has no network. `fetch` answers from the sketch, or asks the page for a file of the site.
import { ROOT } from "../protocol.js";
import type { Sketch } from "../sketch.js";
import { report } from "./page.js";

const siteFiles = new Map<string, Promise<Blob | null>>();
const waiting = new Map<string, (blob: Blob | null) => void>();
let served: Sketch | undefined;

export function serveSketch(sketch: Sketch): void {
  served = sketch;
}

export function receiveSiteFile(path: string, blob: Blob | null): void {
  waiting.get(path)?.(blob);
  waiting.delete(path);
  if (!blob) siteFiles.delete(path);
}

export function siteFile(path: string): Promise<Blob | null> {
  let file = siteFiles.get(path);
  if (!file) {
    file = new Promise((resolve) => waiting.set(path, resolve));
    siteFiles.set(path, file);
    report({ type: "need", path });
  }
  return file;
}

/** The file that a URL stands for, if it lies under ROOT. */
export function pathOf(url: string | URL, base = ROOT): string | undefined {
  const { href, pathname } = new URL(url, base);
  // A URL keeps a % that begins no escape.
  const escaped = pathname.slice(1).replace(/%(?![\da-f]{2})/gi, "%25");
  return href.startsWith(ROOT) ? decodeURIComponent(escaped) : undefined;
}

export function replaceFetch(): void {
  const realFetch = fetch;
  globalThis.fetch = async (input, options) => {
    const url = input instanceof Request ? input.url : `${input}`;
    if (/^(data|blob):/i.test(url)) return realFetch(input, options);
    const path = pathOf(url);
    if (path === undefined) throw new TypeError("a sketch has no network; drop the file on the playground instead");
    const body = served?.sources.get(path) ?? served?.files.get(path) ?? (await siteFile(path));
    return new Response(body, { status: body === null ? 404 : 200 });
  };
}
