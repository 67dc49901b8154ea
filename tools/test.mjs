// Usage: test.mjs [WORD...]
// npm test: installs what is missing, then runs every step, or the web builds and the steps whose names hold a WORD.
// Unless it is named, SwiftShader runs only a part of the browser tests.
// A linter or a build counts as one test.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { filesUnder, make, run } from "./commands.mjs";
import { linters } from "./lint.mjs";
import { setUp } from "./setup.mjs";

const REPORT = "build/tests.tap";
const LONGEST_FILE_MS = 8 * 60_000;

// Both drivers in full would take too long for every run. These files cover each route to the pixels.
const ON_BOTH_DRIVERS = /^tests\/browser\/(coverage|clips|images|text-looks|shader-reach|effects|depth)\.test/;

const words = process.argv.slice(2);

const countAsOne = (succeeded) => ({ passed: succeeded ? 1 : 0, failed: succeeded ? 0 : 1, skipped: 0 });
const single = (check) => async () => countAsOne(await check());

const suite = (pattern, env) => () => {
  const files = filesUnder(["tests"], /\.test\.mjs$/).filter((file) => pattern.test(file));
  if (!files.length) return countAsOne(false);
  rmSync(REPORT, { force: true });
  const reporters = Object.entries({ spec: "stdout", tap: REPORT }).flatMap(([format, destination]) => [
    `--test-reporter=${format}`,
    `--test-reporter-destination=${destination}`,
  ]);
  const succeeded = run(
    [
      "node",
      "--test",
      `--test-timeout=${LONGEST_FILE_MS}`,
      `--test-concurrency=${availableParallelism()}`,
      ...reporters,
      ...files,
    ],
    env,
  );
  const report = existsSync(REPORT) ? readFileSync(REPORT, "utf8") : "";
  const count = (word) => Number(report.match(new RegExp(`^# ${word} (\\d+)$`, "m"))?.[1] ?? 0);
  return {
    passed: count("pass"),
    // A runner that dies leaves no counts.
    failed: Math.max(count("fail") + count("cancelled"), succeeded ? 0 : 1),
    skipped: count("skipped") + count("todo"),
  };
};

const steps = [
  ...Object.entries(linters).map(([name, check]) => [name, single(check)]),
  ["build and tsc", single(() => run(["node", "tools/build.mjs"]))],
  ["build of the demos", single(() => make("demos.mk"))],
  ["build of the site", single(() => run(["node", "tools/build-site.mjs"]))],
  ["native build", single(() => make("native.mk"))],
  ["native tests", suite(/^tests\/native\//)],
  ["package tests", suite(/^tests\/(?!native\/|browser\/|playground\/|manual\/)/)],
  ["tests of the manual", suite(/^tests\/manual\//)],
  ["playground tests", suite(/^tests\/playground\//)],
  ["browser tests on llvmpipe", suite(/^tests\/browser\//, { ISOLINE_DRIVER: "llvmpipe" })],
  [
    "browser tests on swiftshader",
    suite(words.length ? /^tests\/browser\// : ON_BOTH_DRIVERS, { ISOLINE_DRIVER: "swiftshader" }),
  ],
];

const chosen = steps.filter(
  ([name]) => !words.length || name.startsWith("build") || words.some((word) => name.includes(word)),
);
const unknown = words.find((word) => !steps.some(([name]) => name.includes(word)));
if (unknown) {
  console.error(`No step is named ${unknown}. The steps are: ${steps.map(([name]) => name).join(", ")}.`);
  process.exit(1);
}

const results = [];
if (await setUp({ forTests: true })) {
  for (const [name, step] of chosen) {
    console.log(`\n== ${name}`);
    const start = Date.now();
    results.push({ name, ...(await step()), seconds: Math.round((Date.now() - start) / 1000) });
  }
} else {
  results.push({ name: "set-up", ...countAsOne(false), seconds: 0 });
}

console.log();
for (const { name, passed, failed, seconds } of results)
  console.log(`${failed ? "FAIL" : "ok  "} ${name}: ${passed} of ${passed + failed}, ${seconds} s`);
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log(
  `${total("passed")} passed, ${total("failed")} failed${total("skipped") ? `, ${total("skipped")} skipped` : ""}`,
);
process.exitCode = total("failed") ? 1 : 0;
