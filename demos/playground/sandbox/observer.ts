// Learns what a scene makes and sets, by wrapping public methods of its Draw.
import type { Draw, Shader, Shape } from "isoline";
import { pathOf } from "./files.js";
import { compiledTexts, findText } from "./problems.js";

type UniformArguments = Parameters<Draw["setUniform"]>;
type Maker = (source: unknown, options?: { name?: string }) => Promise<unknown>;

interface Effect {
  uniforms: Record<string, unknown>;
}

/** Something compiled from the sketch's GLSL. */
export type Compiled = { name: string; glsl: string; file: string | undefined } & (
  | { kind: "shader"; made: Shader }
  | { kind: "shape"; made: Shape }
  | { kind: "effect"; made: Effect }
);

/** A custom shape as it was first drawn in the last frame. */
export interface ShapeUse {
  bounds: [x: number, y: number, width: number, height: number];
  params: number[];
  attributes: number[];
}

const MAKERS = {
  createShader: "shader",
  loadShader: "shader",
  createShape: "shape",
  loadShape: "shape",
  createEffect: "effect",
} as const;

export class Observer {
  compiled: Compiled[] = [];
  /** What the scene gave uniforms outside its frames, and inside them. */
  presets = new Map<string, UniformArguments>();
  driven = new Map<string, UniformArguments>();
  shapeUses = new Map<unknown, ShapeUse>();
  inFrame = false;
  /** Set when the uniforms that need controls may be others than before. */
  changed = true;
  /** The Draw's own methods, for calls that are not the scene's. */
  readonly setUniform: Draw["setUniform"];
  readonly createShader: Draw["createShader"];

  constructor(draw: Draw, sources: Map<string, string>) {
    this.setUniform = draw.setUniform.bind(draw);
    this.createShader = draw.createShader.bind(draw);
    draw.setUniform = (...parameters) => {
      const seen = this.inFrame ? this.driven : this.presets;
      if (!seen.has(parameters[0])) this.changed = true;
      seen.set(parameters[0], parameters);
      this.setUniform(...parameters);
    };

    const makers = draw as unknown as Record<keyof typeof MAKERS, Maker>;
    for (const method of Object.keys(MAKERS) as (keyof typeof MAKERS)[]) {
      const make = makers[method];
      makers[method] = async (source, options) => {
        const isText = method.startsWith("create");
        const file = !isText && (typeof source === "string" || source instanceof URL) ? pathOf(source) : undefined;
        const glsl = isText ? `${source}` : (sources.get(file ?? "") ?? "");
        const made = await make.call(draw, source, file ? { ...options, name: file } : options).catch((error) => {
          if (error instanceof Error) compiledTexts.set(error, glsl);
          throw error;
        });
        const place = glsl && findText(sources, glsl);
        // The Shadertoy runner compiles a source inside a text of its own.
        const inner = [...sources].find(([, text]) => text.trim() && glsl.includes(text.trim()))?.[0];
        const name = file ?? (place ? (options?.name ?? `${place.file}:${place.firstLine}`) : inner);
        if (!name) return made;
        this.compiled.push({ kind: MAKERS[method], made, name, glsl, file } as Compiled);
        this.changed = true;
        return made;
      };
    }

    for (const method of ["fillShape", "strokeShape"] as const) {
      const drawShape = draw[method].bind(draw);
      draw[method] = (shape, x, y, width, height, params) => {
        if (!this.shapeUses.has(shape)) {
          const attributes = Array.from(draw.attributes);
          this.shapeUses.set(shape, { bounds: [x, y, width, height], params: Array.from(params ?? []), attributes });
        }
        drawShape(shape, x, y, width, height, params);
      };
    }
  }
}
