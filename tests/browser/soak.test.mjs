// Every kind of resource is loaded, drawn and destroyed in each round. ISOLINE_ROUNDS=10000 runs it in full.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needsChromium } from "./harness.mjs";
import { openResourcePage } from "./resources-harness.mjs";

const ROUNDS = Number(process.env.ISOLINE_ROUNDS ?? 200);
// By then the caches have filled and emptied at least once.
const EARLY_ROUND = Math.max(100, ROUNDS / 5);

/** How much each may differ, whatever the number of rounds, for the phase of a cache. */
const SLACK = { heapBytes: 250_000, glObjects: 40, glNames: 80, fontFaces: 0, scriptBytes: 100_000 };

/** The bytes of all JavaScript values and buffers. Compiled code is left out, since it grows as more is optimised. */
async function scriptBytes(session) {
  const chunks = [];
  const collect = ({ chunk }) => chunks.push(chunk);
  session.on("HeapProfiler.addHeapSnapshotChunk", collect);
  await session.send("HeapProfiler.takeHeapSnapshot");
  session.off("HeapProfiler.addHeapSnapshotChunk", collect);
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  let bytes = (await session.send("Runtime.getHeapUsage")).backingStorageSize ?? 0;
  for (let at = 0; at < nodes.length; at += fields.length) {
    const type = types[0][nodes[at + fields.indexOf("type")]];
    if (!/code|native|hidden|shape/.test(type)) bytes += nodes[at + fields.indexOf("self_size")];
  }
  return bytes;
}

test(`${ROUNDS} rounds of every resource leave nothing behind`, needsChromium("forced collection"), async (t) => {
  const { page, run } = await openResourcePage(t);
  const session = await page.context().newCDPSession(page);
  const withKit = (body, argument) =>
    run(`async (kit, argument) => (${body})(await import("/tests/browser/soak-kit.js"), kit, argument)`, argument);
  async function usageAfter(count) {
    await withKit(({ soakUntil }, { sources }, count) => soakUntil(count, sources), count);
    // The first leaves what finalizers hold.
    for (let i = 0; i < 2; i++) await session.send("HeapProfiler.collectGarbage");
    const found = { ...(await withKit(({ usage }) => usage())), scriptBytes: await scriptBytes(session) };
    console.log(`after round ${count}: ${JSON.stringify(found)}`);
    return found;
  }
  const early = await usageAfter(EARLY_ROUND);
  const last = await usageAfter(ROUNDS);
  const grown = Object.keys(SLACK).filter((name) => last[name] - early[name] > SLACK[name]);
  assert.deepEqual({ grown, uncollected: last.uncollected }, { grown: [], uncollected: [] });
});
