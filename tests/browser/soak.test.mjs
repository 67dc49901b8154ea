// Every kind of resource is loaded, drawn and destroyed in each round. ISOLINE_ROUNDS=10000 runs it in full.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needsChromium } from "./harness.mjs";
import { openResourcePage } from "./resources-harness.mjs";

const ROUNDS = Number(process.env.ISOLINE_ROUNDS ?? 200);
// By then the caches have filled and emptied at least once.
const EARLY_ROUND = Math.max(100, ROUNDS / 5);

/** How much each may differ, whatever the number of rounds, for the phase of a cache or for code that was optimised. */
const SLACK = { heapBytes: 250_000, glObjects: 40, glNames: 80, fontFaces: 0, scriptBytes: 600_000 };

test(`${ROUNDS} rounds of every resource leave nothing behind`, needsChromium("forced collection"), async (t) => {
  const { page, run } = await openResourcePage(t);
  const session = await page.context().newCDPSession(page);
  const withKit = (body, argument) =>
    run(`async (kit, argument) => (${body})(await import("/tests/browser/soak-kit.js"), kit, argument)`, argument);
  async function usageAfter(count) {
    await withKit(({ soakUntil }, { sources }, count) => soakUntil(count, sources), count);
    // The first leaves what finalizers hold.
    for (let i = 0; i < 2; i++) await session.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize = 0 } = await session.send("Runtime.getHeapUsage");
    const found = { ...(await withKit(({ usage }) => usage())), scriptBytes: usedSize + backingStorageSize };
    console.log(`after round ${count}: ${JSON.stringify(found)}`);
    return found;
  }
  const early = await usageAfter(EARLY_ROUND);
  const last = await usageAfter(ROUNDS);
  const grown = Object.keys(SLACK).filter((name) => last[name] - early[name] > SLACK[name]);
  assert.deepEqual({ grown, uncollected: last.uncollected }, { grown: [], uncollected: [] });
});
