// Races a scene's versions and words the outcome, for the page and for the command line alike.
import { difference } from "./pictures.js";
import { formatNumber } from "./statistics.js";

export const COLUMNS = ["renderer", "JavaScript ms", "worst", "until pixels ms", "worst", "mean", "count", "picture"];
export const DEFAULTS = { seconds: 0.75, rounds: 3 };
export const MEASURES = { script: "JavaScript thread", pixels: "Until the pixels exist" };

const MOST_DIFFERENCE = 0.01;
export const ON_THE_CPU = "canvas2d/cpu";
export const FLOOR = "floor";
const NOT_PEERS = [ON_THE_CPU, "webgl2", FLOOR];
// They are there for information, and get this share of the time.
const NOT_PEERS_SHARE = 0.25;
// A peer goes on to the next round if one of its medians is within this factor of the fastest peer's.
const CLOSE = 1.4;
// The usual winners run first, so that those far behind can stop early.
const RUNNING_ORDER = ["pixi", "canvaskit", "three", "thorvg", "canvas2d", "webgl2", "isoline", FLOOR];
// The first to have finished gives the reference picture.
const LISTING_ORDER = ["canvas2d", "canvaskit", "pixi", "thorvg", "three", "webgl2", "isoline", FLOOR];

export const rendererOf = (entrant) => entrant.split("/")[0];
export const isOurs = (entrant) => rendererOf(entrant) === "isoline";
const placeIn = (order, entrant) => order.indexOf(rendererOf(entrant));

function isRival({ scriptPeers = LISTING_ORDER, listedOnly = [] }, entrant, measure) {
  if (isOurs(entrant) || NOT_PEERS.includes(entrant)) return false;
  return measure === "pixels" || (scriptPeers.includes(rendererOf(entrant)) && !listedOnly.includes(entrant));
}

/** The result of the peer with the lowest median, if any finished. */
export const fastestPeer = (scene, results, measure) =>
  results
    .filter((result) => result[measure] && isRival(scene, result.entrant, measure))
    .sort((a, b) => a[measure].median - b[measure].median)[0];

/** The medians that a peer must beat to count. 0 for a measure in which it does not take part. */
function bestSoFar(scene, results, entrant) {
  const bestOf = (measure) =>
    isRival(scene, entrant, measure) ? (fastestPeer(scene, results, measure)?.[measure].median ?? Infinity) : 0;
  return isRival(scene, entrant, "pixels") && { script: bestOf("script"), pixels: bestOf("pixels") };
}

/** A scene's versions in running order. `only` lists renderers, or single versions such as "canvaskit/msaa". */
export const entrantsOf = (scene, only) =>
  Object.keys(scene.versions)
    .filter((entrant) => !only || only.includes(entrant) || only.includes(rendererOf(entrant)))
    .sort((a, b) => placeIn(RUNNING_ORDER, a) - placeIn(RUNNING_ORDER, b));

/** Puts results in order, and says in each how its picture compares with the first. */
export function comparePictures(scene, results) {
  results.sort((a, b) => placeIn(LISTING_ORDER, a.entrant) - placeIn(LISTING_ORDER, b.entrant));
  const [reference, ...others] = scene.picturesDiffer ? [] : results.filter((result) => result.picture);
  for (const result of others) {
    result.reference = reference.entrant;
    result.difference = difference(result.picture, reference.picture);
    result.mismatch = result.difference > (scene.mostDifference ?? MOST_DIFFERENCE);
  }
  return results;
}

export const failureOf = (entrant, error) => ({ entrant, failure: error.message.split("\n")[0] });

function goesOn(scene, results, { entrant, failure, remark, ...times }) {
  if (failure || remark) return false;
  const isClose = (measure) =>
    isRival(scene, entrant, measure) &&
    times[measure].median <= CLOSE * fastestPeer(scene, results, measure)[measure].median;
  return isOurs(entrant) || Object.keys(MEASURES).some(isClose);
}

/** For each measure, the round with the middle median. A round that failed fails the version. */
function middleOf(rounds) {
  const middle = (measure) =>
    rounds.map((round) => round[measure]).sort((a, b) => a.median - b.median)[rounds.length >> 1];
  return rounds.find(({ failure }) => failure) ?? { ...rounds[0], script: middle("script"), pixels: middle("pixels") };
}

/**
 * Runs each version through `measure({ entrant, seconds, best })`. Then isoline and the leading peers take turns for
 * more rounds, so that a drift in the machine's speed meets them all.
 */
export async function race(scene, { only, seconds, rounds }, measure) {
  const time = (job) =>
    measure(job).then(
      (result) => ({ ...result, entrant: job.entrant }),
      (error) => failureOf(job.entrant, error),
    );
  const first = [];
  for (const entrant of entrantsOf(scene, only)) {
    const share = NOT_PEERS.includes(entrant) ? NOT_PEERS_SHARE : 1;
    first.push(await time({ entrant, seconds: share * seconds, best: bestSoFar(scene, first, entrant) }));
  }
  const taken = first.map((result) => [result]);
  const isRace = fastestPeer(scene, first, "pixels");
  const finalists = isRace ? taken.filter(([result]) => goesOn(scene, first, result)) : [];
  for (let round = 1; round < rounds; round++)
    for (const results of finalists) results.push(await time({ entrant: results[0].entrant, seconds }));
  return comparePictures(scene, taken.map(middleOf));
}

/** One table row: a cell for each of COLUMNS. */
export function cellsOf({ entrant, failure, script, pixels, count, remark, difference, mismatch, reference }) {
  const name = NOT_PEERS.includes(entrant) ? `${entrant} (not a peer)` : entrant;
  if (failure) return [name, ...COLUMNS.slice(2).fill(""), `FAILED: ${failure}`];
  const times = [script?.median, script?.worst, pixels.median, pixels.worst, pixels.mean];
  const match = reference && `${mismatch ? "MISMATCH: " : ""}${(100 * difference).toFixed(2)}% unlike ${reference}`;
  const cells = times.map((time) => (time === undefined ? "" : formatNumber(time)));
  return [name, ...cells, remark ? `${count}, ${remark}` : String(count), match ?? ""];
}

function ratioToFastest(measure, ours, fastest) {
  if (!fastest) return [];
  const [median, worst] = ["median", "worst"].map((of) => formatNumber(fastest[measure][of] / ours[measure][of]));
  const caution = ours.mismatch || fastest.mismatch ? " (the pictures do not match)" : "";
  return [
    `${MEASURES[measure]}: isoline is ${median}× as fast as ${fastest.entrant}, worst to worst ${worst}×${caution}`,
  ];
}

/** The lines under a scene's table: ratios to the fastest peer, or between isoline's own versions, and notes. */
export function conclusionsOf(scene, results) {
  const finished = results.filter((result) => !result.failure);
  const [ours, ...variants] = finished.filter(({ entrant }) => isOurs(entrant));
  if (!ours) return [];
  const relative = (variant, measure) => formatNumber(variant[measure].median / ours[measure].median);
  return [
    ...Object.keys(MEASURES).flatMap((measure) => ratioToFastest(measure, ours, fastestPeer(scene, results, measure))),
    ...variants.map(
      (variant) =>
        `${variant.entrant} takes ${relative(variant, "script")}× the JavaScript time of ${ours.entrant}, ` +
        `and ${relative(variant, "pixels")}× its time until the pixels exist`,
    ),
    ...finished.flatMap(({ entrant, notes }) => notes.map((note) => `${entrant}: ${note}`)),
  ];
}
