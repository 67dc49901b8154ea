// One rectangle that fills the view, under a draw shader. The picture is all in ridges.glsl.
export const zoomRange = [0.5, 100];

export default async function createScene(draw) {
  const shader = await draw.loadShader(new URL("./ridges.glsl", import.meta.url));

  return ({ time }) => {
    const { width, height } = draw;
    draw.shader = shader;
    draw.setUniform("time", time);
    draw.setUniform("resolution", [width, height]);

    // The shader's view_pos is in the rectangle's own units: pixels from the top-left corner, until you pan or zoom.
    draw.translate(-width / 2, -height / 2);
    draw.fillRect(-1e5, -1e5, 2e5, 2e5);
  };
}
