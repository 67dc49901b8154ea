// The GLES3 calls that only users' uniforms need.
import type { Core, HostFunctions } from "../core.js";
import { bindGl } from "../gl-bindings.js";

const VIEWS = { f: "f32", i: "i32", ui: "u32" } as const;

/** @internal */
export function uniformBindings(core: Core): HostFunctions {
  const { gl, glObjects } = core;
  const bindings: Record<string, (...numbers: number[]) => unknown> = {
    glGetActiveUniform(program, index, size, _length, length, type, name) {
      const info = gl.getActiveUniform(glObjects[program] as WebGLProgram, index);
      if (!info) return;
      core.i32[length / 4] = info.size;
      core.i32[type / 4] = info.type;
      // GLSL's names are ASCII.
      core.writeString(info.name.slice(0, size - 1), name);
    },
  };
  for (const [scalar, view] of Object.entries(VIEWS)) {
    for (let rows = 1; rows <= 4; rows++) {
      const name = `glUniform${rows}${scalar}v`;
      const setVectors = bindGl(gl, name);
      bindings[name] = (location, count, at) => setVectors?.(glObjects[location], core[view], at / 4, count * rows);
      for (let columns = 2; columns <= 4 && rows > 1 && scalar === "f"; columns++) {
        const name = `glUniformMatrix${columns === rows ? rows : `${columns}x${rows}`}fv`;
        const setMatrices = bindGl(gl, name);
        bindings[name] = (location, count, transpose, at) =>
          setMatrices?.(glObjects[location], transpose, core[view], at / 4, count * rows * columns);
      }
    }
  }
  return bindings;
}
