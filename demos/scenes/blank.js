// A place to start. The origin is in the middle of the view.
export default async function createScene(draw) {
  const shader = await draw.loadShader(new URL("./blank.glsl", import.meta.url));

  return ({ time }) => {
    draw.shader = shader;
    draw.setUniform("time", time);
    draw.fillCircle(0, 0, 0.35 * Math.min(draw.width, draw.height));
  };
}
