import { checkNumbers, invalid } from "../errors.js";
import { ImageDrawing } from "../image/image-drawing.js";
import { Target } from "../image/target.js";
import { handleOf } from "../resources.js";
import { compile, Shader, Shape } from "./shader.js";

const MOST_UNIFORM_NAMES = 4096;

/** The part of a Draw that takes users' GLSL. */
export class ShaderDrawing extends ImageDrawing {
  #uniformNames = new Map<string, number>();

  /**
   * Compiles a draw shader. It receives and returns premultiplied colour; antialiasing and opacity apply after it.
   * @example await draw.createShader("vec4 shader(vec4 color, ShaderParams params) { return color.bgra; }");
   */
  createShader(glsl: string, { name = "shader" }: { name?: string } = {}): Promise<Shader> {
    const compiled = compile(this.core, "iso_create_shader", glsl, name);
    return this.core.loader.track(compiled.then((handle) => new Shader(this.core, handle, name, "iso_create_shader")));
  }

  /**
   * Compiles a custom shape from its signed distance function, which is negative inside.
   * @example await draw.createShape("float sdf(vec2 p, ShapeParams s) { return length(p - s.a) - s.b.x; }");
   */
  createShape(glsl: string, { name = "shape" }: { name?: string } = {}): Promise<Shape> {
    const compiled = compile(this.core, "iso_create_shape", glsl, name);
    return this.core.loader.track(compiled.then((handle) => new Shape(this.core, handle, name, "iso_create_shape")));
  }

  #uniformName(name: string): number {
    const { core } = this;
    let address = this.#uniformNames.get(name);
    if (address) return address;
    if (typeof name !== "string") throw invalid("setUniform", "given a name", name);
    if (this.#uniformNames.size === MOST_UNIFORM_NAMES) {
      for (const old of this.#uniformNames.values()) core.wasm.free(old);
      this.#uniformNames.clear();
    }
    address = core.wasm.iso_web_allocate(3 * name.length + 1);
    if (address) this.#uniformNames.set(name, core.writeString(name, address));
    return address;
  }

  /** Gives a uniform of the draw shader or of a custom shape its value. Like any setting, `pop` undoes it. */
  setUniform(name: string, value: number | boolean | ArrayLike<number> | Target): void {
    const { core } = this;
    try {
      const address = this.#uniformName(name);
      if (!address) return;
      if (typeof value === "number" || typeof value === "boolean") {
        core.wasm.iso_set_uniform(core.draw, address, core.putFour(Number(value), 0, 0, 0), 1);
      } else if (value instanceof Target) {
        core.wasm.iso_set_uniform_texture(core.draw, address, handleOf(core, "setUniform", Target, value));
      } else {
        const numbers = core.putNumbers(checkNumbers("a uniform's value", value));
        if (numbers) core.wasm.iso_set_uniform(core.draw, address, numbers, value.length);
      }
      core.flush();
    } catch (error) {
      core.report(error);
    }
  }
}
