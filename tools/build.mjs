// Builds dist/: the core with Emscripten, then the facade around it, then the types.
import { spawnSync } from "node:child_process";
import { cp, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

function run(program, ...parameters) {
  const { status, error } = spawnSync(program, parameters, { stdio: "inherit" });
  if (error) console.error(`${program} could not be run. "npm start" installs what the build needs.`);
  if (status !== 0) process.exit(1);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
run("make", "-f", "emcc.mk", `-j${availableParallelism()}`, "--silent");

for (const stale of ["dist", "build/types"]) await rm(stale, { recursive: true, force: true });
const common = { outdir: "dist", bundle: true, format: "esm", target: "es2022", minify: true, logLevel: "warning" };
await build({
  ...common,
  entryPoints: { isoline: "web/index.ts" },
  alias: { "#glue": "./build/generated/glue.cjs" },
  banner: { js: "/*! isoline, MIT. Holds stb_truetype (MIT), Emscripten (MIT) and Inter (OFL 1.1); see LICENSE. */" },
});

// The other entry points import the main one as built, so it stays one file and its classes exist once.
const shareMain = {
  name: "share-main",
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\.\/index\.js$/ }, () => ({ path: "./isoline.js", external: true })),
};
await build({
  ...common,
  entryPoints: { svg: "web/svg/index.ts" },
  plugins: [shareMain],
  banner: { js: "/*! isoline, MIT. */" },
});
run("node_modules/.bin/tsc");
await cp("build/types/web", "dist/types", { recursive: true });
