// Every call of the package's declarations, with bad arguments. ISOLINE_SEEDS, such as 7 or 100-999, picks other seeds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readApi } from "./api-shapes.mjs";
import { inPage } from "./harness.mjs";

const members = readApi();
const [first, last = first] = (process.env.ISOLINE_SEEDS ?? "1-2").split("-").map(Number);

test("the declarations give every function that is exported, and every setting", () =>
  inPage(async ({ setup, same }, members) => {
    const { exported } = await import("/tests/browser/api-values.js");
    const draw = await setup(2, 2, { pixelRatio: 1 });
    draw.push({ "": 0 });
    draw.pop();
    await null;
    const settings = /one of (.*), not/.exec(draw.errors.pop().message)[1].split(", ");
    // The bundler's own exports have names of one or two letters.
    const functions = Object.keys(exported).filter((name) => name.length > 2 && typeof exported[name] === "function");
    const known = new Set(["IsolineError", ...members.flatMap(({ owner, name }) => [owner, name])]);
    same(
      [...functions, ...settings].filter((name) => !known.has(name)),
      [],
      "missing",
    );
  }, members));

test("each wrong value in each place of each call gets an IsolineError that names the place", {
  timeout: 600_000,
}, async () => {
  const { count, faults } = await inPage(async (_, members) => {
    const { makeWorld } = await import("/tests/browser/api-values.js");
    const { tryEveryMistake } = await import("/tests/browser/api-mistakes.js");
    const { expectCleanFrame } = await import("/tests/browser/api-random.js");
    const world = await makeWorld();
    const outcome = await tryEveryMistake(world, members);
    await expectCleanFrame(world.draw, "afterwards");
    return outcome;
  }, members);
  assert.deepEqual(faults, []);
  assert.ok(count > 5000, `only ${count} wrong calls`);
});

for (let seed = first; seed <= last; seed++) {
  test(`random calls throw only IsolineErrors, and the next frame is right: seed ${seed}`, { timeout: 180_000 }, () =>
    inPage(
      async ({ same }, [members, seed]) => {
        const { makeWorld } = await import("/tests/browser/api-values.js");
        const { Caller, expectCleanFrame } = await import("/tests/browser/api-random.js");
        const world = await makeWorld({ coordinates: seed & 1 ? "centered" : "css" });
        const caller = new Caller(world, members, seed);
        for (let round = 0; round < 4; round++) {
          await caller.run(200);
          same(caller.faults, [], "faults");
          await expectCleanFrame(world.draw, `after round ${round}`);
        }
        world.draw.destroy();
        await caller.run(200);
        same(caller.faults, [], "faults after destroy");
      },
      [members, seed],
    ),
  );
}
