// One rectangle under a draw shader, which gets the balls as arrays of uniforms.
import { amber, coral, cream, mix, seededRandom, sky, teal, violet } from "./style.js";

const COUNT = 12;
const PALETTE = [coral, amber, teal, sky, violet];

export const zoomRange = [0.5, 100];

export default async function createScene(draw) {
  const shader = await draw.loadShader(new URL("./metaballs.glsl", import.meta.url));
  const random = seededRandom(2718);
  const orbits = Array.from({ length: COUNT }, (_, i) => ({
    radius: 34 + 52 * random(),
    speeds: [0.1 + 0.2 * random(), 0.14 + 0.25 * random()],
    phases: [2.4 * i, 0.6 + 1.7 * i * i],
  }));
  const colors = orbits.flatMap((_, i) => mix(PALETTE[i % PALETTE.length], cream, 0.04).slice(0, 3));
  const balls = new Float32Array(3 * COUNT);

  return ({ time, pointer }) => {
    const scale = Math.sqrt((draw.width * draw.height) / (1100 * 620));
    orbits.forEach(({ radius, speeds, phases }, i) => {
      balls[3 * i] = 0.38 * draw.width * Math.sin(speeds[0] * time + phases[0]);
      balls[3 * i + 1] = 0.3 * draw.height * Math.sin(speeds[1] * time + phases[1]);
      balls[3 * i + 2] = radius * scale;
    });
    if (pointer) ({ x: balls[0], y: balls[1] } = draw.toWorld(pointer.x, pointer.y));

    const corner = draw.toWorld(0, 0);
    draw.shader = shader;
    draw.setUniform("balls", balls);
    draw.setUniform("colors", colors);
    draw.fillRect(corner.x, corner.y, draw.width / draw.camera.zoom, draw.height / draw.camera.zoom);
  };
}
