// Decides which uniforms get controls, and gives them the reader's values.
import type { Draw } from "isoline";
import { type Control, currentValue } from "../protocol.js";
import type { Sketch } from "../sketch.js";
import { controlFor, declarationsIn } from "./declarations.js";
import type { Observer } from "./observer.js";

type Image = Awaited<ReturnType<Draw["loadImage"]>>;

/** What an effect is given by the library. */
const PROVIDED = /^u_(time|bounds|image)$/;

function asNumbers(value: unknown): number[] | undefined {
  if (typeof value === "number" || typeof value === "boolean") return [Number(value)];
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as ArrayLike<number>) : undefined;
}

export class Uniforms {
  controls: Control[] = [];
  #draw: Draw;
  #observer: Observer;
  #images = new Map<string, Image | undefined>();
  /** Each effect's uniforms, and their values as the scene gave them. */
  #effects = new Map<Record<string, unknown>, { names: string[]; given: Record<string, unknown> }>();
  #ofShaders = new Set<string>();

  constructor(draw: Draw, observer: Observer) {
    this.#draw = draw;
    this.#observer = observer;
  }

  findControls({ sources }: Sketch): void {
    const { compiled, driven, presets } = this.#observer;
    const everywhere = [...sources.values()].flatMap(declarationsIn);
    const controls = new Map<string, Control>();
    this.#ofShaders.clear();
    for (const item of compiled) {
      const own = declarationsIn(item.glsl).filter(({ name }) => everywhere.some((other) => other.name === name));
      if (item.kind === "effect") {
        const { uniforms } = item.made;
        const given = this.#effects.get(uniforms)?.given ?? { ...uniforms };
        const open = own.filter(({ name }) => !PROVIDED.test(name));
        this.#effects.set(uniforms, { names: open.map(({ name }) => name), given });
        for (const declared of open) controls.set(declared.name, controlFor(declared, asNumbers(given[declared.name])));
        continue;
      }
      for (const { name, type } of item.made.uniforms) {
        // A uniform may come from an included file.
        const declared = [...own, ...everywhere].find((other) => other.name === name && other.type === type);
        if (!declared || driven.has(name)) continue;
        controls.set(name, controlFor(declared, asNumbers(presets.get(name)?.[1])));
        this.#ofShaders.add(name);
      }
    }
    this.controls = [...controls.values()];
  }

  /** Nothing until it has loaded, which `draw.ready` waits for. */
  #image(name: string, { files }: Sketch): Image | undefined {
    const file = files.get(name);
    if (file && !this.#images.has(name)) {
      this.#images.set(name, undefined);
      this.#draw.loadImage(new File([file], name)).then(
        (image) => this.#images.set(name, image),
        () => {},
      );
    }
    return this.#images.get(name);
  }

  /** Call it at the start of a frame, so that what the scene sets itself wins. */
  apply(sketch: Sketch): void {
    for (const control of this.controls) {
      const { name } = control;
      const chosen = currentValue(control, sketch.uniforms);
      const value = typeof chosen === "string" ? this.#image(chosen, sketch) : chosen;
      if (value && this.#ofShaders.has(name)) this.#observer.setUniform(name, value, { wrap: "repeat" });
      for (const [uniforms, { names, given }] of this.#effects) {
        if (!names.includes(name)) continue;
        const next = Array.isArray(value) && value.length === 1 ? value[0] : (value ?? given[name]);
        if (next === undefined) delete uniforms[name];
        else uniforms[name] = next;
      }
    }
  }
}
