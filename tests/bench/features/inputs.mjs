// Each of these makes an input of size n: numbers, text or a file. Both languages are given the same bytes.
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { writeAseprite } from "../../browser/aseprite-writer.mjs";
import { HEIGHT, seeded, TAU, WIDTH } from "../stage.js";

const [MOVE, LINE, CUBIC, CLOSE] = [0, 1, 3, 4];

/** Calls `make(i, random)` n times. */
function times(n, make) {
  const random = seeded(7);
  return Array.from({ length: n }, (_, i) => make(i, random));
}
const numbers = (make) => (n) => Float64Array.from(times(n, (i, random) => make(i, random, n)).flat());
const joined = (make, glue) => (n) => times(n, (i, random) => make(i, random, n)).join(glue ?? "");
const polar = (angle, radius) => [WIDTH / 2 + radius * Math.cos(angle), HEIGHT / 2 + radius * Math.sin(angle)];
const place = (random) => [random(0, WIDTH), random(0, HEIGHT)];
const choice = (random, list) => list[Math.floor(random(0, list.length))];

// ---- Rows of x, y and size

export const nothing = () => "";
export const scattered = numbers((_, random) => [...place(random), random(4, 16)]);
/** A world that grows with n, so that about 1,000 are in view. */
export const spread = numbers((_, random, n) => [...place(random).map((v) => v * Math.sqrt(n / 1000)), random(4, 16)]);

// ---- Points

export const coast = numbers((i, random, n) => polar((TAU * i) / n, 300 + 40 * Math.sin((150 * i) / n) + random(0, 3)));
export const spikes = numbers((i, _, n) => polar((TAU * i) / n, i % 2 ? 60 : 350));
export const series = numbers((i, random, n) => [(WIDTH * i) / n, 360 + 200 * Math.sin((9 * i) / n) + random(0, 60)]);
export const longSeries = numbers((i, random) => [3 * i, 360 + 200 * Math.sin(i / 50) + random(0, 60)]);
export const lissajous = numbers((i) => [640 + 600 * Math.sin(0.0031 * i), 360 + 340 * Math.sin(0.00437 * i)]);
export const tangle = numbers((_, random) => place(random));
export const gapped = numbers((i, random) => (i % 4 ? [(i * 0.37) % WIDTH, random(300, 340)] : [Number.NaN, 0]));
export function walk(n) {
  let [x, y] = polar(0, 0);
  return numbers((_, random) => {
    x = Math.abs(WIDTH - Math.abs(WIDTH - x - random(-6, 6)));
    y = Math.abs(HEIGHT - Math.abs(HEIGHT - y - random(-6, 6)));
    return [x, y];
  })(n);
}

// ---- Paths, as the commands of the C API, and as SVG data

export const blob = numbers((i, random, n) => {
  const at = (step) => polar((TAU * (i + step / 3)) / n, 300 + random(0, 12));
  return [...(i ? [] : [MOVE, ...at(0)]), CUBIC, ...at(1), ...at(2), ...at(3)];
});
export const islands = numbers((_, random) => {
  const [x, y] = place(random);
  return [MOVE, x, y, LINE, x + 9, y + 2, CUBIC, x + 12, y + 9, x, y + 12, x - 3, y + 6, CLOSE];
});
const decimals = (random, count) => Array.from({ length: count }, () => random(-9, 9).toFixed(3)).join(" ");
const segment = (i, random) => `${"clsqh"[i % 5]}${decimals(random, [6, 2, 4, 4, 1][i % 5])}`;
export const pathData = (n) => `M640 360${joined(segment)(n)}`;

// ---- Text, of n characters unless it says otherwise

const wordsOf = (letters) => (n) =>
  joined((_, random) => (random() < 0.17 ? " " : choice(random, letters)))(n).replace(/ {2}/g, ", ");
const range = (first, count) => times(count, (i) => String.fromCodePoint(first + i));
export const prose = wordsOf(range(0x61, 26));
export const arabic = wordsOf(range(0x628, 18));
export const thai = joined((_, random) => choice(random, ["ภาษา", "ไทยๆ", "เมือง", "ความ"]));
export const accented = wordsOf(["e\u0301", "a\u0308", "q\u0323\u0307", "n", "o"]);
export const emoji = wordsOf(range(0x1f600, 60));
export const ideographs = (n) => range(0x4e00, n).join("");
export const alphabets = (n) => range(0x100, n).join("");
export const oneWord = (n) => prose(n).replace(/\W/g, "x");
export const spaces = (n) => `a${" ".repeat(n)}b`;
export const shortLines = (n) => prose(n).replace(/ /g, "\n");
export const bidi = joined((i) => ["abc ", "(שלום ", "12.5) ", "עולם, "][i % 4]);
const TAGS = ["color=#ffcc00", "wave", "underline", "font size=20"];
export const tags = joined((i) => `<${TAGS[i % 4]}>word</${TAGS[i % 4].match(/\w+/)}> `);
export const strayTags = joined((i) => ["a < b ", "<unknown>x ", "</fade> ", "&amp "][i % 4]);

// ---- GLSL

const shader = (top, body) => `${top}\nvec4 shader(vec4 color, ShaderParams params) {\n${body}\nreturn color;\n}`;
const lines = (make) => joined(make, "\n");
export const functions = (n) =>
  shader(lines((i) => `float f${i}(float x) { return x * ${i}.5 + sin(x); }`)(n), "color *= f0(color.a);");
export const functions450 = (n) => functions(n).replaceAll(".5 +", " +");
export const uniforms = (n) => shader(lines((i) => `uniform float u${i};`)(n), lines((i) => `color.r += u${i};`)(n));

// ---- Files

export const packageFile = (path) => () => readFileSync(`node_modules/${path}`);

/** A photograph's mix of slopes and noise, of n pixels. */
export const png =
  (aspect = 1) =>
  (n) => {
    const width = Math.ceil(Math.sqrt(n * aspect));
    const image = new PNG({ width, height: Math.ceil(n / width) });
    const random = seeded(1);
    for (let i = 0; i < image.data.length; i++)
      image.data[i] = i % 4 === 3 ? 255 : (((i >> 2) % width) * (1 + (i % 4)) + i / width) / 16 + random(0, 4);
    return PNG.sync.write(image, { filterType: 4, deflateLevel: 1 });
  };

/** Of n pixels, with no compression: its codes are kept to 8 bits by clearing the table. */
export function gif(n) {
  const side = Math.round(Math.sqrt(n));
  const size = [side & 255, side >> 8, side & 255, side >> 8];
  const block = Buffer.from([101, 128, ...times(100, (i) => i)]);
  return Buffer.concat([
    Buffer.from([
      ...Buffer.from("GIF89a"),
      ...size,
      0xf6,
      0,
      0,
      ...times(384, (i) => i),
      44,
      0,
      0,
      0,
      0,
      ...size,
      0,
      7,
    ]),
    ...Array(Math.ceil((side * side) / 100)).fill(block),
    Buffer.from([1, 129, 0, 59]),
  ]);
}

/** Of n frames, with a tag and a slice for every fourth. */
export function aseprite(n) {
  const frames = times(n, (i) => [[i & 255, i >> 8, 90, 255], 50]);
  const tags = times(n >> 2, (i) => [`tag ${i}`, 4 * i, 4 * i + 3, 0, 0]);
  const slices = times(n >> 2, (i) => [`slice ${i}`, 0, [4 * i, 1, 1, 8, 8]]);
  return Buffer.from(writeAseprite({ width: 32, height: 32, frames, tags, slices }), "base64");
}

export function sheet(n) {
  const frame = (i) => [`clip${i >> 3}_${i & 7}.png`, { frame: { x: i % 60, y: (i >> 6) % 60, w: 4, h: 4 } }];
  return JSON.stringify({ frames: Object.fromEntries(times(n, frame)), meta: {} });
}

/** A glTF file of n nodes, each of which has a mesh of this many vertices. */
export const gltf = (nodes, vertices) => {
  const positions = Float32Array.from(times(3 * vertices, (_, random) => random()));
  const uri = `data:application/octet-stream;base64,${Buffer.from(positions.buffer).toString("base64")}`;
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: times(nodes, (i) => i) }],
    nodes: times(nodes, (i) => ({ mesh: i, translation: [i, 0, 0] })),
    meshes: times(nodes, () => ({ primitives: [{ attributes: { POSITION: 0 } }] })),
    accessors: [{ bufferView: 0, componentType: 5126, count: vertices, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: positions.byteLength }],
    buffers: [{ byteLength: positions.byteLength, uri }],
  });
};

/** An SVG file of n elements, after what `head(n)` gives. */
export const svg =
  (element, head = nothing) =>
  (n) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}">${head(n)}${joined((i, random) =>
      element(i, ...place(random).map(Math.round)),
    )(n)}</svg>`;
export const cssRules = (n) => `<style>${joined((i) => `.c${i}{fill:rgb(${i % 256},0,0)}`)(n)}</style>`;
