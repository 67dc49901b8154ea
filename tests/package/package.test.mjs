// The built package as its users get it.
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { project, published, readPublished, root, run, tarball } from "./installed.mjs";
import { undocumented } from "./undocumented.mjs";

const manifest = JSON.parse(readPublished("package.json"));
const entries = Object.keys(manifest.exports)
  .filter((entry) => !entry.endsWith(".json"))
  .map((entry) => `isoline${entry.slice(1)}`);

const runModule = (source) => run(process.execPath, ["--input-type=module", "--eval", source]);

const runTool = (name, ...parameters) => run(join(root, "node_modules/.bin", name), parameters);

test("the package has no dependencies, and exports every entry that was built", () => {
  assert.deepEqual(Object.keys(manifest.dependencies ?? {}), []);
  assert.deepEqual(
    Object.values(manifest.exports)
      .flatMap((entry) => entry.default ?? [])
      .sort(),
    published
      .filter((path) => /^dist\/[^/]+\.js$/.test(path))
      .map((path) => `./${path}`)
      .sort(),
  );
});

test("publint finds nothing", () => {
  assert.match(runTool("publint", tarball, "--strict").stdout, /All good/);
});

test("arethetypeswrong finds nothing", () => {
  runTool("attw", tarball, "--config-path", join(root, ".attw.json"), "--no-definitely-typed");
});

test("every public name has TSDoc", () => {
  const sample = "/** A */\nexport interface A {\n    /** b */\n    b: 1;\n    c(): 2;\n}\nexport type D = 3;";
  assert.deepEqual(undocumented(sample), ["A.c", "D"]);
  const files = published.filter((path) => path.endsWith(".d.ts"));
  assert.deepEqual(
    files.flatMap((path) => undocumented(readPublished(path)).map((name) => `${path}: ${name}`)),
    [],
  );
});

test("LICENSE has a notice for each package and header that is bundled", () => {
  const textsIn = (folder, pattern) =>
    readdirSync(join(root, folder), { recursive: true })
      .filter((path) => pattern.test(path))
      .map((path) => readFileSync(join(root, folder, path), "utf8"));
  const matches = (texts, pattern) => texts.flatMap((text) => [...text.matchAll(pattern)].map(([, name]) => name));
  const modules = JSON.parse(readFileSync(join(root, "build/bundled-modules.json"), "utf8"));
  const imported = matches(modules, /.*node_modules\/((?:@[^/]+\/)?[^/]+)/g);
  // The build's tools turn these packages' files into generated source.
  const read = matches(textsIn("tools", /\.mjs$/), /(?:\)\.resolve\(["`]|= "node_modules\/)((?:@[\w-]+\/)?[\w-]+)\//g);
  const headers = matches(textsIn("src", /\.[ch]$/), /#include <(stb_\w+)\.h>/g);
  assert.ok(imported.includes("woff-lib") && read.includes("@webgpu/glslang") && headers.includes("stb_image"));

  const license = readPublished("LICENSE");
  const notices = [...[...imported, ...read].map((name) => `(npm: ${name})`), ...headers];
  assert.deepEqual(
    [...new Set(notices)].filter((notice) => !license.includes(notice)),
    [],
  );
});

test("importing any entry in Node prints nothing and adds no global", () => {
  const output = runModule(`
    const before = Object.getOwnPropertyNames(globalThis);
    for (const entry of ${JSON.stringify(entries)}) await import(entry);
    for (const name of Object.getOwnPropertyNames(globalThis)) if (!before.includes(name)) console.log(name);`);
  assert.deepEqual(output, { stdout: "", stderr: "" });
});

test("Path reads and refuses SVG path data in Node", () => {
  runModule(`
    import assert from "node:assert/strict";
    import { IsolineError, Path } from "isoline";
    assert.deepEqual(new Path("m1 2h3v4z"), new Path().moveTo(1, 2).lineTo(4, 2).lineTo(4, 6).closePath());
    assert.notDeepEqual(new Path("m1 2h3"), new Path("m1 2v3"));
    assert.throws(() => new Path("M1 2 L"), IsolineError);`);
});

for (const [module, resolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`a strict TypeScript program checks against the published types, with ${resolution} resolution`, () => {
    cpSync(join(root, "tests/package/program.mts"), join(project, "program.mts"));
    const options = `--strict --noEmit --target es2022 --lib es2022,dom --module ${module} --moduleResolution ${resolution}`;
    const declarations = published
      .filter((path) => path.endsWith(".d.ts"))
      .map((path) => `node_modules/isoline/${path}`);
    runTool("tsc", ...options.split(" "), "program.mts", ...declarations);
  });
}
