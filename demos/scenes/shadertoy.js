// Shadertoy's tabs paste in unchanged. For a shader with only an Image tab, leave out the pass A.
import { createShadertoy } from "isoline/shadertoy";

export const zoomRange = [1, 1];

async function pass(name, channels) {
  const response = await fetch(new URL(name, import.meta.url));
  return { name, code: await response.text(), channels };
}

export default async function createScene(draw) {
  const toy = await createShadertoy(draw, {
    image: await pass("toy-image.glsl", ["A"]),
    A: await pass("toy-buffer-a.glsl", ["A"]),
  });

  return ({ time, delta, pointer }) => {
    const { width, height, pixelRatio } = draw;
    if (pointer) toy.pointer(pointer.x / width, pointer.y / height, pointer.down);
    toy.render(width * pixelRatio, height * pixelRatio, { time, delta });
    draw.camera = null;
    toy.paint(0, 0, width, height);
  };
}
