// Runs each C test of build/native/run, which `make -f native.mk` builds.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const program = "build/native/run";
const options = {
  cwd: fileURLToPath(new URL("../..", import.meta.url)),
  encoding: "utf8",
  env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1", UBSAN_OPTIONS: "print_stacktrace=1" },
  timeout: 300_000,
};

for (const name of execFileSync(program, options).trim().split("\n")) {
  test(name.replaceAll("_", " "), () => {
    const { status, signal, stderr } = spawnSync(program, [name], options);
    assert.ok(status === 0, `${program} ${name} ended with ${status ?? signal}\n${stderr}`);
  });
}
