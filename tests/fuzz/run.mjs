// Usage: run.mjs [TARGET...] [--seconds=600] [--runs=N]
// npm run fuzz: fuzzes the parsers, each from valid files. With --runs the search is the same every time.
// What it learns stays in build/fuzz/corpus, and an input that fails is written to build/fuzz.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { woffDecode } from "woff-lib/woff/decode";
import { filesUnder, make } from "../../tools/commands.mjs";
import { combine, FOR_450, FOR_BOTH } from "../browser/glsl-samples.mjs";

const LARGEST_SEED_BYTES = 20_000;

const samples = Object.values({ ...FOR_BOTH, ...FOR_450 });
const sharedFiles = (folder, pattern) =>
  filesUnder([`../shared/data/${folder}`], pattern)
    .map((path) => readFileSync(path))
    .filter(({ length }) => length <= LARGEST_SEED_BYTES);
const latinFont = (name) =>
  woffDecode(readFileSync(`node_modules/@fontsource/${name}/files/${name}-latin-400-normal.woff`));

/** A font with only these characters. */
async function cutDown(path, characters) {
  const { instance } = await WebAssembly.instantiate(readFileSync("node_modules/harfbuzzjs/dist/harfbuzz-subset.wasm"));
  const hb = instance.exports;
  const file = readFileSync(path);
  const address = hb.malloc(file.length);
  new Uint8Array(hb.memory.buffer).set(file, address);
  const input = hb.hb_subset_input_create_or_fail();
  for (const character of characters) hb.hb_set_add(hb.hb_subset_input_unicode_set(input), character.codePointAt(0));
  const face = hb.hb_face_create(hb.hb_blob_create(address, file.length, 2, 0, 0), 0);
  const blob = hb.hb_face_reference_blob(hb.hb_subset_or_fail(face, input));
  return new Uint8Array(hb.memory.buffer, hb.hb_blob_get_data(blob, 0), hb.hb_blob_get_length(blob));
}

function spirvOf(glslang, sample) {
  const source = `#version 450
    layout(binding = 0) uniform sampler2D t; layout(location = 0) out vec4 color;
    vec3 tint; float k; mat4 m; vec4 pal[4]; ivec2 iv; bool flag; int n;
    ${sample.replaceAll("$", "own")}
    void main() { color = own(gl_FragCoord.xy); }`;
  return new Uint8Array(glslang.compileGLSL(source, "fragment", true).buffer);
}

const SEEDS = {
  aseprite: () => sharedFiles("aseprite", /\.aseprite$/),
  png: () => sharedFiles("png", /\.png$/),
  font: () =>
    Promise.all([
      ...["lato", "poppins", "roboto"].map(latinFont),
      cutDown("node_modules/source-sans/OTF/SourceSans3-Regular.otf", "AVTo exg\u00c5\u0301\u0323"),
    ]),
  markup: () => [
    "<wave height=3 speed=2>one <color=#ff0000>two</color></wave>\n<shake>th\u0301ree</shake>\t<fade>four</fade>",
    "<gradient from=#ff0000 to=#0000ff><font size=30>A\u00adV</font> <underline>b <strike>c</strike></underline></gradient> a<b",
    "abc \u05d0\u05d1 (12) \u202b\u0633\u0644\u202c \u4e2d\u3002\u{1f468}\u200d\u{1f469}\r\n<unknown>",
  ],
  glsl: () => [...sharedFiles("glsl", /\.glsl$/), ...samples.map((sample) => combine([sample]))],
  spirv() {
    const glslang = createRequire(import.meta.url)("@webgpu/glslang")();
    // Those that call the built-in includes do not compile alone.
    return samples
      .filter((sample) => !/rgb_to_hsv|distance_|sdf_|gamma|smooth_uv/.test(sample))
      .map((sample) => spirvOf(glslang, sample));
  },
};

export const TARGETS = Object.keys(SEEDS);

/** Resolves to libFuzzer's last words, or rejects with its report. */
export async function fuzz(target, { seconds, runs }) {
  const [corpus, seeds] = [runs ? "short" : "corpus", "seeds"].map((kind) => `build/fuzz/${kind}/${target}`);
  if (runs) rmSync(corpus, { recursive: true, force: true });
  for (const folder of [corpus, seeds]) mkdirSync(folder, { recursive: true });
  for (const [index, seed] of (await SEEDS[target]()).entries()) writeFileSync(`${seeds}/${index}`, seed);
  const length = runs ? ["-seed=1", `-runs=${runs}`] : [`-max_total_time=${seconds}`];
  const options = ["-timeout=20", "-rss_limit_mb=3000", "-verbosity=0", "-print_final_stats=1"];
  const { stderr } = await promisify(execFile)(
    "build/fuzz/run",
    [...length, ...options, `-artifact_prefix=build/fuzz/${target}-`, corpus, seeds],
    { env: { ...process.env, FUZZ_TARGET: target }, maxBuffer: 1 << 28 },
  );
  return stderr.match(/number_of_executed_units: (\d+)/)[1];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = { seconds: { type: "string", default: "600" }, runs: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const waiting = positionals.length ? positionals : [...TARGETS];
  const unknown = waiting.find((name) => !SEEDS[name]);
  if (unknown) console.error(`No target is named ${unknown}. The targets are: ${TARGETS.join(", ")}.`);
  if (!existsSync("../shared/data")) console.warn("../shared/data is absent, so images start from no seeds.");
  if (unknown || !make("fuzz.mk")) process.exit(1);
  const work = async () => {
    for (let target = waiting.shift(); target; target = waiting.shift()) {
      try {
        console.log(`${target}: ${await fuzz(target, values)} inputs, no fault`);
      } catch (error) {
        process.exitCode = 1;
        console.error(`${target}: ${error.stderr?.replace(/^(INFO|stat::|\tNEW_FUNC).*\n/gm, "") ?? error.stack}`);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
