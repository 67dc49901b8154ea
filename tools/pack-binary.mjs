// Usage: pack-binary.mjs MODULE FILE...
// Writes binaries as a TypeScript string. Compressed before base64, they cost the download their compressed size; the
// other way round they would cost a third more. One file is gzipped; several are joined and packed with LZMA.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { writeGenerated } from "./c-header.mjs";
import { withShortNames } from "./short-names.mjs";

const [module, ...paths] = process.argv.slice(2);
const files = paths.map((path) => (path.endsWith(".wasm") ? withShortNames(readFileSync(path)) : readFileSync(path)));
const input = Buffer.concat(files);

/** A chunk's needs, from the first subsection of its dylink.0 section: bytes of memory, then slots in the table. */
function needsOfChunk() {
  const [section] = WebAssembly.Module.customSections(new WebAssembly.Module(input), "dylink.0");
  const numbers = [];
  let shift = 0;
  for (const byte of new Uint8Array(section)) {
    numbers.push((shift ? numbers.pop() : 0) + ((byte & 127) << shift));
    shift = byte > 127 ? shift + 7 : 0;
  }
  return [numbers[2], numbers[4]];
}

const packed =
  files.length > 1
    ? execFileSync("xz", ["--format=lzma", "--lzma1=preset=9e,dict=1MiB,lc=3,lp=0,pb=0,nice=100,depth=1000"], { input })
    : gzipSync(input, { level: 9 });
const text = `"${packed.toString("base64")}"`;
writeGenerated(
  module,
  module.endsWith("-chunk.ts")
    ? [`export const chunk: readonly [string, number, number] = [${text}, ${needsOfChunk().join(", ")}];`]
    : [
        `export const packed: string = ${text};`,
        `export const sizes = [${files.map(({ length }) => length)}] as const;`,
      ],
);
