// The five blend modes, each over a dark and a light ground.
import { linearGradient } from "isoline";
import { cards, cream, rule, TAU } from "./style.js";

const MODES = ["normal", "add", "multiply", "screen", "erase"];
const DISCS = ["#f26450", "#22b8a4", "#7a62f0"];
const ground = linearGradient(0, -215, 0, 215, [
  [0, "#090b16"],
  [0.3, "#2b2563"],
  [0.55, "#8f5a90"],
  [0.8, "#e0b8a8"],
  [1, cream],
]);

export default function createScene(draw) {
  function drawDiscs(y, turn) {
    DISCS.forEach((color, i) => {
      const angle = turn + (TAU * i) / 3;
      draw.color = color;
      draw.fillCircle(30 * Math.cos(angle), y + 30 * Math.sin(angle), 50);
    });
  }

  return ({ time }) =>
    cards(draw, MODES, 244, 500, (blend) => {
      // Stripes, which show wherever "erase" makes a hole.
      draw.clipRect(-104, -219, 208, 436, 8);
      draw.push({ color: rule, lineWidth: 5 });
      for (let y = -220; y < 440; y += 14) draw.line(-110, y, 110, y - 220);
      draw.pop();

      // Inside isolate, draws blend only with each other.
      draw.isolate({}, () => {
        draw.color = ground;
        draw.fillRect(-110, -225, 220, 450);
        draw.blend = blend;
        drawDiscs(-108, 0.25 * time - TAU / 4);
        drawDiscs(108, TAU / 4 - 0.25 * time);
      });
    });
}
