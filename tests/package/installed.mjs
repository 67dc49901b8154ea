// Packs the built package, and installs that file into an empty project away from the checkout.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const project = realpathSync(mkdtempSync(join(tmpdir(), "isoline-")));
after(() => rmSync(project, { recursive: true }));

/** Runs a program, which must succeed. */
export function run(program, parameters, cwd = project) {
  const { status, stdout, stderr } = spawnSync(program, parameters, { cwd, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return { stdout, stderr };
}

const packing = ["pack", "--json", "--ignore-scripts", "--pack-destination", project];
const [{ files, filename }] = JSON.parse(run("npm", packing, root).stdout);
export const tarball = join(project, filename);
export const published = files.map(({ path }) => path);

writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
run("npm", ["install", "--offline", "--no-audit", "--no-fund", "--prefix", project, tarball]);

export const readPublished = (path) => readFileSync(join(project, "node_modules/isoline", path), "utf8");
