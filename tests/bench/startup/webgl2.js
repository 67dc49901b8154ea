// The floor under every renderer: a context, one trivial program and one triangle.
export function drawFirstFrame(canvas) {
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, "void main() { gl_Position = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 1); }"],
    [gl.FRAGMENT_SHADER, "out lowp vec4 color; void main() { color = vec4(1); }"],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
}
