// Watching and changing what a page's WebGL2 contexts do.

/** Calls `before(name, gl, parameters)` at each call of any WebGL2 context made from now on. It may edit the parameters. */
export function watchGl(before) {
  const { prototype } = WebGL2RenderingContext;
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== "function" || name === "constructor") continue;
    prototype[name] = function (...parameters) {
      before(name, this, parameters);
      return value.apply(this, parameters);
    };
  }
}

/** Contexts of this page offer KHR_parallel_shader_compile only while `isOffered()`. */
export function rationParallelCompiles(isOffered) {
  const { prototype } = WebGL2RenderingContext;
  const { getSupportedExtensions } = prototype;
  prototype.getSupportedExtensions = function () {
    return getSupportedExtensions.call(this)?.filter((name) => isOffered() || !name.includes("parallel")) ?? null;
  };
}
