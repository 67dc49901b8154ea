// Runs the code samples of the README and docs/ against dist/. An exception, or anything that reaches onError, fails.
//
// js    Has a `draw`, the names that earlier samples of its page declared, and those in surroundings.js. What follows
//       its last import, await or frame runs in a frame. One that calls createDraw or starts a worker has a page to
//       itself, which must show a picture. One that starts with `// NAME.js` is that file. A default export is a scene.
// jsx   Exports a component, which is rendered in strict mode.
// html  Is a page, whose elements must draw.
// glsl  Is compiled, and its uniforms stay declared for the later samples.
// c     Is compiled as a function's body, with the names in C_SURROUNDINGS.
//
// Files that a sample names come from stand-ins.mjs. A line `<!-- not run: REASON -->` just before it leaves one out.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { openPage, origin } from "../browser/harness.mjs";
import { bundle, entryFiles, framed, inStrictMode } from "./modules.mjs";
import { pages, readPage } from "./pages.mjs";
import { standIns } from "./stand-ins.mjs";

const FOLDER = "build/samples";
const C_SURROUNDINGS = `#include <stdio.h>
#include "isoline.h"
extern iso_draw *draw;
extern const uint8_t *bytes;
extern size_t size;
extern const char *glsl;
extern double delta;`;
const HEAD = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: entryFiles })}</script>`;

rmSync(FOLDER, { recursive: true, force: true });
let serial = 0;

/** Gives the file's URL path. */
function write(name, contents) {
  const path = join(FOLDER, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return `/${path}`;
}

async function writeStandIns(code) {
  const directory = /shaderDirectory: "([\w/]+)"/.exec(code)?.[1] ?? "";
  for (const [, name, extension] of code.matchAll(/"([\w./-]+\.(\w+))[" ]/g))
    if (standIns[extension]) write(join(extension === "glsl" ? directory : "", name), await standIns[extension]());
}

const open = (html) => openPage(write(`${++serial}.html`, HEAD + html), { viewport: { width: 660, height: 420 } });
const call = ({ page }, name, argument) =>
  page.evaluate(
    async ([name, argument]) => (await import("/tests/manual/surroundings.js"))[name](argument),
    [name, argument],
  );

async function checked(opened, work) {
  try {
    await work();
    await call(opened, "settleElements");
    assert.deepEqual(opened.problems, []);
  } finally {
    opened.problems.length = 0;
  }
}

/** Waits until the page is more than a blank canvas on its background. */
async function seePicture({ page, problems }) {
  for (let tries = 0; tries < 50 && !problems.length; tries++) {
    const { data } = PNG.sync.read(await page.screenshot());
    if (new Set(new Uint32Array(new Uint8Array(data).buffer)).size > 2) return;
    await page.waitForTimeout(200);
  }
  assert.fail(problems.join("\n") || "Nothing was drawn.");
}

async function onItsOwnPage(html, work) {
  const opened = await open(html);
  try {
    await checked(opened, () => work(opened));
  } finally {
    await opened.page.close();
  }
}

async function runScript(opened, source, needsDraw) {
  const url = write(`${++serial}.js`, await bundle(source, resolve(FOLDER)));
  await call(opened, "runScript", { url, words: source.match(/iso-shader|\w+/g), needsDraw });
}

async function runFile({ file, code }) {
  if (file !== "vite.config.js") return write(file, await bundle(code, resolve(FOLDER), origin));
  write(file, await bundle(code, resolve(FOLDER), pathToFileURL(".").href));
  const { resolveConfig } = await import("vite");
  const { default: config } = await import(pathToFileURL(join(FOLDER, file)));
  const { plugins } = await resolveConfig({ ...config, configFile: false, root: FOLDER }, "build");
  assert.ok(plugins.some(({ name }) => name.includes("isoline")));
}

const alone = (source, shows) =>
  onItsOwnPage("<canvas></canvas>", async (opened) => {
    await runScript(opened, source, false);
    if (shows) await seePicture(opened);
  });

const runners = {
  js(sample, shared) {
    const { code, file } = sample;
    if (file) return runFile(sample);
    if (/createDraw\(|new Worker\(/.test(code))
      return alone(code, /draw\.(frame|loop)|new Worker/.test(code) && !code.includes("draw.destroy()"));
    return checked(shared, () => runScript(shared, framed(code), true));
  },
  jsx: ({ code }) => alone(inStrictMode(code), true),
  html: ({ code }) =>
    onItsOwnPage(code.replace(/(\.\/)?node_modules\/isoline\//g, "/"), (opened) =>
      code.includes("<canvas") ? seePicture(opened) : undefined,
    ),
  glsl: ({ code }, shared) => checked(shared, () => call(shared, "compile", code)),
  c({ code }) {
    const flags = "-std=c11 -Wall -Wextra -Werror -fsyntax-only -Isrc -x c -".split(" ");
    const input = `${C_SURROUNDINGS}\nvoid sample(void) {\n#line 1\n${code}}\n`;
    const { status, stderr } = spawnSync(process.env.CC ?? "cc", flags, { input, encoding: "utf8" });
    assert.equal(status, 0, stderr);
  },
};

/** Calls `each` with every sample, and a function that runs it. */
async function withSamples(samples, each) {
  const shared = await open("<body>");
  for (const sample of samples) {
    await each(sample, async () => {
      assert.ok(runners[sample.language], `No sample in ${sample.language} can be run.`);
      await writeStandIns(sample.code);
      await runners[sample.language](sample, shared);
    });
  }
  await shared.page.close();
}

for (const { path, samples } of pages) {
  const running = samples.filter(({ runs }) => runs);
  if (running.length) test(path, (t) => withSamples(running, ({ place }, run) => t.test(place, run)));
}

test("a wrong sample fails", async () => {
  const wrong = [
    ["js", "draw.fillSquare(0, 0, 9);", /not a function/],
    ["js", "draw.loop(() => draw.fillCircle(0, NaN, 9));", /IsolineError/],
    ["js", "draw.colour = 'red';", /has no colour/],
    ["js", "import { glare } from 'isoline/effects';", /glare/],
    ["c", "iso_fill_circle(draw, 0, 0);", /too few arguments/],
  ];
  const { samples } = readPage(
    "wrong",
    wrong.map(([language, code]) => `\`\`\`${language}\n${code}\n\`\`\`\n`).join(""),
  );
  assert.equal(samples.length, wrong.length);
  await withSamples(samples, (sample, run) => assert.rejects(run, wrong[samples.indexOf(sample)][2]));
});
