// Usage: emscripten-4.mjs [WORD...]
// npm run test:emscripten-4: installs conda-forge's Emscripten 4 into build/, then runs `npm test WORD...` with it.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { run } from "./commands.mjs";
import { findProgram } from "./programs.mjs";

/** The folder that holds this version of a package, and what it depends on. */
function install(name, version) {
  const prefix = resolve(`build/conda/${name}-${version}`);
  if (existsSync(`${prefix}/bin/wasm-opt`)) return prefix;
  if (!findProgram("micromamba")) {
    console.error(`Emscripten 4 is installed by micromamba, which is not on PATH. Install it, then run this again.`);
    process.exit(1);
  }
  console.log(`Installing ${name} ${version} into ${prefix}.`);
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  if (!run(["micromamba", "create", ...options, `${name}=${version}`])) process.exit(1);
  return prefix;
}

// Its bin folder stays off PATH, since it holds a node and a clang of its own.
const emscripten = install("emscripten", "4.0.9");
const environment = {
  EMCC: `${emscripten}/lib/emscripten-4.0.9/emcc`,
  EMSDK_PYTHON: `${emscripten}/bin/python3`,
  // The package brings Binaryen 117, which lacks options that emcc passes. emcc would like 123, but 121 has them all.
  EM_BINARYEN_ROOT: install("binaryen", "121"),
  EMCC_CFLAGS: "-Wno-version-check",
};
process.exitCode = run(["node", "tools/test.mjs", ...process.argv.slice(2)], environment) ? 0 : 1;
