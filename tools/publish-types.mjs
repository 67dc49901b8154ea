import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Copies to dist/types the declarations of these sources under web/, and those that they refer to. */
export function publishTypes(entries) {
  const wanted = new Set(entries.map((path) => path.replace(/^web\/(.*)\.ts$/, "$1.d.ts")));
  for (const file of wanted) {
    const built = join("build/types/web", file);
    cpSync(built, join("dist/types", file));
    for (const [, path] of readFileSync(built, "utf8").matchAll(/"(\.[^"]*)\.js"/g))
      wanted.add(join(dirname(file), `${path}.d.ts`));
  }
}
