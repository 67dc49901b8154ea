// Getting a WebGL2 context in the state that the core expects.
import { IsolineError } from "./errors.js";

const EXTENSIONS = [
  "EXT_color_buffer_float",
  "EXT_color_buffer_half_float",
  "EXT_float_blend",
  "OES_texture_float_linear",
  "KHR_parallel_shader_compile",
];

interface ProvokingVertex {
  FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(convention: number): void;
}

/** @internal A lost context forgets its extensions, so this is called again when it is restored. */
export function enableExtensions(gl: WebGL2RenderingContext): void {
  for (const name of EXTENSIONS) gl.getExtension(name);
  // Metal and Direct3D emulate flat varyings, slowly, unless they come from the first vertex. Ours are equal on all.
  const provoking: ProvokingVertex | null = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** @internal */
export function openContext(canvas: HTMLCanvasElement | OffscreenCanvas, depth: boolean): WebGL2RenderingContext {
  // A canvas keeps its first context's attributes for good, so it always has alpha. The buffer is preserved so that
  // the last frame can be read and exported at any time.
  const attributes = { alpha: true, antialias: false, depth, stencil: depth, preserveDrawingBuffer: true };
  const gl = canvas.getContext("webgl2", attributes) as WebGL2RenderingContext | null;
  if (!gl || gl.isContextLost()) {
    throw new IsolineError(
      "no-webgl2",
      "createDraw: this canvas gives no WebGL2 context. Use one that has no other kind of context, and check that the browser is up to date and has hardware acceleration turned on.",
    );
  }
  enableExtensions(gl);
  return gl;
}
