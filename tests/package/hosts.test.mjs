// The packed package under each bundler, and under none, with a strict content security policy.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { PNG } from "pngjs";
import sirv from "sirv";
import { browser } from "../browser/harness.mjs";
import { project, root } from "./installed.mjs";

const POLICY = { "Content-Security-Policy": "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'" };
const app = join(root, "tests/package/app");
const inProject = (...path) => join(project, ...path);

const pageFor = (script) => `<!doctype html>
<link rel="icon" href="data:,">
<canvas width="120" height="40"></canvas>
<iso-shader pixel-ratio="0.01"><script type="glsl">void mainImage(out vec4 c, vec2 p) { c = vec4(1, 0, 0, 0); }</script></iso-shader>
<script type="module" src="${script}"></script>`;

cpSync(app, project, { recursive: true });
mkdirSync(inProject("public"));
cpSync(
  join(root, "node_modules/@fontsource/montserrat/files/montserrat-latin-700-normal.woff2"),
  inProject("public/font.woff2"),
);
writeFileSync(inProject("public/green.png"), PNG.sync.write({ width: 1, height: 1, data: Buffer.of(0, 200, 0, 255) }));
writeFileSync(inProject("index.html"), pageFor("/main.js"));
writeFileSync(inProject("worker.html"), pageFor("/start-worker.js"));

const COLORS = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 200, 0, 255],
  [255, 153, 0, 255],
  [255, 0, 255, 255],
];
let firstPicture;

function checkPicture(pixels) {
  const at = (x, y) => pixels.slice(4 * (120 * y + x), 4 * (120 * y + x + 1));
  assert.deepEqual(
    COLORS.map((_, i) => at(10 + 20 * i, 10)),
    COLORS,
  );
  for (const left of [0, 60]) {
    const dark = Array.from({ length: 60 * 20 }, (_, i) => at(left + (i % 60), 20 + Math.floor(i / 60))).filter(
      ([red]) => red < 128,
    );
    assert.ok(dark.length > 80 && dark.length < 600, `the text at ${left} has ${dark.length} dark pixels`);
  }
  firstPicture ??= pixels;
  assert.ok(
    pixels.every((value, i) => value === firstPicture[i]),
    "the picture differs from the first host's",
  );
}

/** The page must draw the picture with no complaint, no violation and no request to another origin. */
async function visit(url) {
  const context = await browser.newContext();
  const problems = [];
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on(
    "console",
    (message) => message.type() === "error" && problems.push(`${message.text()} ${message.location().url}`),
  );
  context.on(
    "request",
    (request) => new URL(request.url()).origin !== new URL(url).origin && problems.push(request.url()),
  );
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) => console.error(event.violatedDirective, event.blockedURI)),
  );
  try {
    const page = await context.newPage();
    await page.goto(url);
    const result = await page.evaluate(() => window.result);
    assert.deepEqual(problems, []);
    checkPicture(result.pixels);
    if (!url.includes("worker")) assert.deepEqual(result.element, [255, 0, 0, 255]);
  } finally {
    await context.close();
  }
}

/** Serves a folder of the project, with the public files, and visits its pages. */
async function visitFolder(folder, pages = ["index.html"], headers = POLICY) {
  const setHeaders = (response) => response.setHeaders(new Map(Object.entries(headers)));
  const [own, shared] = [folder, "public"].map((name) => sirv(inProject(name), { dev: true, setHeaders }));
  const server = createServer((request, response) => own(request, response, () => shared(request, response)));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    for (const page of pages) await visit(`http://127.0.0.1:${server.address().port}/${page}`);
  } finally {
    server.close();
  }
}

test("a plain module script, and a worker", async () => {
  cpSync(inProject("node_modules/isoline/dist"), inProject("plain/isoline"), { recursive: true });
  for (const file of readdirSync(app)) {
    const source = readFileSync(join(app, file), "utf8");
    const byPath = source.replace(/"isoline(?:\/(\w+))?"/g, (_, entry = "isoline") => `"./isoline/${entry}.js"`);
    writeFileSync(inProject("plain", file), byPath);
  }
  for (const page of ["index.html", "worker.html"]) cpSync(inProject(page), inProject("plain", page));
  await visitFolder("plain", ["index.html", "worker.html"]);
});

async function viteOptions(warnings) {
  const { createLogger } = await import("vite");
  const complain = (message) => warnings.push(message);
  const customLogger = { ...createLogger("silent"), warn: complain, warnOnce: complain, error: complain };
  return { root: project, configFile: false, logLevel: "warn", customLogger };
}

test("Vite's dev server", async () => {
  const warnings = [];
  const vite = await import("vite");
  const server = await vite.createServer({
    ...(await viteOptions(warnings)),
    server: { host: "127.0.0.1", port: 0, headers: POLICY, watch: null },
    optimizeDeps: { entries: "index.html" },
  });
  try {
    await server.listen();
    await visit(server.resolvedUrls.local[0]);
    assert.deepEqual(warnings, []);
  } finally {
    await server.close();
  }
});

test("Vite's build", async () => {
  const warnings = [];
  const vite = await import("vite");
  const input = ["index.html", "worker.html"];
  // On a busy machine the bundler would warn that its own plugins are slow.
  const checks = { bundlerTimings: false };
  const build = { outDir: "by-vite", rolldownOptions: { input: input.map((page) => inProject(page)), checks } };
  await vite.build({ ...(await viteOptions(warnings)), build });
  assert.deepEqual(warnings, []);
  await visitFolder("by-vite", input);
});

test("webpack", async () => {
  const { default: webpack } = await import("webpack");
  const stats = await promisify(webpack)({
    mode: "production",
    context: project,
    entry: "./main.js",
    output: { path: inProject("by-webpack") },
    // Its advice on sizes counts lazy chunks too.
    performance: false,
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
  cpSync(inProject("index.html"), inProject("by-webpack/index.html"));
  await visitFolder("by-webpack");
});

async function visitEsbuild(outdir, options, headers) {
  const esbuild = await import("esbuild");
  const common = { bundle: true, format: "esm", minify: true, logLevel: "silent", absWorkingDir: project };
  assert.deepEqual((await esbuild.build({ ...common, outdir, ...options })).warnings, []);
  cpSync(inProject("index.html"), inProject(outdir, "index.html"));
  await visitFolder(outdir, ["index.html"], headers);
}

// esbuild does not follow a worker's URL, so the package starts its worker from a blob, which a policy may forbid.
test("esbuild, as one file with no set-up and no policy", () =>
  visitEsbuild("in-one", { entryPoints: ["main.js"] }, {}));

test("esbuild, split, with the worker as an entry point", () =>
  visitEsbuild("split", {
    entryPoints: { main: "main.js", "shader-worker": "./node_modules/isoline/dist/chunks/shader-worker.js" },
    splitting: true,
  }));
