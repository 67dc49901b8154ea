// The route through glslang in each way that the package reaches a page, and isoline/vite.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import sirv from "sirv";
import * as vite from "vite";
import webpack from "webpack";
import isoline from "../../dist/vite.js";
import { browser } from "../browser/harness.mjs";

const root = mkdtempSync(join(tmpdir(), "isoline-"));
after(() => rmSync(root, { recursive: true }));
for (const path of ["dist", "package.json"])
  cpSync(new URL(`../../${path}`, import.meta.url), join(root, "node_modules/isoline", path), { recursive: true });

function save(files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

const shaderOf = (color) => `vec4 shader(vec4 color, ShaderParams params) { return vec4(${color}, 1); }`;
const page = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script type="module" src="${script}"></script>`;
const program = (from, glsl = `const glsl = "${shaderOf("0, 2. / 5, 0")}";`) => `
  import { createDraw } from "${from}";
  ${glsl}
  window.errors = [];
  window.started = (async () => {
    const draw = await createDraw(new OffscreenCanvas(4, 4), { onError: (error) => errors.push(error.message) });
    const shader = await draw.createShader(glsl);
    window.color = (used = shader) => {
      draw.frame(() => Object.assign(draw, { shader: used }).fillRect(0, 0, 4, 4));
      return draw.readPixels().data.slice(0, 3).join();
    };
    window.colorOfNew = async () => color(await draw.createShader(glsl));
  })();`;

const STRICT = "script-src 'self' 'wasm-unsafe-eval'";

async function serve(folder, policy) {
  const setHeaders = (response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (policy) response.setHeader("Content-Security-Policy", policy);
  };
  const server = createServer(sirv(join(root, folder), { dev: true, setHeaders }));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  after(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}`;
}

/** Opens a page, checks its shader's colour and where glslang ran, then runs `body`. */
async function expectShader(url, thread, body) {
  const tab = await browser.newPage();
  const uncaught = [];
  tab.on("pageerror", (error) => uncaught.push(error.message));
  try {
    await tab.goto(url);
    await tab.evaluate(() => window.started);
    assert.equal(await tab.evaluate(() => window.color()), "0,102,0");
    const workers = tab.workers().map((worker) => (worker.url().startsWith("blob:") ? "blob" : "file"));
    assert.equal(workers.at(-1) ?? "main", thread);
    await body?.(tab);
    assert.deepEqual(uncaught, []);
  } finally {
    await tab.close();
  }
}

save({ "main.js": program("isoline"), "package.json": '{ "type": "module" }' });

test("glslang runs in a worker from a plain module script, under a strict content security policy", async () => {
  save({ "plain.html": page("plain.js"), "plain.js": program("./node_modules/isoline/dist/isoline.js") });
  await expectShader(`${await serve(".", STRICT)}/plain.html`, "file");
});

test("glslang runs in a worker when the package comes from another origin", async () => {
  const other = await serve("node_modules/isoline/dist");
  save({ "far/index.html": page("main.js"), "far/main.js": program(`${other}/isoline.js`) });
  await expectShader(await serve("far"), "blob");
});

test("under esbuild glslang runs in a worker, or on the page's thread if the policy forbids that", async () => {
  const options = { bundle: true, format: "esm", minify: true, logLevel: "silent" };
  const { warnings } = await esbuild.build({
    ...options,
    entryPoints: [join(root, "main.js")],
    outdir: join(root, "esbuild"),
  });
  assert.deepEqual(warnings, []);
  save({ "esbuild/index.html": page("main.js") });
  await expectShader(await serve("esbuild"), "blob");
  await expectShader(await serve("esbuild", STRICT), "main");
});

test("under webpack glslang runs in a worker", async () => {
  const stats = await promisify(webpack)({
    mode: "production",
    context: root,
    entry: "./main.js",
    output: { path: join(root, "webpack") },
    optimization: { minimize: false },
    performance: false,
  });
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString("errors-warnings"));
  save({ "webpack/index.html": page("main.js") });
  await expectShader(await serve("webpack", STRICT), "file");
});

const viteOptions = () => {
  save({
    "app/index.html": page("./main.js"),
    "app/main.js": program("isoline", 'import glsl from "./main.glsl";'),
    "app/main.glsl": `\ufeff#include "green.shd"\r\n${shaderOf("0, GREEN / 5, 0")}`,
    "app/lib/green.shd": "// größe\n#define GREEN 2.",
  });
  return {
    root: join(root, "app"),
    configFile: false,
    logLevel: "silent",
    plugins: [isoline({ shaderDirectory: "lib" })],
  };
};

test("Vite builds an imported shader with its includes, and names a missing one", async () => {
  await vite.build(viteOptions());
  await expectShader(await serve("app/dist", STRICT), "file");
  const options = viteOptions();
  save({ "app/lib/green.shd": '\n#include "absent.shd"' });
  await assert.rejects(vite.build(options), /lib\/green\.shd:2: .*absent\.shd/);
});

test("Vite's dev server hot-swaps an imported shader, and a broken edit is reported by file and line", async () => {
  const server = await vite.createServer({
    ...viteOptions(),
    server: { host: "127.0.0.1", port: 0, fs: { allow: [root] } },
  });
  after(() => server.close());
  await server.listen();
  await expectShader(server.resolvedUrls.local[0], "file", async (tab) => {
    const shows = (color) => tab.waitForFunction((color) => window.color() === color, color, { polling: 20 });
    const nextError = async () =>
      (await tab.waitForFunction(() => window.errors.pop(), null, { polling: 20 })).jsonValue();
    await tab.evaluate(() => Object.assign(window, { neverReloaded: true }).length);
    save({ "app/main.glsl": `#include "green.shd"\n${shaderOf("1, GREEN / 5, 0")}` });
    await shows("255,102,0");
    save({ "app/lib/green.shd": "#define GREEN 3.\nfloat x = nothing;" });
    assert.match(await nextError(), /^lib\/green\.shd:2: .*nothing/);
    // Vite's watcher drops a change that follows another to the same file within 50 ms.
    await tab.waitForTimeout(200);
    save({ "app/lib/green.shd": '\n\n#include "new.shd"' });
    assert.match(await nextError(), /^lib\/green\.shd:3: .*new\.shd/);
    await shows("255,102,0");
    save({ "app/lib/new.shd": "#define GREEN 3." });
    await shows("255,153,0");
    assert.equal(await tab.evaluate(() => window.colorOfNew()), "255,153,0");
    assert.equal(await tab.evaluate(() => window.neverReloaded), true);
  });
});
