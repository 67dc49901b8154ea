// Five lists, each recorded once. A frame only replays them, each shifted by its own amount.
import { linearGradient, radialGradient } from "isoline";
import { amber, coral, cream, seededRandom, teal } from "./style.js";

/** Every list repeats after this width. The street is at y = 0, and the sky reaches up to -HEIGHT. */
const PERIOD = 1800;
const HEIGHT = 620;

export default function createScene(draw) {
  const random = seededRandom(20481);
  const between = (low, high) => low + (high - low) * random();

  function drawStars() {
    for (let i = 0; i < 420; i++) {
      const y = between(-HEIGHT, -220);
      draw.color = [1, 0.95, 0.88, between(0.2, 1) * ((-y - 220) / 400)];
      draw.fillCircle(between(0, PERIOD), y, between(0.4, 1.2));
    }
    draw.color = radialGradient(1130, -455, 230, [
      [0, "#ffd9b060"],
      [0.4, "#ffb0a01c"],
      [1, "#ffb0a000"],
    ]);
    draw.fillCircle(1130, -455, 230);
    draw.color = cream;
    draw.fillCircle(1130, -455, 56);
    draw.color = "#e6d5c0";
    for (const [x, y, r] of [
      [-18, -16, 12],
      [20, 10, 8],
      [-6, 26, 6],
      [16, -28, 4],
    ])
      draw.fillCircle(1130 + x, y - 455, r);
  }

  function drawTower(x, width, height, { wall, pane, lit }) {
    draw.color = wall;
    draw.fillRect(x, -height, width, height);
    const roof = random();
    if (roof < 0.55) draw.fillRect(x + 0.2 * width, -height - 2 * pane, 0.6 * width, 2 * pane + 1);
    if (roof < 0.14)
      draw.fillTriangle(x + 0.3 * width, -height, x + 0.7 * width, -height, x + width / 2, -height - 1.1 * width);
    if (roof > 0.8) {
      draw.fillRect(x + 0.3 * width, -height - 7 * pane, pane / 3, 7 * pane + 1);
      draw.push({ color: coral, glow: { color: coral, radius: 1.5 * pane } });
      draw.fillCircle(x + 0.3 * width + pane / 6, -height - 7 * pane, pane / 3);
      draw.pop();
    }

    const columns = Math.floor(width / (2 * pane)) - 1;
    const left = x + (width - (2 * columns - 1) * pane) / 2;
    draw.push({ color: random() < 0.2 ? teal : amber });
    for (let y = 2 * pane - height; y < -3 * pane; y += 2.6 * pane) {
      const busy = 2 * lit * random() ** 1.5;
      for (let column = 0; column < columns; column++) {
        draw.opacity = random() < busy ? between(0.45, 1) : 0.05;
        draw.fillRect(left + 2 * pane * column, y, pane, 1.3 * pane);
      }
    }
    draw.pop();
  }

  function drawSkyline({ top, haze, heights, widths, gap, ...look }) {
    const wall = linearGradient(0, -heights[1], 0, 0, [
      [0.25, top],
      [1, haze],
    ]);
    for (let x = 0; x < PERIOD - widths[0]; ) {
      const width = Math.min(between(...widths), PERIOD - x);
      drawTower(x, width, between(...heights), { wall, ...look });
      x += width + between(0, gap);
    }
  }

  function drawViaduct() {
    const span = PERIOD / 10;
    draw.color = "#090b16";
    // The spans overlap the next repeat a little, so that no seam shows.
    for (let x = 0; x < PERIOD; x += span) {
      draw.beginShapeGroup();
      draw.fillRect(x - 1, -66, span + 2, 70);
      draw.shapeOp("subtract");
      draw.fillEllipse(x + span / 2, 8, 76, 60);
      draw.fillShapeGroup();
      draw.fillRect(x - 1, -79, span + 2, 1.5);
      for (let post = 0; post < span; post += 10) draw.fillRect(x + post, -78, 1.2, 13);
      draw.fillRect(x - 1.2, -124, 2.4, 60);
      draw.push({ color: cream, glow: { color: "#ffc46baa", radius: 22 } });
      draw.fillCircle(x, -126, 4);
      draw.pop();
    }
  }

  const skylines = [
    { top: "#4b3a84", haze: "#d9737a", heights: [210, 390], widths: [30, 64], gap: 6, pane: 2, lit: 0.12 },
    { top: "#2a2460", haze: "#7c4380", heights: [150, 350], widths: [44, 86], gap: 34, pane: 3.2, lit: 0.25 },
    { top: "#13152f", haze: "#26204f", heights: [100, 290], widths: [70, 124], gap: 90, pane: 5, lit: 0.36 },
  ];
  const layers = [drawStars, ...skylines.map((look) => () => drawSkyline(look)), drawViaduct].map((body) =>
    draw.record(body),
  );
  const speeds = [0.01, 0.12, 0.28, 0.55, 1];
  const dusk = linearGradient(0, -HEIGHT, 0, -60, [
    [0, "#0f1220"],
    [0.38, "#2b2563"],
    [0.72, "#8f4a88"],
    [1, "#ff9670"],
  ]);

  return ({ time }) => {
    const scale = draw.height / HEIGHT;
    const width = draw.width / scale;
    const travelled = 36 * time + draw.camera.x / scale;
    draw.camera = null;
    draw.translate(0, draw.height);
    draw.scale(scale);
    draw.color = dusk;
    draw.fillRect(0, -HEIGHT, width, HEIGHT);

    layers.forEach((list, depth) => {
      const left = travelled * speeds[depth] + (PERIOD - width) / 2 + (width < 700 ? 160 : 0);
      for (let repeat = Math.floor((left - 40) / PERIOD); repeat * PERIOD < left + width + 40; repeat++) {
        draw.push();
        draw.translate(repeat * PERIOD - left, 0);
        draw.replay(list);
        draw.pop();
      }
    });
  };
}

export const zoomRange = [1, 1];
