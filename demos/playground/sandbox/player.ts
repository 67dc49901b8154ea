// Keeps the clock, and draws the last run that worked.
import type { Order, Problem } from "../protocol.js";
import { type Sketch, START, type Value, type View } from "../sketch.js";
import { serveSketch } from "./files.js";
import { report } from "./page.js";
import { problemsOf } from "./problems.js";
import { Run } from "./run.js";

const STATUS_MILLISECONDS = 100;
/** A longer gap between frames, as after a hidden tab, counts as this many seconds. */
const LONGEST_STEP = 0.25;
const MOST_PROBLEMS = 50;

export class Player {
  /** Called after each frame. */
  onFrame: ((canvas: HTMLCanvasElement) => void) | undefined;
  visible = true;
  #view = { ...START };
  #shown: Run | undefined;
  #starting: Run | undefined;
  #newest: Sketch | undefined;
  #problems = new Map<string, Problem>();
  #field = "";
  #stale = false;
  #loaded = false;
  /** A frame has thrown, so the clock waits for the next change. */
  #stuck = false;
  #lastTick = 0;
  #sample = { since: 0, frames: 0, milliseconds: 0 };

  constructor() {
    const tick = (now: number): void => {
      requestAnimationFrame(tick);
      const delta = Math.min((now - this.#lastTick) / 1000, LONGEST_STEP);
      this.#lastTick = now;
      const isPlaying = !this.#view.paused && !this.#stuck;
      if (this.visible && (isPlaying || this.#stale || this.#loaded)) this.#advance(isPlaying ? delta : 0);
    };
    requestAnimationFrame(tick);
    addEventListener("resize", () => this.redraw());
  }

  redraw(): void {
    this.#stale = true;
  }

  complain(error: unknown, warning = false): void {
    const before = this.#problems.size;
    for (const problem of problemsOf(error, this.#newest?.sources ?? new Map(), warning))
      if (this.#problems.size < MOST_PROBLEMS) this.#problems.set(JSON.stringify(problem), problem);
    if (this.#problems.size > before) this.#reportProblems();
  }

  #reportProblems(): void {
    report({ type: "problems", problems: [...this.#problems.values()] });
  }

  #reportControls(run: Run): void {
    report({ type: "controls", controls: run.parts.uniforms.controls, shapes: run.shapes.map(({ name }) => name) });
  }

  #advance(delta: number): void {
    const run = this.#shown;
    if (!run) return;
    const { draw, view, field } = run.parts;
    const sample = this.#sample;
    const wasStale = this.#stale;
    const start = performance.now();
    this.#stale = this.#loaded = false;
    this.#view = { ...this.#view, ...view.camera, time: this.#view.time + delta };
    try {
      if (run.frame(this.#view.time, delta)) this.#reportControls(run);
      this.#stuck = false;
    } catch (error) {
      this.#stuck = true;
      this.complain(error);
    }
    const now = performance.now();
    sample.frames++;
    sample.milliseconds += now - start;
    if (!delta || now - sample.since > STATUS_MILLISECONDS) {
      const framesPerSecond = delta ? (1000 * sample.frames) / (now - sample.since) : 0;
      const milliseconds = sample.milliseconds / sample.frames;
      const { drawCalls } = draw.stats;
      report({ type: "status", status: { view: this.#view, milliseconds, framesPerSecond, drawCalls } });
      this.#sample = { since: now, frames: 0, milliseconds: 0 };
    }
    const shape = this.#field ? run.shapes.find(({ name }) => name === this.#field) : undefined;
    if (shape) {
      field.prepare(shape).catch((error) => this.complain(error, true));
      run.showField(shape, this.#view.time);
    }
    this.onFrame?.(run.canvas);
    // A paused picture must not stay without what its frame set loading.
    if (wasStale && !delta) {
      draw.ready().then(() => {
        this.#loaded = true;
      });
    }
  }

  async #start(sketch: Sketch, still: [number, number] | undefined): Promise<void> {
    const run = new Run(sketch);
    this.#starting = run;
    try {
      await run.start({
        still,
        onWarning: (error) => run.sketch === this.#newest && this.complain(error, true),
        onInput: () => this.redraw(),
        onLost: () => report({ type: "lost" }),
      });
      // The first frame may set things loading, which the second then shows.
      for (let pass = 0; pass < 2 && this.#starting === run; pass++) {
        run.moveCamera(this.#view);
        run.frame(this.#view.time, 0);
        await run.parts.draw.ready();
      }
    } catch (error) {
      if (this.#starting === run) this.complain(error);
      run.dispose();
      return;
    }
    if (this.#starting !== run) return;
    this.#starting = undefined;
    this.#shown?.dispose();
    this.#shown = run;
    run.canvas.style.visibility = "";
    this.#reportControls(run);
  }

  async run({ serial, sketch, afresh, still }: Order & { type: "run" }): Promise<void> {
    // A change of files that failed to run is still to be made.
    const mustStart = afresh || !!this.#starting;
    this.#starting?.dispose();
    this.#starting = undefined;
    this.#newest = sketch;
    this.#problems.clear();
    serveSketch(sketch);
    if (!mustStart && this.#shown?.canSwap(sketch)) {
      const errors = await this.#shown.swap(sketch);
      if (this.#newest === sketch) for (const error of errors) this.complain(error);
    } else {
      await this.#start(sketch, still);
    }
    if (this.#newest !== sketch) return;
    this.#stuck = false;
    this.redraw();
    this.#reportProblems();
    report({ type: "ran", serial, drawing: !!this.#shown });
  }

  setUniforms(uniforms: Map<string, Value>): void {
    for (const sketch of [this.#newest, this.#shown?.sketch]) if (sketch) sketch.uniforms = uniforms;
    this.redraw();
  }

  setView(view: Partial<View>): void {
    this.#view = { ...this.#view, ...view };
    if ("zoom" in view) this.#shown?.moveCamera(this.#view);
    this.redraw();
  }

  showField(shape: string): void {
    this.#field = shape;
    this.redraw();
  }

  /** The picture as it should now be, even if no animation frame has come since the last change. */
  async picture(): Promise<Blob | null> {
    const draw = this.#shown?.parts.draw;
    if (this.#stale) this.#advance(0);
    await draw?.ready();
    this.#advance(0);
    return draw ? draw.toBlob() : null;
  }
}
