// Times one version of one scene, in a document of its own (measure.html).
import { ADAPTERS } from "./adapters.js";
import { difference } from "./pictures.js";
import { SCENES } from "./scenes/index.js";
import { summarize } from "./statistics.js";

const FRAMES_PER_LAP = 60;
const FEWEST_FRAMES = 5;
const WARM_UP_FRAMES = 30;
const SLOWEST_REPEATED_MS = 15000;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Lets the event loop turn between frames, as it does in an animation, but with no timer's delay. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
}

/** Runs for half the budget; longer, within twice the budget, to give the JIT its frames. Returns a frame's time. */
async function warmUp(timeFrame, budget, firstFrame) {
  const times = [];
  const start = performance.now();
  const limit = () => (times.length < WARM_UP_FRAMES ? 2 * budget : budget / 2);
  while (performance.now() - start < limit() && firstFrame < SLOWEST_REPEATED_MS / 3) {
    times.push((await timeFrame((times.length * GOLDEN_RATIO) % 1)).pixels);
  }
  return times.length ? summarize(times).median : firstFrame;
}

/** Whole laps only, so that all renderers meet the same views: a slow one takes longer steps. */
async function timeLaps(timeFrame, budget, frameTime) {
  const fewest = Math.max(1, Math.min(FEWEST_FRAMES, Math.floor(SLOWEST_REPEATED_MS / frameTime)));
  const steps = Math.min(FRAMES_PER_LAP, Math.max(fewest, Math.round(budget / frameTime)));
  const laps = Math.max(1, Math.round(budget / (steps * frameTime)));
  const samples = [];
  for (let lap = 1; lap <= laps; lap++) {
    // No lap repeats another's frames exactly, which would flatter caches.
    const offset = (lap * GOLDEN_RATIO) % 1;
    for (let step = 0; step < steps; step++) samples.push(await timeFrame(lap + (step + offset) / steps));
  }
  return samples;
}

/** Resolves to times in milliseconds, a picture, and its difference from the `reference` picture if one is given. */
export async function measure({ sceneName, entrant, seconds, reference }) {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  const scene = SCENES[sceneName];
  const [renderer, variant] = entrant.split("/");
  const canvas = document.querySelector("canvas");
  const adapter = await ADAPTERS[renderer](canvas, variant, scene);
  const state = await scene.load();
  const body = await scene.versions[entrant](adapter.kit, state);

  async function timeFrame(time) {
    await nextTask();
    state.advance(time);
    const start = performance.now();
    adapter.frame(body, state.camera);
    const submitted = performance.now();
    adapter.sync();
    return { script: submitted - start, pixels: performance.now() - start };
  }

  const pictureTime = scene.pictureTime ?? 0.15;
  let samples = [await timeFrame(pictureTime)];
  const cold = seconds === 0 || samples[0].pixels > SLOWEST_REPEATED_MS;
  if (!cold) {
    const budget = 1000 * seconds;
    samples = await timeLaps(timeFrame, budget, await warmUp(timeFrame, budget, samples[0].pixels));
    await timeFrame(pictureTime);
  }
  const picture = canvas.toDataURL();
  const notes = scene.inspect?.(adapter.kit, state, () => adapter.frame(body, state.camera)) ?? [];
  adapter.check();
  if (errors.length) throw new Error(errors[0]);
  return {
    script: summarize(samples.map((sample) => sample.script)),
    pixels: summarize(samples.map((sample) => sample.pixels)),
    frames: samples.length,
    cold,
    picture,
    difference: reference && (await difference(picture, reference, scene.blockSize)),
    notes,
  };
}
