// Usage: pack-binary.mjs MODULE FILE...
// Writes binaries as a TypeScript string. Compressed before base64, they cost the download their compressed size; the
// other way round they would cost a third more. One file is gzipped; the font and the core go together.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { writeGenerated } from "./c-header.mjs";
import { withShortNames } from "./short-names.mjs";

const [module, ...paths] = process.argv.slice(2);
const files = paths.map((path) => (path.endsWith(".wasm") ? withShortNames(readFileSync(path)) : readFileSync(path)));
const input = Buffer.concat(files);
const sizes = files.map(({ length }) => length);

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

/** The font and the main module, as tools/unpacker.c describes. */
function packForUnpacker() {
  const STREAMS = 11;
  const unpacker = new WebAssembly.Module(readFileSync("build/generated/unpacker.wasm"));
  const holding = (bytes) => {
    const { exports } = new WebAssembly.Instance(unpacker);
    const buffer = Buffer.from(exports.memory.buffer, exports.buffer());
    buffer.set(bytes);
    return { ...exports, buffer };
  };

  // The first walk gives the streams' lengths.
  const { memory, split } = holding(input);
  const next = new Uint32Array(memory.buffer, split(...sizes), STREAMS);
  const starts = next.map((_, stream) => next.subarray(0, stream).reduce((sum, length) => sum + length, 0));
  next.set(starts);
  split(...sizes);
  next.set(starts);
  const packed = execFileSync(
    "xz",
    ["--format=lzma", "--lzma1=preset=9e,dict=1MiB,lc=2,lp=0,pb=0,nice=273,depth=1000"],
    {
      input: Buffer.from(memory.buffer, next.byteOffset, next.byteLength + input.length),
    },
  );

  const { unpack, buffer } = holding(packed);
  unpack(...sizes);
  if (input.compare(buffer, 0, input.length)) throw new Error(`tools/unpacker.c cannot restore ${paths.join(" and ")}`);
  return packed;
}

const packed = files.length > 1 ? packForUnpacker() : gzipSync(input, { level: 9 });
const text = `"${packed.toString("base64")}"`;
writeGenerated(
  module,
  module.endsWith("-chunk.ts")
    ? [`export const chunk: readonly [string, number, number] = [${text}, ${needsOfChunk().join(", ")}];`]
    : [`export const packed: string = ${text};`, `export const sizes = [${sizes}] as const;`],
);
