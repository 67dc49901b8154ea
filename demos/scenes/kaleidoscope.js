// A shader that reads a texture. Until you drop an image on the picture, that is a target which the scene draws.
import { amber, coral, cream, seededRandom, sky, teal, violet } from "./style.js";

export default async function createScene(draw) {
  const shader = await draw.loadShader(new URL("./kaleidoscope.glsl", import.meta.url));
  const beads = draw.createTarget(512, 512, { pixelRatio: 2 });
  const random = seededRandom(9161);

  function drawBeads() {
    for (let i = 0; i < 260; i++) {
      const [x, y, size] = [512 * random(), 512 * random(), 5 + 38 * random() ** 3];
      draw.color = [amber, coral, teal, violet, sky, cream][i % 6];
      draw.outline = { color: "#171538", width: 3 };
      if (i % 5 < 2) draw.fillCircle(x, y, size);
      else draw.fillCapsule(x, y, x + 90 * random() - 45, y + 90 * random() - 45, size / 3);
    }
  }
  draw.renderTo(beads, drawBeads, { clear: "#2b2563" });
  draw.setUniform("picture", beads, { wrap: "repeat" });

  return ({ time }) => {
    const { width, height } = draw;
    draw.shader = shader;
    draw.setUniform("time", time);
    draw.setUniform("resolution", [width, height]);
    draw.translate(-width / 2, -height / 2);
    draw.fillRect(0, 0, width, height);
  };
}
