// Usage: link.mjs main|chunk|module|lent OUTPUT INPUT...
// Links WebAssembly with no JavaScript from Emscripten; web/core.ts supplies the imports. `lent` lists the functions
// that the chunks import, which the main module exports if it has them.
// EXTRA_MODULE_FLAGS=--profiling-funcs keeps the functions' names for a profiler.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { writeIfChanged } from "./c-header.mjs";

const [kind, output, ...inputs] = process.argv.slice(2);
const words = (text = "") => text.split(/\s+/).filter(Boolean);
const importsOf = (path) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(path)));

// Without DEFAULT_TO_CXX=0, an Emscripten that comes with no libraries would first spend minutes on those of C++.
// Hot files have had their inlining; more of it here would cost Emscripten 4's download 3 KB.
function link(flags, files) {
  const common = words(`${process.env.FEATURES} -Oz -flto -sWARN_ON_UNDEFINED_SYMBOLS=0 -sWASM_BIGINT -sDEFAULT_TO_CXX=0
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40,--strip-target-features
    -Wl,-mllvm,-inline-threshold=0 ${process.env.EXTRA_MODULE_FLAGS ?? ""}`);
  execFileSync(process.env.EMCC, [...common, ...files, ...flags, "-o", output], { stdio: "inherit" });
}

const STANDALONE = words(`--no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sSUPPORT_ERRNO=0 -sALLOW_MEMORY_GROWTH
  -sTOTAL_STACK=1MB -sINITIAL_MEMORY=2MB -sMAXIMUM_MEMORY=2GB -Wl,--export=malloc,--export=free`);
const exported = (names) => names.map((name) => `-Wl,--export-if-defined=${name}`);

const steps = {
  main() {
    const lent = words(readFileSync(inputs.pop(), "utf8"));
    link([...STANDALONE, "-sALLOW_TABLE_GROWTH", "-Wl,--export=__stack_pointer", ...exported(lent)], inputs);
  },
  module: () => link(STANDALONE, inputs),
  chunk() {
    // The project's own functions all start with iso_; the core may call any of a chunk's.
    const sources = inputs.map((path) => readFileSync(path.replace(/^build\/module\/(.*)o$/, "$1c"), "utf8"));
    const names = new Set(sources.join("").match(/\biso_\w+(?=\()/g));
    link(["-sSIDE_MODULE=2", "-lc", "-lcompiler_rt", "-Wl,-Bsymbolic", ...exported([...names])], inputs);
    const address = importsOf(output).find(({ module }) => module.startsWith("GOT"));
    if (address) throw new Error(`${output} takes the address of ${address.name}, which lies outside it.`);
  },
  lent() {
    const names = inputs.flatMap(importsOf).filter(({ kind }) => kind === "function");
    writeIfChanged(output, [...new Set(names.map(({ name }) => name))].sort().join("\n"));
  },
};
steps[kind]();
