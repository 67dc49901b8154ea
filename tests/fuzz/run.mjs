// Usage: run.mjs [TARGET...] [--seconds=600] [--runs=N]
// npm run fuzz: fuzzes the parsers, each from valid files. What it learns stays in build/fuzz/corpus, and an input that
// fails is written to build/fuzz. With --runs it starts from the seeds alone, and makes the same search every time.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";
import { make } from "../../tools/commands.mjs";
import { TARGETS } from "./seeds.mjs";

// Tracing comparisons would feed addresses, which differ from run to run, into the inputs.
const REPEATABLE = ["-seed=1", "-use_cmp=0", "-reload=0", "-entropic=0"];

const dictionaryLine = (word) => `"${Buffer.from(word).toString("hex").replace(/../g, "\\x$&")}"\n`;

/** Resolves to how many inputs were run and how many edges of the code they reached, or rejects with the report. */
export async function fuzz(name, { seconds, runs }) {
  const { seeds, dictionary, largestInput, largestBlockMb = 128 } = TARGETS[name];
  const [corpus, seedFolder] = [runs ? "short" : "corpus", "seeds"].map((kind) => `build/fuzz/${kind}/${name}`);
  for (const stale of runs ? [corpus, seedFolder] : [seedFolder]) rmSync(stale, { recursive: true, force: true });
  for (const folder of [corpus, seedFolder]) mkdirSync(folder, { recursive: true });
  for (const [index, seed] of (await seeds()).entries()) writeFileSync(`${seedFolder}/${index}`, seed);
  writeFileSync(`${seedFolder}.dict`, ["\0\0", ...dictionary].map(dictionaryLine).join(""));
  const parameters = [
    ...(runs ? [...REPEATABLE, `-runs=${runs}`] : [`-max_total_time=${seconds}`]),
    ...[`-dict=${seedFolder}.dict`, `-max_len=${largestInput}`, `-artifact_prefix=build/fuzz/${name}-`],
    ...["-timeout=20", "-rss_limit_mb=3000", `-malloc_limit_mb=${largestBlockMb}`, "-print_funcs=0"],
    ...[corpus, seedFolder],
  ];
  const options = { env: { ...process.env, FUZZ_TARGET: name }, maxBuffer: 1 << 28 };
  const { stderr } = await promisify(execFile)("build/fuzz/run", parameters, options).catch((error) => {
    const report = error.stderr?.replace(/^(INFO|#\d+\t).*\n/gm, "") || error.message;
    throw new Error(`${report}\nTo run that input again: FUZZ_TARGET=${name} build/fuzz/run FILE`);
  });
  const [, inputs, edges] = stderr.match(/^#(\d+)\s+DONE\s+cov: (\d+)/m).map(Number);
  return { inputs, edges };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const options = { seconds: { type: "string", default: "600" }, runs: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const waiting = positionals.length ? positionals : Object.keys(TARGETS);
  const unknown = waiting.find((name) => !Object.hasOwn(TARGETS, name));
  if (unknown) console.error(`No target is named ${unknown}. The targets are: ${Object.keys(TARGETS).join(", ")}.`);
  if (!existsSync("../shared/data")) console.warn("../shared/data is absent, so images start from no seeds.");
  if (unknown || !make("fuzz.mk")) process.exit(1);
  const work = async () => {
    for (let name = waiting.shift(); name; name = waiting.shift()) {
      try {
        const { inputs, edges } = await fuzz(name, values);
        console.log(`${name}: ${inputs} inputs reached ${edges} edges, with no fault`);
      } catch (error) {
        process.exitCode = 1;
        console.error(`${name}: ${error.message}`);
      }
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}
