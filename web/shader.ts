// Users' GLSL: draw shaders and custom shapes.
import { ISO_COMPILE_FAILED, ISO_COMPILING } from "../build/generated/abi.js";
import type { Core } from "./core.js";
import { IsolineError, invalid } from "./errors.js";
import { Resource } from "./resources.js";

const POLL_MILLISECONDS = 2;

type Creator = "iso_create_shader" | "iso_create_shape";

function compileError(file: string, log: string): IsolineError {
  const diagnostics = [...log.matchAll(/^(\d+): (.*)/gm)].map(([, line, message = ""]) => ({
    file,
    line: Number(line),
    message,
  }));
  const lines = diagnostics.map(({ line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`);
  return new IsolineError("shader-compile", lines.join("\n"), { diagnostics });
}

/** @internal Resolves to the handle of compiled code. */
export async function compile(core: Core, creator: Creator, glsl: string, name: string): Promise<number> {
  if (typeof glsl !== "string") throw invalid(name, "a string of GLSL", glsl);
  // A NUL would end the text early; as another control character it is refused on its line.
  const source = glsl.replaceAll("\0", "\x7f");
  const handle = core.borrow(name, 3 * glsl.length + 1, (address) =>
    core.create(name, () => core.wasm[creator](core.draw, core.writeString(source, address))),
  );
  for (;;) {
    core.checkAlive(name);
    core.noticeLoss();
    const status = core.wasm.iso_shader_status(core.draw, handle, false);
    if (status === ISO_COMPILE_FAILED) break;
    if (status !== ISO_COMPILING) return handle;
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  }
  const error = compileError(name, core.readString(core.wasm.iso_shader_log(core.draw, handle)));
  core.wasm.iso_destroy_shader(core.draw, handle);
  throw error;
}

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
