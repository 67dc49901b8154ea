// Shaders from files on a plain static server: includes, errors' places, and live reload.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { inPage, openPage } from "./harness.mjs";

const folder = mkdtempSync(fileURLToPath(new URL("../../build/shaders-", import.meta.url)));
after(() => rmSync(folder, { recursive: true }));

const opened = await openPage();
// Looking for a file in two places is no error, but the browser logs each miss.
opened.problems.push = (problem) =>
  /status of 404/.test(problem) || Array.prototype.push.call(opened.problems, problem);
Object.defineProperty(opened.problems, "push", { enumerable: false });
await opened.page.exposeFunction("save", (files, encoding) => {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, encoding);
  }
});
await opened.page.evaluate(
  (root) => {
    /** The colour that a shader gives. */
    const colorOf = (draw, shader) => {
      draw.frame(() => Object.assign(draw, { shader }).fillRect(0, 0, 4, 4));
      return [...draw.readPixels().data.subarray(0, 3)];
    };
    const until = async (condition) => {
      while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
    };
    /** Resolves once the watcher has looked at everything that is saved by now, or would have. */
    const settle = () => new Promise((resolve) => setTimeout(resolve, 700));
    Object.assign(window, { root, colorOf, until, settle });
  },
  `/build/${basename(folder)}`,
);

const check = (name, body) => test(name, { timeout: 120_000 }, () => inPage(body, undefined, opened));

check("includes are found beside the file, then in the directory, count once, and may form a cycle", async (kit) => {
  const { setup, shaderOf, same } = kit;
  await save({
    "a/main.glsl": shaderOf(
      "vec4(red(), green(), BLUE, 1)",
      `\ufeff#version 450\r\n/* größe\r\n#include "commented.glsl"\r\n*/ #include "parts/red.glsl" /* ☃\r\n */\r\n` +
        `#ifdef NEVER\n#include "absent.glsl"\n#include "blue.glsl"\n#endif\n  # include <blue.glsl> // again\n#include "blend.shd"\n#include "green.glsl"`,
    ),
    "a/parts/red.glsl": '\ufeff#include "../green.glsl"\r\nfloat red() { return 0.2; } // no newline \\',
    "a/green.glsl": '#include "parts\\red.glsl"\nuniform float lift;\nfloat green() { return 0.4 + lift; }',
    "lib/green.glsl": "#error the one beside the shader comes first",
    "lib/plain.frag": shaderOf("vec4(0, 0, BLUE, 1)", '#include "blue.glsl"'),
  });
  await save({ "lib/blue.glsl": "\ufeff// Notepad's Unicode\r\n#define BLUE 0.6" }, "utf16le");
  const draw = await setup(4, 4, { shaderDirectory: `${root}/lib` });
  draw.watchShaders()();
  const shader = await draw.loadShader(`${root}/a/main.glsl`);
  same(colorOf(draw, shader), [51, 102, 153], "the colour");
  same(shader.uniforms, [{ name: "lift", type: "float" }], "the uniforms");
  same(colorOf(draw, await draw.loadShader("plain.frag")), [0, 0, 153], "a file of the directory");
  const blob = new Blob([shaderOf("vec4(BLUE * 1, 0, 0, 1)", '#include "blue.glsl"')]);
  same(colorOf(draw, await draw.loadShader(blob)), [153, 0, 0], "a Blob, through glslang");
});

check("a file's includes are fetched together, and keep their order", async ({ setup, shaderOf, same }) => {
  await save({
    "t/main.glsl": shaderOf("vec4(0, SECOND, 0, 1)", '#include "first.glsl"\n#include "second.glsl"'),
    "t/first.glsl": "const float FIRST = 0.2;",
    "t/second.glsl": "const float SECOND = 2.0 * FIRST;",
  });
  const draw = await setup(4, 4);
  const { fetch } = window;
  const events = [];
  window.fetch = async (url, options) => {
    const name = /first|second/.exec(url)?.[0];
    if (name) events.push(`ask ${name}`);
    const response = await fetch(url, options);
    if (name === "first") await settle().then(() => events.push("answer first"));
    return response;
  };
  const shader = await draw.loadShader(`${root}/t/main.glsl`).finally(() => Object.assign(window, { fetch }));
  same(events, ["ask first", "ask second", "answer first"], "the requests");
  same(colorOf(draw, shader), [0, 102, 0], "the colour");
});

check("an error names its own file and line, after a long include too, and the last good code stays", async (kit) => {
  const { setup, shaderOf, same, each, failure, check } = kit;
  const broken = "vec4 shader(vec4 color, ShaderParams params) {\n  return nothing;\n}";
  await save({
    "b/main.glsl": shaderOf("vec4(0, 1, 0, 1)"),
    "b/long.glsl": Array.from({ length: 500 }, (_, i) => `const float c${i} = ${i};`).join("\r\n"),
    "b/é/outer.glsl": '// one\n#include "../long.glsl"\n#include "inner.glsl"\n',
    "b/é/inner.glsl": "\n\n\nfloat f() { return nothing; }",
    "b/gap.glsl": '\n#include "absent.glsl"',
    "b/double.glsl": "\n\n\n\nfloat g(float x) { return float(double(x) / 3); }",
    "b/large.glsl": `//${"x".repeat(1e6)}`,
    ...Object.fromEntries(Array.from({ length: 34 }, (_, i) => [`b/deep${i}.glsl`, `#include "deep${i + 1}.glsl"`])),
  });
  const draw = await setup(4, 4);
  const shader = await draw.loadShader(`${root}/b/main.glsl`, { name: "main" });
  const edits = {
    "main:3 nothing": `// nothing\n${broken}`,
    "main:3 'nothing'": `#include "long.glsl"\n${broken}`,
    "main:4 nothing": `#line 70\n#include "long.glsl"\n${broken}`,
    "/b/é/inner.glsl:4 nothing": shaderOf("color", '#include "é/outer.glsl"'),
    "/b/gap.glsl:2 404": shaderOf("color", '#include "gap.glsl"'),
    "/b/double.glsl:5 double": shaderOf("vec4(g(color.r))", '#include "double.glsl"'),
    "main:2 absent.glsl": shaderOf("color", '#if 1\n#include "absent.glsl"\n#endif'),
    "main:2 #endif": shaderOf("color", "\n#ifdef A\n#if 1\n#endif"),
    "main:1 MB": shaderOf("color", '#include "large.glsl"'),
    "/b/deep31.glsl:1 deep": shaderOf("color", '#include "deep0.glsl"'),
    "main:2 ShaderParams": "\nvec4 shader(vec4 color) { return color; }",
    "main:3 syntax": "vec4 shader(vec4 color, ShaderParams params) {\n  if (true) {\n  return color; }\n",
  };
  await each(edits, async (glsl, expected) => {
    const error = await failure(() => shader.update(glsl));
    const [{ file, line, message }] = error.diagnostics;
    const [place, word] = expected.split(" ");
    check(`${file.replace(root, "")}:${line}` === place && message.includes(word), error.message);
    check(error.code === "shader-compile" && shader.error === error && !/isoUser/.test(error.message), error.message);
  });
  same(colorOf(draw, shader), [0, 255, 0], "the last good code");

  const absent = await failure(() => draw.loadShader(`${root}/b/absent.glsl`));
  check(absent.code === "load-failed" && /absent\.glsl.*404/.test(absent.message), absent.message);
  const page = await failure(() => draw.loadShader(location.href));
  check(page.code === "load-failed" && /web page/.test(page.message), page.message);
  const nowhere = await failure(() => draw.createShader(shaderOf("color", '#include "long.glsl"')));
  check(/^shader:1: .*shaderDirectory/.test(nowhere.message), nowhere.message);
});

check("on localhost a changed file or include is swapped in, and a broken one is reported", async (kit) => {
  const { setup, shaderOf, same, check, DISC } = kit;
  const main = (green) => shaderOf(`vec4(RED, ${green}, 0, 1)`, '#include "red.glsl"');
  await save({ "c/main.glsl": main("0"), "c/red.glsl": "#define RED 0.2", "c/disc.glsl": DISC });
  const draw = await setup(4, 4, { shaderDirectory: `${root}/c/` });
  const [shader, shape] = [await draw.loadShader("main.glsl"), await draw.loadShape("disc.glsl")];
  const shows = (color) => until(() => `${colorOf(draw, shader)}` === `${color}`);

  await save({ "c/main.glsl": main("0.4"), "c/disc.glsl": `uniform float added;${DISC}` });
  await shows([51, 102, 0]);
  await until(() => shape.uniforms.length);
  for (const round of [1, 2]) {
    await save({ "c/red.glsl": "#define RED 0.2\nfloat x = nothing;" });
    await until(() => draw.errors.length);
    const [error] = draw.errors.splice(0);
    check(error.message.startsWith(`${root}/c/red.glsl:2: `) && shader.error === error, error.message);
    same(colorOf(draw, shader)[1], 102, "the last good code");
    await save({ "c/red.glsl": round === 1 ? "#define RED 0.6" : '#include "new.glsl"' });
    await until(() => shader.error !== error);
  }
  check(/new\.glsl/.test(draw.errors.pop()?.message), "the missing file is not reported");
  await save({ "c/new.glsl": "#define RED 1" });
  await shows([255, 102, 0]);
  same(shader.error, null, "the error");
});

check("onChanged leaves the swap to the caller, and watching ends when stopped or destroyed", async (kit) => {
  const { setup, shaderOf, same } = kit;
  const saveGreen = (green) => save({ "d/main.glsl": shaderOf(`vec4(0, ${green}, 0, 1)`) });
  await saveGreen(0.2);
  const draw = await setup(4, 4);
  const shader = await draw.loadShader(`${root}/d/main.glsl`);
  const changes = [];
  const watch = () => draw.watchShaders({ onChanged: (...change) => changes.push(change) });
  const stop = watch();
  await saveGreen(0.4);
  await until(() => changes.length);
  await settle();
  const [[file, changed, glsl]] = changes;
  same([changes.length, file, changed === shader], [1, `${root}/d/main.glsl`, true], "the changes");
  same(colorOf(draw, shader), [0, 51, 0], "before the caller swaps");
  await shader.update(glsl);
  same(colorOf(draw, shader), [0, 102, 0], "afterwards");

  stop();
  await saveGreen(0.6);
  await settle();
  watch();
  draw.destroy();
  await settle();
  same(changes.length, 1, "the changes after stopping");
});

check("a loaded effect follows its include, keeps its uniforms, and outlasts a broken edit", async (kit) => {
  const { setup, shaderOf, same } = kit;
  await save({
    "fx/main.glsl": shaderOf("paint()", '\ufeff#version 450\r\n#include "paint.glsl"\r'),
    "fx/paint.glsl": "uniform float red;\nvec4 paint() { return vec4(red, 0, 0, 1); }",
  });
  const draw = await setup(8, 8);
  draw.watchShaders();
  const effect = await draw.loadEffect(`${root}/fx/main.glsl`, { uniforms: { red: 0.2 } });
  const list = draw.record(() => draw.isolate({ effects: [effect] }, () => draw.fillRect(0, 0, 4, 4)));
  const color = () =>
    kit.pixel(
      kit.render(draw, () => draw.replay(list)),
      0,
      0,
    );
  same(color(), [51, 0, 0, 255], "at first");
  await save({ "fx/paint.glsl": "uniform float red;\nvec4 paint() { return vec4(red, u_bounds.z / 10, 0, 1); }" });
  await until(() => color()[1]);
  same(color(), [51, 102, 0, 255], "edited");
  await save({ "fx/paint.glsl": "\n\nvec4 paint() { return absent; }" });
  await until(() => draw.errors.length);
  const [{ file, line }] = draw.errors.splice(0)[0].diagnostics;
  same([file.endsWith("fx/paint.glsl"), line, color()], [true, 3, [51, 102, 0, 255]], "broken");
});

check("an include may name a whole URL, whose slashes are no comment", async ({ setup, shaderOf, same }) => {
  await save({ "url/blue.glsl": "#define BLUE 0.6" });
  const draw = await setup(4, 4, { shaderDirectory: root });
  draw.watchShaders()();
  const include = `#include "${location.origin}${root}/url/blue.glsl" /* one\n two */`;
  same(colorOf(draw, await draw.createShader(shaderOf("vec4(0, 0, BLUE, 1)", include))), [0, 0, 153], "the colour");
});
