import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { before, test } from "node:test";
import { parseAst } from "rolldown/parseAst";
import { run } from "../../tools/commands.mjs";

const read = (path) => readFileSync(path, "utf8");
const readReference = (path) => read(join("build/reference", path)).replaceAll("<wbr/>", "");

function exportsOf(file) {
  return parseAst(read(file), { lang: "dts" }).body.flatMap(({ type, source, specifiers, declaration }) => {
    if (type === "ExportAllDeclaration") return exportsOf(join(dirname(file), source.value.replace(/js$/, "d.ts")));
    if (type === "ExportDefaultDeclaration") return "default";
    if (type !== "ExportNamedDeclaration") return [];
    if (!declaration) return specifiers.map(({ exported }) => exported.name);
    return (declaration.declarations ?? [declaration]).map(({ id }) => id.name);
  });
}

before(() => assert.ok(run(["node", "tools/build-reference.mjs"])));

for (const [path, { types }] of Object.entries(JSON.parse(read("package.json")).exports)) {
  if (!types) continue;
  const entry = `isoline${path.slice(1)}`;
  test(`the reference names every export of ${entry}`, () => {
    const link = `modules/${entry.replace("/", "_")}.html`;
    assert.ok(readReference("index.html").includes(link));
    const page = readReference(link);
    const names = exportsOf(types);
    assert.ok(names.length);
    assert.deepEqual(
      names.filter((name) => !page.includes(`>${name}<`)),
      [],
    );
  });
}

test("Draw's page has the calls and settings that it inherits, with their comments", () => {
  const page = readReference("interfaces/isoline.Draw.html");
  for (const name of ["fillCircle", "text", "loadImage", "createShader", "isolate", "mesh", "lineWidth", "fontSize"])
    assert.ok(page.includes(`<span>${name}</span>`), name);
  assert.ok(page.includes("Restores what the last"));
});
