// Usage: embed-shaders.mjs HEADER SHADER...
// Writes each GLSL file as a C string: without comments or spare spaces, with the record constants filled in, and with
// short names for all that no other code refers to.
import { basename } from "node:path";
import { enumConstants, readWithoutComments, writeGenerated } from "./c-header.mjs";
import { filesUnder } from "./commands.mjs";

const [header, ...shaders] = process.argv.slice(2);
const constants = new Map(
  enumConstants(["src/gpu/records.h", "src/geometry/pieces.h"].map(readWithoutComments).join("")),
);

const SEEN_BY_USERS = /\/include\/|user\.glsl$/;
const DECLARED = /(?:\b(?:void|bool|u?int|float|[biu]?vec\d|mat\d|u?sampler2D)|#define) (\w{3,})/g;
const wordsOf = (text) => text.match(/\w+/g) ?? [];
const textOf = (paths) => paths.map(readWithoutComments).join("\n");

function shortNames() {
  const all = textOf(shaders);
  const kept = new Set([
    "main",
    ...wordsOf(textOf(shaders.filter((path) => SEEN_BY_USERS.test(path)))),
    ...wordsOf(
      textOf(filesUnder(["src"], /\.[ch]$/))
        .match(/"(?:[^"\\\n]|\\.)*"/g)
        .join(" ")
        .replace(/\\n|%./g, " "),
    ),
    ...textOf(filesUnder(["web"], /\.ts$/)).match(/\biso_\w+/gi),
    ...all.match(/(?<=\.)[a-z]\w*/g),
  ]);
  const own = new Set(
    [...all.matchAll(DECLARED)].map(([, name]) => name).filter((name) => !kept.has(name) && !/^u_|\d$/.test(name)),
  );
  // Those that users' code can see keep a prefix, so that they meet none of its names.
  return new Map([...own].map((name, index) => [name, (/^iso_/i.test(name) ? "iso_" : "_") + index.toString(36)]));
}

const names = shortNames();

function minify(source) {
  return source
    .replace(/\w+/g, (name) => names.get(name) ?? name)
    .replace(/\b[A-Z][A-Z_]+\b/g, (name) => constants.get(name) ?? name)
    .split("\n")
    .map((line) => line.trim())
    .map((line) => (line.startsWith("#") ? `\n${line}\n` : `${line} `.replace(/ *([^\w .+-]|[+-](?= [^+-])) */g, "$1")))
    .join("")
    .replace(/ *\n[\n ]*/g, "\n");
}

const strings = shaders.map((path) => {
  const text = JSON.stringify(minify(readWithoutComments(path))).replaceAll("??", "?\\?");
  return `static const char glsl_${basename(path, ".glsl")}[] = ${text};`;
});
writeGenerated(header, strings);
