// Builds dist/: the core with Emscripten, then the facade around it, then the types.
import { rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "rolldown";
import { buildGlslang } from "./build-glslang.mjs";
import { make, run } from "./commands.mjs";
import { publishTypes } from "./publish-types.mjs";
import { readShortNames } from "./short-names.mjs";

if (!make("emcc.mk")) {
  console.error('The core was not built. "npm start" installs what the build needs.');
  process.exit(1);
}

// web/NAME/index.ts is the entry point isoline/NAME.
const entries = ["svg", "effects", "3d", "element", "shadertoy", "vite"].map((name) => [name, `web/${name}/index.ts`]);
for (const stale of ["dist", "build/types"]) await rm(stale, { recursive: true, force: true });
await buildGlslang("dist/chunks/shader-worker.js");
const input = { isoline: "web/index.ts", ...Object.fromEntries(entries) };
const shortNames = readShortNames();

/**
 * Moves a script's base64 to its end. Compressors then find the code in one piece, and share one Huffman table between
 * code and base64 at most once, which saves 1.3 KB. Only asynchronous calls read these strings.
 */
function withBinariesLast(code) {
  const binaries = [];
  const rest = code.replace(/`[\w+/=]{1000,}`/g, (literal) => `$binary${binaries.push(literal)}`);
  return `${rest}const ${binaries.map((literal, index) => `$binary${index + 1}=${literal}`)};`;
}

const { output } = await build({
  input,
  // The other files take what they share from isoline.js, so the first picture is one request.
  preserveEntrySignatures: "allow-extension",
  plugins: [
    {
      name: "short-names",
      transform: {
        filter: { id: /web[\\/].*\.ts$/ },
        handler: (code) => code.replace(/\biso_\w+/g, (name) => shortNames[name] ?? name),
      },
    },
    {
      // The bundler leaves shared code in isoline.js only if each entry point that uses any of it imports that file.
      name: "depend-on-main",
      transform: {
        filter: { id: /web[\\/](?!vite)[^\\/]+[\\/]index\.ts$/ },
        handler: (code) => `import "../index.js";${code}`,
      },
    },
    {
      name: "binaries-last",
      generateBundle(_, { "isoline.js": main }) {
        if (main.imports.length) this.error(`isoline.js must be one request, but it imports ${main.imports}.`);
        main.code = withBinariesLast(main.code);
      },
    },
  ],
  external: /^node:/,
  resolve: { alias: { "brotli-lib/decode": resolve("web/text/font-brotli.ts") } },
  // woff-lib looks for Node's require, which users' bundlers would warn of.
  transform: { target: "es2022", define: { require: "undefined" } },
  output: {
    dir: "dist",
    chunkFileNames: "chunks/[name].js",
    minify: true,
    postBanner: "/*! isoline, MIT. LICENSE names the work that it holds. */",
  },
});
// The test of LICENSE reads this.
await writeFile("build/bundled-modules.json", JSON.stringify(output.flatMap((file) => file.moduleIds ?? [])));
if (!run(["node_modules/.bin/tsc"])) process.exit(1);
publishTypes(Object.values(input));
