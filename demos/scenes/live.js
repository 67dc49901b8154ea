// A shader that follows its files. After a broken edit the last good code draws on, under the errors.
import { coral, cream, ink } from "./style.js";

export const SOURCE = new URL("./live.glsl", import.meta.url);
const MARGIN = 16;
const MOST_ERRORS = 4;

/** `onSource` gets the text of the shader's file whenever that or an include is saved. */
export default async function createScene(draw, { onSource } = {}) {
  const shader = await draw.loadShader(SOURCE, { name: "live.glsl" });
  // The reason for a failure stays in shader.error, which each frame shows.
  const edit = (glsl) => shader.update(glsl).catch(() => {});
  draw.watchShaders({
    onChanged(_file, _shader, glsl) {
      onSource?.(glsl);
      edit(glsl);
    },
  });

  function drawErrors(diagnostics) {
    const width = Math.min(draw.width - 2 * MARGIN, 720);
    draw.push({ camera: null, fontSize: 14, lineHeight: 1.35, wrapWidth: width - 2 * MARGIN, maxLines: 3 });
    let y = MARGIN;
    for (const { file, line, message } of diagnostics.slice(0, MOST_ERRORS)) {
      const height = draw.measureText(message).height + 44;
      draw.push({ color: ink, outline: { color: coral, width: 1 } });
      draw.fillRect(MARGIN, y, width, height, 10);
      draw.pop();
      draw.color = coral;
      draw.text(line ? `${file}, line ${line}` : file, 2 * MARGIN, y + 12);
      draw.color = cream;
      draw.text(message, 2 * MARGIN, y + 33);
      y += height + 8;
    }
    draw.pop();
  }

  function frame({ time }) {
    const corner = draw.toWorld(0, 0);
    draw.push({ shader });
    if (shader.uniforms.some(({ name }) => name === "time")) draw.setUniform("time", time);
    draw.fillRect(corner.x, corner.y, draw.width / draw.camera.zoom, draw.height / draw.camera.zoom);
    draw.pop();
    if (shader.error) drawErrors(shader.error.diagnostics);
  }
  return Object.assign(frame, { edit });
}
