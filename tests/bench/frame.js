// Runs a job in a new frame, so that it inherits no context or cache. It is hidden, so compositing takes no time.
export async function measureInFrame(job) {
  const frame = Object.assign(document.createElement("iframe"), { src: "measure.html" });
  frame.style = "position: fixed; top: 0; left: 0; width: 1320px; height: 760px; visibility: hidden";
  await new Promise((resolve) => {
    frame.onload = resolve;
    document.body.append(frame);
  });
  try {
    return structuredClone(await frame.contentWindow.measure(job));
  } catch (error) {
    throw new Error(error?.message ?? String(error));
  } finally {
    frame.remove();
  }
}

export function describeGpu() {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!gl) return "no WebGL2";
  return gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}
