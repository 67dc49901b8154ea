// Writes the API reference to build/reference, from dist/types. TypeDoc cannot load TypeScript 7, so it lives in
// tools/reference with a compiler of its own, and is installed there on first use.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { run } from "./commands.mjs";

const HOME = "tools/reference";
const OUT = "build/reference";
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

const isInstalled = Object.entries(readJson(`${HOME}/package.json`).devDependencies).every(([name, version]) => {
  const manifest = `${HOME}/node_modules/${name}/package.json`;
  return existsSync(manifest) && readJson(manifest).version === version;
});
if (!isInstalled && !run(["npm", "ci", "--prefix", HOME, "--include=dev", "--no-audit", "--no-fund"])) process.exit(1);
const { Application, Converter } = await import(
  pathToFileURL(createRequire(resolve(HOME, "package.json")).resolve("typedoc"))
);

/** What each entry point is imported as, by the path of its types. */
const entries = new Map(
  Object.entries(readJson("package.json").exports)
    .filter(([, { types }]) => types)
    .map(([name, { types }]) => [resolve(types), `isoline${name.slice(1)}`]),
);

const application = await Application.bootstrapWithPlugins({
  entryPoints: [...entries.keys()],
  tsconfig: `${HOME}/tsconfig.json`,
  name: "isoline",
  readme: "none",
  disableSources: true,
  excludeProtected: true,
  excludeExternals: true,
  // A few helper types are not exported, and show by name alone.
  validation: { notExported: false },
  logLevel: "Warn",
});
application.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (reflection.parent !== context.project) return;
  const [file] = context.getSymbolFromReflection(reflection).declarations;
  reflection.name = entries.get(resolve(file.fileName));
});

const project = await application.convert();
if (project) {
  application.validate(project);
  await application.generateDocs(project, OUT);
}
if (!project || application.logger.hasErrors() || application.logger.hasWarnings()) process.exit(1);
console.log(`The API reference is in ${OUT}/index.html.`);
