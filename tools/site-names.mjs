// Reads the names that the playground's editors complete, from the built types and from the shaders.
import { readdirSync, readFileSync } from "node:fs";
import { filesUnder } from "./commands.mjs";

const COMMENT = String.raw`(?:/\*\*((?:(?!\*/)[\s\S])*)\*/\s*)?`;
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|interface) (\w+)(.*)\{\n((?: .*\n)*)\}/gm;
const MEMBER = new RegExp(String.raw`^ {4}${COMMENT}(readonly |get )?(\w+)\??([(:].*)`, "gm");
const FUNCTION = new RegExp(String.raw`${COMMENT}export declare (?:function|class|const) (\w+)(.*)`, "g");

function completion(label, signature, comment = "", type = signature.startsWith("(") ? "function" : "property") {
  const parameters = [...signature.matchAll(/[(,] ?((?:\.\.\.)?\w+\??):/g)].map(([, name]) => name);
  const info = comment
    .split("@example")[0]
    .replace(/^\s*\* ?/gm, "")
    .replace(/\s+/g, " ")
    .trim();
  const detail = type === "function" ? `(${parameters.join(", ")})` : signature.replace(/^(\(\))?: | ?[;{]$/g, "");
  return { label, type, detail, info: info || undefined };
}

function drawMembers(types) {
  const declarations = [...types.matchAll(DECLARATION)];
  const members = new Map();
  const owners = new Set(["Draw"]);
  for (const owner of owners) {
    for (const [, , heritage, body] of declarations.filter(([, name]) => name === owner)) {
      for (const parent of heritage.match(/\b[A-Z]\w+/g) ?? []) owners.add(parent);
      for (const [, comment, modifier, name, signature] of body.matchAll(MEMBER))
        if (!members.has(name)) members.set(name, completion(name, signature, comment, modifier && "constant"));
    }
  }
  members.delete("constructor");
  return [...members.values()];
}

async function exportedNames(types) {
  const known = new Map(
    [...types.matchAll(FUNCTION)].map(([, comment, name, rest]) => [
      name,
      completion(name, rest.startsWith("(") ? rest : "", comment),
    ]),
  );
  const entries = readdirSync("dist").filter((file) => file.endsWith(".js") && file !== "vite.js");
  const namesOf = async (file) => {
    const stem = file.slice(0, -".js".length);
    // The main file also exports what its chunks share, under short names.
    const names = Object.keys(await import(`../dist/${file}`)).filter((name) => known.has(name));
    return [stem === "isoline" ? stem : `isoline/${stem}`, names.map((name) => known.get(name))];
  };
  return Object.fromEntries(await Promise.all(entries.map(namesOf)));
}

function glslNames() {
  const helpers = new Map();
  for (const file of filesUnder(["shaders/include"], /\.glsl$/)) {
    for (const [, result, label, parameters] of readFileSync(file, "utf8").matchAll(/^(\w+) (\w+)(\(.*?\)) \{/gm))
      if (!label.startsWith("iso_") && !helpers.has(label))
        helpers.set(label, { label, info: `${result} ${label}${parameters}` });
  }
  const user = readFileSync("shaders/user.glsl", "utf8");
  const variables = (text, type) =>
    [...text.matchAll(/^ *(vec\d) ([\w, ]+);/gm)].flatMap(([, detail, list]) =>
      list.split(", ").map((label) => ({ label, detail, type })),
    );
  const structures = /struct (\w+) \{([^}]*)\}/g;
  return {
    glsl: [...helpers.values(), ...variables(user.replace(structures, "")), { label: "u_image", detail: "sampler2D" }],
    glslMembers: [...user.matchAll(structures)].flatMap(([, name, body]) => variables(body, name)),
  };
}

export async function readNames() {
  const types = filesUnder(["dist/types"], /\.d\.ts$/)
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  return { draw: drawMembers(types), exports: await exportedNames(types), ...glslNames() };
}
