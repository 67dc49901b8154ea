// A short, seeded search of each parser. `npm run fuzz` makes the long one.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { before, describe, test } from "node:test";
import { make } from "../../tools/commands.mjs";
import { fuzz } from "./run.mjs";

// `leastEdges` is about four fifths of what each reaches. Fewer means that its seeds are being refused at the door.
const SEARCHES = {
  font: { runs: 4000, leastEdges: 1700 },
  markup: { runs: 3000, leastEdges: 1900 },
  aseprite: { runs: 30_000, leastEdges: 480, needsData: true },
  png: { runs: 30_000, leastEdges: 220, needsData: true },
  glsl: { runs: 4000, leastEdges: 580 },
  spirv: { runs: 8000, leastEdges: 520 },
};
const lacksData = !existsSync("../shared/data") && !process.env.CI && "../shared/data is absent";

describe("fuzzing", { concurrency: availableParallelism() }, () => {
  before(() => assert.ok(make("fuzz.mk"), "the fuzzer was not built"));
  for (const [name, { runs, leastEdges, needsData }] of Object.entries(SEARCHES))
    test(`${runs} inputs find no fault in ${name}`, { skip: needsData && lacksData }, async (context) => {
      const { edges } = await fuzz(name, { runs });
      context.diagnostic(`${edges} edges`);
      assert.ok(edges >= leastEdges, `only ${edges} edges were reached`);
    });
});
