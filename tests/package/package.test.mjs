// The built package as its users get it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "isoline-"));
after(() => rmSync(project, { recursive: true }));

function run(program, parameters, cwd = project) {
  const { status, stdout, stderr } = spawnSync(program, parameters, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return { stdout, stderr };
}

// Only the files that npm would publish are installed, away from the checkout and its node_modules.
const [{ files }] = JSON.parse(run("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], root).stdout);
const published = files.map(({ path }) => path);
for (const path of published) cpSync(join(root, path), join(project, "node_modules/isoline", path));
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const entries = Object.keys(manifest.exports).map((entry) => `isoline${entry.slice(1)}`);

const runModule = (source) => run(process.execPath, ["--input-type=module", "--eval", source]);

test("the package has its licence and no dependencies", () => {
  assert.ok(published.includes("LICENSE"));
  assert.deepEqual(Object.keys(manifest.dependencies ?? {}), []);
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
    run(join(root, "node_modules/.bin/tsc"), [...options.split(" "), "program.mts", ...declarations]);
  });
}
