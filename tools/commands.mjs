// Runs other programs from the repository's root.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** Shows the program's output, and tells whether it succeeded. */
export function run([program, ...parameters], env = {}) {
  const { status, error } = spawnSync(program, parameters, { stdio: "inherit", env: { ...process.env, ...env } });
  if (error) console.error(`${program} could not be run: ${error.message}`);
  return status === 0;
}

export const make = (file) => run(["make", "--silent", "-f", file, `-j${availableParallelism()}`]);

/** The program's output, or undefined if it failed. */
export function outputOf([program, ...parameters], input = "") {
  const { status, stdout } = spawnSync(program, parameters, { input, encoding: "utf8" });
  return status === 0 ? stdout : undefined;
}

/** The paths under these folders that match a pattern, sorted. */
export const filesUnder = (folders, pattern) =>
  folders
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => pattern.test(path))
    .sort();
