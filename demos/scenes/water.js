// Shallow water. A height field is stepped between two float targets, and a third target holds what lies beneath.
import { amber, coral, cream, mix, seededRandom } from "./style.js";

/** CSS pixels. */
const CELL = 3;
const TILE = 44;
const STEPS_PER_SECOND = 90;
const STEPS_PER_RAINDROP = 45;

export const zoomRange = [1, 1];
export const bounded = true;

export default async function createScene(draw) {
  const [stepShader, waterShader] = await Promise.all([
    draw.loadShader(new URL("./water-step.glsl", import.meta.url)),
    draw.loadShader(new URL("./water.glsl", import.meta.url)),
  ]);
  const random = seededRandom(1618);
  let fields = [];
  let bed;
  let tiles;
  let steps = 0;
  let owed = 0;
  let lastPointer = null;

  function step(drop) {
    const [from, to] = fields;
    const rain = steps++ % STEPS_PER_RAINDROP ? null : [random() * to.width, random() * to.height, 3.5, 2.4];
    draw.renderTo(to, () => {
      draw.shader = stepShader;
      draw.setUniform("field", from);
      draw.setUniform("drop", drop ?? rain ?? [0, 0, 1, 0]);
      draw.fillRect(0, 0, to.width, to.height);
    });
    fields.reverse();
  }

  function build(width, height) {
    for (const target of [...fields, bed]) target?.destroy();
    fields = [0, 1].map(() =>
      draw.createTarget(Math.ceil(width / CELL), Math.ceil(height / CELL), { format: "rgba16f" }),
    );
    bed = draw.createTarget(width, height, { pixelRatio: draw.pixelRatio });
    tiles = draw.record(() => {
      for (let y = -14; y < height; y += TILE) {
        for (let x = -20; x < width; x += TILE) {
          draw.color = mix("#0f7f9c", "#35c4bf", 0.3 * random() + 0.35 * (1 + Math.sin(x / 260 + y / 190)));
          draw.fillRect(x + 1, y + 1, TILE - 2, TILE - 2, 5);
        }
      }
    }, tiles);
    // The first frame already has ripples.
    for (let i = 0; i < 60; i++)
      step(i % 15 ? null : [(0.15 + i / 65) * fields[0].width, (0.25 + 0.5 * random()) * fields[0].height, 4, 3.5]);
  }

  /** A fish follows its own path: each part of it is where its head was a little earlier. */
  function drawFish(index, time, color, markings) {
    const size = 1 + 0.12 * index;
    const [across, down] = [bed.width, bed.height].map((side) => (0.2 + 0.05 * index) * side);
    const way = index % 2 ? -1 : 1;
    const head = way * 0.13 * time + 1.9 * index;
    const pixelsPerRadian = Math.hypot(across * Math.sin(head), down * Math.cos(head));
    const at = (behind) => {
      const angle = head - (way * behind * size) / pixelsPerRadian;
      const sway = 0.06 * behind * Math.sin(4 * time - behind / 22 + index);
      return [bed.width / 2 + (across + sway) * Math.cos(angle), bed.height / 2 + (down + sway) * Math.sin(angle)];
    };
    const fin = (behind, turn, length) => {
      const [[x, y], [tailX, tailY]] = [at(behind), at(behind + 5)];
      const angle = Math.atan2(tailY - y, tailX - x) + turn;
      draw.push();
      draw.translate(x, y);
      draw.rotate(angle);
      draw.fillEllipse(length * size, 0, length * size, 0.34 * length * size);
      draw.pop();
    };
    draw.push({ color, opacity: 0.65 * draw.opacity });
    for (const side of [-1, 1]) {
      fin(14, side * (1.05 + 0.15 * Math.sin(3 * time + index)), 17);
      fin(78, side * 0.4, 16);
    }
    draw.pop();
    draw.color = color;
    draw.beginShapeGroup();
    draw.shapeOp("union", 7 * size);
    [9, 11.5, 12, 11.5, 10, 8.5, 6.5, 4.5, 3, 1.5].forEach((radius, i) => {
      draw.fillCircle(...at(9 * i), radius * size);
    });
    draw.fillShapeGroup();
    draw.color = markings;
    for (const [behind, radius] of [
      [2, 6],
      [26, 8.5],
      [33, 7.5],
      [54, 4.5],
    ])
      draw.fillCircle(...at(behind), radius * size);
  }

  return ({ time, delta, pointer }) => {
    const { width, height } = draw;
    if (bed?.width !== width || bed.height !== height) build(width, height);
    let stir = pointer && pointer !== lastPointer ? [pointer.x / CELL, pointer.y / CELL, 3.5, 1] : null;
    lastPointer = pointer;
    for (owed = Math.min(owed + delta * STEPS_PER_SECOND, 4); owed >= 1; owed--, stir = null) step(stir);

    const fish = [
      [cream, coral],
      [amber, cream],
      [coral, cream],
      [cream, amber],
    ];
    const drawBed = () => {
      draw.replay(tiles);
      fish.forEach(([color, markings], index) => {
        draw.push({ opacity: 0.25 });
        draw.translate(12, 16);
        drawFish(index, time, "#03283a", "#0000");
        draw.pop();
        drawFish(index, time, color, markings);
      });
    };
    draw.renderTo(bed, drawBed, { clear: "#0b5f78" });

    draw.shader = waterShader;
    draw.setUniform("field", fields[0]);
    draw.setUniform("bed", bed, { wrap: "mirror" });
    draw.fillRect(-width / 2, -height / 2, width, height);
  };
}
