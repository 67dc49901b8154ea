// The least device that WebGL2 allows: no optional extension, and every limit at the specification's minimum.

/** Runs in the page before its scripts, so it uses nothing outside itself. Going past a limit fails as it would there. */
export function becomeMinimalDevice() {
  const { prototype } = WebGL2RenderingContext;
  const SIZE = 2048;
  const LIMITS = {
    MAX_TEXTURE_SIZE: SIZE,
    MAX_CUBE_MAP_TEXTURE_SIZE: SIZE,
    MAX_RENDERBUFFER_SIZE: SIZE,
    MAX_VIEWPORT_DIMS: Int32Array.of(SIZE, SIZE),
    MAX_3D_TEXTURE_SIZE: 256,
    MAX_ARRAY_TEXTURE_LAYERS: 256,
    MAX_TEXTURE_IMAGE_UNITS: 16,
    MAX_VERTEX_TEXTURE_IMAGE_UNITS: 16,
    MAX_COMBINED_TEXTURE_IMAGE_UNITS: 32,
    MAX_VERTEX_ATTRIBS: 16,
    MAX_VARYING_VECTORS: 15,
    MAX_VARYING_COMPONENTS: 60,
    MAX_VERTEX_OUTPUT_COMPONENTS: 64,
    MAX_FRAGMENT_INPUT_COMPONENTS: 60,
    MAX_VERTEX_UNIFORM_VECTORS: 256,
    MAX_VERTEX_UNIFORM_COMPONENTS: 1024,
    MAX_FRAGMENT_UNIFORM_VECTORS: 224,
    MAX_FRAGMENT_UNIFORM_COMPONENTS: 896,
    MAX_VERTEX_UNIFORM_BLOCKS: 12,
    MAX_FRAGMENT_UNIFORM_BLOCKS: 12,
    MAX_COMBINED_UNIFORM_BLOCKS: 24,
    MAX_UNIFORM_BUFFER_BINDINGS: 24,
    MAX_UNIFORM_BLOCK_SIZE: 16384,
    MAX_DRAW_BUFFERS: 4,
    MAX_COLOR_ATTACHMENTS: 4,
    MAX_SAMPLES: 4,
    MAX_ELEMENT_INDEX: 2 ** 24 - 1,
  };
  // The tests' own instrument, which every browser has.
  const EXTENSION = "WEBGL_lose_context";

  const real = {};
  function replace(name, method) {
    real[name] = prototype[name];
    prototype[name] = function (...values) {
      return method((...given) => real[name].apply(this, given), values, this);
    };
  }

  replace("getSupportedExtensions", (call) => call()?.filter((name) => name === EXTENSION) ?? null);
  replace("getExtension", (call, [name]) => (name === EXTENSION ? call(name) : null));
  const limitOf = new Map(Object.entries(LIMITS).map(([name, value]) => [prototype[name], value]));
  replace("getParameter", (call, [what], gl) => (!gl.isContextLost() && limitOf.get(what)) || call(what));

  // A size past the limit becomes one that no device takes, so the error and its consequences are the browser's own.
  const WIDTH_AT = { texStorage2D: 3, texImage2D: 3, copyTexImage2D: 5, renderbufferStorage: 2 };
  for (const [name, at] of Object.entries({ ...WIDTH_AT, renderbufferStorageMultisample: 3 })) {
    replace(name, (call, values) => {
      const fromSource = name === "texImage2D" && values.length === 6;
      const sizes = fromSource ? [values[5].width, values[5].height] : values.slice(at, at + 2);
      if (!(Math.max(...sizes) > SIZE)) return call(...values);
      return fromSource
        ? call(...values.slice(0, 3), -1, 1, 0, values[3], values[4], null)
        : call(...values.with(at, -1));
    });
  }
  replace("activeTexture", (call, [unit]) =>
    call(unit < prototype.TEXTURE0 + LIMITS.MAX_COMBINED_TEXTURE_IMAGE_UNITS ? unit : 0),
  );
  replace("viewport", (call, [x, y, width, height]) => call(x, y, Math.min(width, SIZE), Math.min(height, SIZE)));
  for (const name of ["drawingBufferWidth", "drawingBufferHeight"]) {
    const { get } = Object.getOwnPropertyDescriptor(prototype, name);
    Object.defineProperty(prototype, name, {
      get() {
        return Math.min(get.call(this), SIZE);
      },
    });
  }

  /** The rows of four numbers that these variables take, packed as GLSL ES 3.00 section 11 lays down. */
  function rowsOf(variables) {
    const rowsOfWidth = [0, 0, 0, 0, 0];
    for (const { type, count } of variables) {
      const [, columns, rows = columns] = /mat(\d)(?:x(\d))?/i.exec(type) ?? [];
      const side = Math.max(columns, rows);
      if (columns) rowsOfWidth[side === 3 ? 3 : 4] += count * side;
      else rowsOfWidth[/vec(\d)/i.exec(type)?.[1] ?? 1] += count;
    }
    const [, ones, twos, threes, fours] = rowsOfWidth;
    return fours + threes + Math.ceil((2 * twos + Math.max(ones - threes, 0)) / 4);
  }

  const TYPE = /^(FLOAT|INT|UNSIGNED_INT|BOOL)(_VEC\d|_MAT\d(x\d)?)?$/;
  const typeNames = new Map(
    Object.keys(prototype).flatMap((name) => (TYPE.test(name) ? [[prototype[name], name]] : [])),
  );
  const VARYING = /^(?:flat |smooth |centroid )*in (?:\w+p )?(\w+) (\w+)(?:\[(\d+)\])?;/gm;

  /** What a linked program has too much of. The browser's translation tells what each stage uses, without its #ifs. */
  function excessOf(gl, program) {
    const uniforms = Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) =>
      gl.getActiveUniform(program, i),
    ).map(({ name, type, size }) => ({ name: /^\w+/.exec(name)[0], type: typeNames.get(type), count: size }));
    for (const shader of gl.getAttachedShaders(program)) {
      const source = real.getExtension.call(gl, "WEBGL_debug_shaders").getTranslatedShaderSource(shader);
      if (!source.includes("void main(")) throw new Error("The minimal device needs Chromium on llvmpipe.");
      const isUsed = ({ name }) => source.match(new RegExp(`\\b(_u)?${name}\\b`, "g"))?.length > 1;
      const used = uniforms.filter(isUsed);
      const varyings = [...source.matchAll(VARYING)].map(([, type, name, count = 1]) => ({
        type,
        name,
        count: +count,
      }));
      const vectors = rowsOf(used.filter(({ type }) => type));
      const samplers = used.reduce((sum, { type, count }) => sum + (type ? 0 : count), 0);
      const needs =
        gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.VERTEX_SHADER
          ? { MAX_VERTEX_UNIFORM_VECTORS: vectors, MAX_VERTEX_TEXTURE_IMAGE_UNITS: samplers }
          : {
              MAX_FRAGMENT_UNIFORM_VECTORS: vectors,
              MAX_TEXTURE_IMAGE_UNITS: samplers,
              MAX_VARYING_VECTORS: rowsOf(varyings.filter(isUsed)),
            };
      for (const [limit, needed] of Object.entries(needs))
        if (needed > LIMITS[limit]) return `The program needs ${needed}, and ${limit} is ${LIMITS[limit]}.`;
    }
    return "";
  }

  const refusals = new WeakMap();
  replace("linkProgram", (call, [program], gl) => {
    call(program);
    refusals.delete(program);
    let excess;
    try {
      excess = gl.getProgramParameter(program, gl.LINK_STATUS) && excessOf(gl, program);
    } catch (error) {
      // A lost context answers every question with null.
      if (!gl.isContextLost()) throw error;
    }
    if (!excess) return;
    refusals.set(program, excess);
    // Without its shaders the link really fails.
    const shaders = gl.getAttachedShaders(program) ?? [];
    for (const shader of shaders) gl.detachShader(program, shader);
    call(program);
  });
  replace("getProgramInfoLog", (call, [program]) => refusals.get(program) ?? call(program));
}
