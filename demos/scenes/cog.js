// A custom shape takes fills, strokes, outlines and glows like any other. Choose its distance field above the picture.
import { linearGradient } from "isoline";
import { amber, coral, cream, fit, violet } from "./style.js";

const brass = linearGradient(-100, -100, 100, 100, [
  [0, amber],
  [0.55, coral],
  [1, violet],
]);

export default async function createScene(draw) {
  const cog = await draw.loadShape(new URL("./cog.glsl", import.meta.url));

  return ({ time }) => {
    fit(draw, 340, 340);
    draw.setUniform("time", time);
    draw.push({ color: brass, outline: { color: cream, width: 1.5 }, glow: { color: `${violet}90`, radius: 36 } });
    draw.fillShape(cog, -130, -130, 260, 260, [0, 0, 130, 130]);
    draw.pop();
  };
}
