// Usage: short-names.mjs MAIN_WASM
// The names of the core's own imports and exports cost the download 2 KB, so the build replaces them with short ones,
// in the WebAssembly and in the facade alike. This lists them.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { writeIfChanged } from "./c-header.mjs";

const LIST = "build/generated/short-names.json";
const [IMPORT_SECTION, EXPORT_SECTION] = [2, 7];

export const readShortNames = () => JSON.parse(readFileSync(LIST, "utf8"));

const leb128 = (number) => (number < 128 ? [number] : [(number & 127) | 128, ...leb128(number >> 7)]);

/** A module's bytes, with the short names in its import and export sections. */
export function withShortNames(bytes) {
  const names = readShortNames();
  // Each name follows its length, which is one byte.
  const rename = (section) =>
    section.replace(/([^\w]|\w(?=iso_))(iso_\w+)/g, (all, length, rest) => {
      const name = rest.slice(0, length.charCodeAt(0));
      return names[name] ? String.fromCharCode(names[name].length) + names[name] + rest.slice(name.length) : all;
    });
  const parts = [bytes.subarray(0, 8)];
  for (let at = 8; at < bytes.length; ) {
    const id = bytes[at++];
    let size = 0;
    for (let shift = 0; !shift || bytes[at - 1] > 127; shift += 7) size |= (bytes[at++] & 127) << shift;
    let body = bytes.subarray(at, at + size);
    if (id === IMPORT_SECTION || id === EXPORT_SECTION) body = Buffer.from(rename(body.toString("latin1")), "latin1");
    parts.push(Buffer.from([id, ...leb128(body.length)]), body);
    at += size;
  }
  return Buffer.concat(parts);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const module = new WebAssembly.Module(readFileSync(process.argv[2]));
  const all = [...WebAssembly.Module.exports(module), ...WebAssembly.Module.imports(module)].map(({ name }) => name);
  const own = all.filter((name) => name.startsWith("iso_"));
  writeIfChanged(LIST, JSON.stringify(Object.fromEntries(own.map((name, index) => [name, `$${index.toString(36)}`]))));
}
