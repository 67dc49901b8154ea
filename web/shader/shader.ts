// Users' GLSL: draw shaders and custom shapes.
import type { Core } from "../core.js";
import { IsolineError } from "../errors.js";
import { Resource } from "../resources.js";

/** @internal */
export type Creator = "iso_create_shader" | "iso_create_shape";

/** @internal Resolves to the handle of compiled code. */
export const compile = async (core: Core, creator: Creator, glsl: string, name: string): Promise<number> =>
  (await import("./compiler.js")).compile(core, creator, glsl, name);

/** A uniform as the shader declares it. The type of an array ends in its size: "vec2[4]". */
export interface UniformInfo {
  name: string;
  type: string;
}

/** What shaders and shapes have in common. */
export abstract class UserCode extends Resource {
  /** Stands for the source in messages. */
  readonly name: string;
  #creator: Creator;
  #started = 0;
  #applied = 0;

  /** @internal */
  constructor(core: Core, handle: number, name: string, creator: Creator) {
    super(core, handle);
    this.name = name;
    this.#creator = creator;
  }

  get uniforms(): UniformInfo[] {
    if (this.destroyed) return [];
    const list = this.core.readString(this.core.wasm.iso_shader_uniforms(this.core.draw, this.handle));
    return [...list.matchAll(/^(\S+) (\S+)$/gm)].map(([, type = "", name = ""]) => ({ name, type }));
  }

  /** Replaces the code, in lists too. If it does not compile, this rejects and the last good code stays. */
  async update(glsl: string): Promise<void> {
    const { core } = this;
    const edit = ++this.#started;
    const replacement = await compile(core, this.#creator, glsl, this.name);
    // An older edit that finishes late must not undo a newer one.
    if (this.handle && edit > this.#applied) {
      this.#applied = edit;
      core.wasm.iso_replace_shader(core.draw, this.handle, replacement);
      return;
    }
    core.wasm.iso_destroy_shader(core.draw, replacement);
    if (!this.handle) throw new IsolineError("destroyed", `${this.name}: has been destroyed`);
  }

  protected free(): void {
    this.core.wasm.iso_destroy_shader(this.core.draw, this.handle);
  }
}

/** A draw shader, made by `createShader`. */
export class Shader extends UserCode {
  /** @internal */
  static readonly noun = "shader";
  declare private readonly brand: never;
}

/** A custom shape, made by `createShape`. */
export class Shape extends UserCode {
  /** @internal */
  static readonly noun = "shape";
  declare private readonly brand: never;
}
