// Makes a module of a sample.
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { parseAst } from "rolldown/parseAst";

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));

/** Each entry point's file, from the root of the checkout. */
export const entryFiles = Object.fromEntries(
  Object.entries(exports).flatMap(([name, { default: file }]) =>
    file ? [[`isoline${name.slice(1)}`, file.slice(1)]] : [],
  ),
);

/** What cannot lie in a frame's body, or makes frames itself. */
const OUTSIDE_FRAMES = /^(import|export)\b|\bawait\b|\bdraw\.(frame|loop|record|createTarget|watchShaders)\(/;

function namesOf(statement) {
  if (statement.type === "ImportDeclaration") return statement.specifiers.map(({ local }) => local.name);
  return (statement.declarations ?? [statement]).flatMap(({ id }) => id?.name ?? []);
}

const keep = (statements) => `keepNames({ ${statements.flatMap(namesOf).filter((name) => name !== "draw")} });`;

/** Puts in a frame what follows the last statement that cannot be in one. */
export function framed(code) {
  const { body } = parseAst(code);
  const count = 1 + body.findLastIndex(({ start, end }) => OUTSIDE_FRAMES.test(code.slice(start, end)));
  const cut = body[count]?.start ?? code.length;
  const before = `${code.slice(0, cut)}\n${keep(body.slice(0, count))}`;
  if (!/\bdraw\b/.test(code.slice(cut))) return `${code}\n${keep(body)}`;
  return `${before}\ndraw.frame(() => {\n${code.slice(cut)}\n${keep(body.slice(count))}\n});`;
}

/** Renders the component that `code` exports. */
export const inStrictMode = (code) => `${code.replace(/^export default /m, "const Sample = ")}
  import { StrictMode } from "react";
  import { createRoot } from "react-dom/client";
  document.querySelector("canvas").remove();
  createRoot(document.body.appendChild(document.createElement("div"))).render(<StrictMode><Sample /></StrictMode>);`;

/** isoline is left out, and imported from `root`. */
export async function bundle(code, folder, root = "") {
  const external = (context) =>
    context.onResolve({ filter: /^isoline/ }, ({ path }) =>
      entryFiles[path] ? { path: root + entryFiles[path], external: true } : undefined,
    );
  const { outputFiles } = await build({
    stdin: { contents: code, loader: "jsx", resolveDir: folder },
    bundle: true,
    treeShaking: false,
    format: "esm",
    jsx: "automatic",
    loader: { ".glsl": "text" },
    plugins: [{ name: "isoline", setup: external }],
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0].text;
}
