// Shows a custom shape's distance field: warm outside, cool inside, with a line for each step of distance.
import type { Draw, Shader } from "isoline";
import type { Compiled, Observer } from "./observer.js";

const VIEWER = `
uniform vec2 field_params[8];
uniform float field_step;

vec4 shader(vec4 color, ShaderParams params) {
  float d = sdf(params.view_pos, ShapeParams(field_params[0], field_params[1], field_params[2], field_params[3],
    field_params[4], field_params[5], field_params[6], field_params[7], params.attributes));
  float steps = d / field_step, pixel = max(length(vec2(dFdx(steps), dFdy(steps))), 1e-6);
  vec3 ground = mix(vec3(0.06, 0.07, 0.13), d > 0.0 ? vec3(1.0, 0.48, 0.4) : vec3(0.25, 0.7, 1.0),
    0.25 + 0.6 * exp(-0.16 * abs(steps)));
  ground *= 1.0 - 0.45 * clamp(1.2 - abs(fract(steps + 0.5) - 0.5) / pixel, 0.0, 1.0);
  return vec4(mix(ground, vec3(1.0), clamp(1.7 - abs(steps) / pixel, 0.0, 1.0)), 1.0);
}`;

/** How much more than the shape's bounds is in view. */
const MARGIN = 1.5;

export class FieldView {
  #draw: Draw;
  #observer: Observer;
  #glsl = "";
  #shader: Shader | undefined;

  constructor(draw: Draw, observer: Observer) {
    this.#draw = draw;
    this.#observer = observer;
  }

  /** Resolves when `shape` can be shown as it now is. */
  async prepare({ glsl, name }: Compiled): Promise<void> {
    if (glsl === this.#glsl) return;
    this.#glsl = glsl;
    const shader = await this.#observer.createShader(glsl + VIEWER, { name });
    if (glsl !== this.#glsl) return shader.destroy();
    this.#shader?.destroy();
    this.#shader = shader;
  }

  /** The body of a frame. The shape has the parameters and the uniforms that the scene last drew it with. */
  show(shape: Compiled): void {
    const draw = this.#draw;
    const shader = this.#shader;
    const { shapeUses, driven, setUniform } = this.#observer;
    if (!shader) return;
    const { bounds = [-100, -100, 200, 200], params = [], attributes = [0, 0, 0, 0] } = shapeUses.get(shape.made) ?? {};
    const [x, y, width, height] = bounds;
    const scale = Math.min(draw.width / width, draw.height / height) / MARGIN;
    const camera = draw.camera ?? { x: 0, y: 0, zoom: 1 };
    const unit = 1 / (scale * (camera.zoom ?? 1));
    const [middleX, middleY] = [x + width / 2 + (camera.x ?? 0) / scale, y + height / 2 + (camera.y ?? 0) / scale];
    draw.resetTransform();
    draw.camera = { x: middleX, y: middleY, zoom: 1 / unit };
    draw.push({ shader, attributes, opacity: 1, blend: "normal" });
    for (const { name } of shader.uniforms) {
      const parameters = driven.get(name);
      if (parameters) setUniform(...parameters);
    }
    const padded = Array.from({ length: 16 }, (_, i) => params[i] ?? 0);
    setUniform("field_params", padded);
    setUniform("field_step", 2 ** Math.round(Math.log2(14 * unit)));
    const reach = unit * Math.max(draw.width, draw.height);
    draw.fillRect(middleX - reach, middleY - reach, 2 * reach, 2 * reach);
    draw.pop();
    draw.push({ shader: null, color: "#ffffff90", lineWidth: unit, dash: [5 * unit, 5 * unit] });
    draw.strokeRect(x, y, width, height);
    draw.pop();
  }
}
