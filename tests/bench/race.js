// Races a scene's versions and words the outcome, for the page and for the command line alike.
import { SCENES } from "./scenes/index.js";
import { formatNumber } from "./statistics.js";

export const COLUMNS = ["renderer", "JavaScript ms", "until pixels ms", "mean", "worst", "frames", "picture"];
export const DEFAULT_SECONDS = 2;

const MOST_DIFFERENCE = 0.01;
const NOT_A_PEER = "canvas2d/cpu";
// The first to finish gives the reference picture.
const ORDER = ["canvas2d", "canvaskit", "pixi", "thorvg", "three", "isoline"];

const rendererOf = (entrant) => entrant.split("/")[0];

/** Runs each version through `measure(job)`. `only` lists renderers, or single versions such as "canvaskit/msaa". */
export async function race(sceneName, { only, seconds }, measure) {
  const scene = SCENES[sceneName];
  const entrants = Object.keys(scene.versions)
    .filter((entrant) => !only || only.includes(entrant) || only.includes(rendererOf(entrant)))
    .sort((a, b) => ORDER.indexOf(rendererOf(a)) - ORDER.indexOf(rendererOf(b)));
  const results = [];
  for (const entrant of entrants) {
    const reference = scene.picturesDiffer ? undefined : results.find((result) => result.picture);
    try {
      const result = await measure({ sceneName, entrant, seconds, reference: reference?.picture });
      const mismatch = result.difference > (scene.mostDifference ?? MOST_DIFFERENCE);
      results.push({ ...result, entrant, mismatch, reference: reference?.entrant });
    } catch (error) {
      results.push({ entrant, failure: error.message.split("\n")[0] });
    }
  }
  return results;
}

/** One table row: a cell for each of COLUMNS. */
export function cellsOf({ entrant, failure, script, pixels, frames, cold, difference, mismatch, reference }) {
  const name = entrant === NOT_A_PEER ? `${entrant} (not a peer)` : entrant;
  if (failure) return [name, "", "", "", "", "", `FAILED: ${failure}`];
  const times = [script.median, pixels.median, pixels.mean, pixels.worst].map(formatNumber);
  const match = reference && `${mismatch ? "MISMATCH: " : ""}${(100 * difference).toFixed(2)}% unlike ${reference}`;
  return [name, ...times, cold ? "1, cold" : String(frames), match ?? ""];
}

function ratioToFastest(title, measure, ours, peers) {
  const [fastest] = peers.toSorted((a, b) => a[measure].median - b[measure].median);
  if (!fastest) return [];
  const ratio = formatNumber(fastest[measure].median / ours[measure].median);
  const caution = ours.mismatch || fastest.mismatch ? " (the pictures do not match)" : "";
  return [`${title}: isoline is ${ratio}× as fast as ${fastest.entrant}${caution}`];
}

/** The lines under a scene's table: ratios to the fastest peer, or between isoline's own versions, and notes. */
export function conclusionsOf(sceneName, results) {
  const finished = results.filter((result) => !result.failure);
  const [ours, ...variants] = finished.filter(({ entrant }) => rendererOf(entrant) === "isoline");
  if (!ours) return [];
  const peers = finished.filter(({ entrant }) => rendererOf(entrant) !== "isoline" && entrant !== NOT_A_PEER);
  const { scriptPeers = ORDER, listedOnly = [] } = SCENES[sceneName];
  const scriptRivals = peers.filter(
    ({ entrant }) => scriptPeers.includes(rendererOf(entrant)) && !listedOnly.includes(entrant),
  );
  const relative = (variant, measure) => formatNumber(variant[measure].median / ours[measure].median);
  return [
    ...ratioToFastest("JavaScript thread", "script", ours, scriptRivals),
    ...ratioToFastest("Until the pixels exist", "pixels", ours, peers),
    ...variants.map(
      (variant) =>
        `${variant.entrant} takes ${relative(variant, "script")}× the JavaScript time of ${ours.entrant}, ` +
        `and ${relative(variant, "pixels")}× its time until the pixels exist`,
    ),
    ...finished.flatMap(({ entrant, notes }) => notes.map((note) => `${entrant}: ${note}`)),
  ];
}
