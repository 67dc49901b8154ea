// Vector art: a moth with a smaller moth in each eyespot, drawn from SVG path data and kept in nested lists.
import { linearGradient, Path } from "isoline";
import { amber, coral, cream, ink, mix, TAU, violet } from "./style.js";

// The right half, around the thorax. The left half is its mirror image.
const forewing = new Path(
  "M6-26C50-84 150-140 252-142C276-142 280-124 268-102C250-70 248-40 222-6C198 24 150 28 100 24C60 21 28 14 6 4Z",
);
const hindwing = new Path(
  "M6-4C60 0 152 2 186 32C210 56 194 100 160 124C128 146 106 166 108 200C110 232 134 250 140 280C143 296 130 300 118 288C90 260 88 226 80 196C72 166 56 146 42 122C24 92 8 60 6-4Z",
);
const hindContour = new Path(
  "M6-4C60 0 152 2 186 32C210 56 194 100 160 124C128 146 106 166 96 208C78 162 56 146 42 122C24 92 8 60 6-4Z",
);
const leadingEdge = new Path(
  "M4-30C50-88 150-143 252-145C266-145 274-140 276-131C270-138 262-139 251-138C152-132 62-76 8-12Z",
);
const foreVeins = new Path(
  `M8-14C70-70 170-118 268-124M8-12C80-52 180-88 258-84M8-10C90-30 170-48 244-44M8-6C80-8 150-12 220-4M8-2C60 8 110 14 160 24`,
);
const hindVeins = new Path(
  "M8 0C70 20 140 34 196 62M8 2C60 50 120 90 160 122M8 4C44 80 86 130 94 198C99 236 112 262 134 292",
);
const body = new Path(
  "M0-58C9-58 14-50 12-41C21-33 22-10 15 6C19 34 12 76 0 94C-12 76-19 34-15 6C-22-10-21-33-12-41C-14-50-9-58 0-58Z",
);
const scale = new Path("M0-.5C.5-.5 1.1-.3 1.7 0C1.1 .3 .5 .5 0 .5C-.6 .5-.6-.5 0-.5Z");

/** A feather: a curved shaft with barbs on both sides. */
const antenna = new Path("M4-55Q14-108 58-134");
for (let t = 0.16; t < 1; t += 0.028) {
  const x = 4 + 20 * t + 34 * t * t;
  const y = -55 - 106 * t + 27 * t * t;
  const length = 15 * Math.sin((Math.PI * (t - 0.1)) / 0.94);
  for (const angle of [t - 2.4, t - 0.6]) {
    antenna.moveTo(x, y).lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
  }
}

export const MOON_RADIUS = 246;
export const moonlight = linearGradient(0, -MOON_RADIUS, 0, MOON_RADIUS, [
  [0, amber],
  [0.42, coral],
  [0.78, "#9a4f9e"],
  [1, "#4a3596"],
]);

/** How many times smaller each moth is than the one that it sits on. */
const SHRINK = 30;
const CAPTIONS = ["1/30. Now try my eyespots.", "1/900, and still sharp.", "You have good eyes."];

/** Fills a wing with ever smaller copies of `contour` that close in on (x, y), like the contours of a hill. */
function drawWing(draw, { outline, contour = outline, veins, color }, x, y) {
  const steps = 11;
  draw.push({ color });
  draw.fillPath(outline);
  for (let step = 1; step < steps; step++) {
    const size = 1 - step / (steps + 1.5);
    draw.push({ color: mix(color, "#e9fbe0", (step / (steps - 1)) ** 0.8), lineWidth: 0.4 / size });
    draw.transform(size, 0, 0, size, x * (1 - size), y * (1 - size));
    draw.fillPath(contour);
    draw.color = "#0f122030";
    draw.strokePath(contour);
    if (step === 1) {
      draw.push({ color: cream, lineWidth: 2.6, dash: [0, 7] });
      draw.strokePath(contour);
      draw.pop();
    }
    draw.pop();
  }
  draw.color = ink;
  draw.lineWidth = 1.6;
  draw.strokePath(outline);
  draw.clipPath(outline);
  draw.color = "#0f3a4a80";
  draw.lineWidth = 0.8;
  draw.strokePath(veins);
  draw.pop();
}

function drawEyespot(draw, x, y, size) {
  draw.push();
  draw.translate(x, y);
  draw.scale(size);
  for (const [radius, color] of [
    [25, ink],
    [24, coral],
    [18.6, amber],
    [14.6, cream],
    [13.6, ink],
  ]) {
    draw.color = color;
    draw.fillCircle(0, 0, radius);
  }
  for (const [radius, count, color] of [
    [22, 90, "#7a3560"],
    [19.6, 90, cream],
    [16, 60, coral],
  ]) {
    draw.color = color;
    for (let i = 0; i < count; i++) {
      draw.push();
      draw.rotate((TAU * i) / count);
      draw.translate(radius - 0.4, 0);
      draw.fillPath(scale);
      draw.pop();
    }
  }
  draw.pop();
}

function drawHalf(draw) {
  draw.push({ lineCap: "round", lineJoin: "round" });
  const tail = { outline: hindwing, contour: hindContour, veins: hindVeins, color: "#1f7f9c" };
  drawWing(draw, tail, 100, 72);
  drawWing(draw, { outline: forewing, veins: foreVeins, color: "#12908e" }, 160, -56);
  draw.color = cream;
  for (let i = 0; i < 9; i++) draw.fillCircle(97 + 1.6 * i + 0.3 * i * i, 211 + 9.4 * i, 1.3 + 0.26 * i);
  draw.color = linearGradient(0, 0, 270, 0, [
    [0, ink],
    [1, "#3a2a78"],
  ]);
  draw.fillPath(leadingEdge);
  drawEyespot(draw, 160, -56, 1);
  drawEyespot(draw, 100, 72, 0.62);
  draw.color = cream;
  draw.beginShapeGroup();
  draw.fillCircle(100, 72, 5.6);
  draw.shapeOp("subtract");
  draw.fillCircle(102.4, 70.6, 4.8);
  draw.fillShapeGroup();
  draw.color = "#2a1f5c";
  draw.lineWidth = 0.9;
  draw.strokePath(antenna);
  draw.pop();
}

function drawBody(draw) {
  draw.push({
    color: linearGradient(0, -58, 0, 94, [
      [0, cream],
      [0.5, cream],
      [1, amber],
    ]),
  });
  draw.fillPath(body);
  draw.color = ink;
  draw.lineWidth = 1.2;
  draw.strokePath(body);
  for (const side of [-1, 1]) draw.fillEllipse(8 * side, -49, 3.4, 4.4);
  draw.clipPath(body);
  draw.color = "#3a2a78";
  draw.lineWidth = 6;
  draw.bezier([-22, -34, 0, -20, 22, -34]);
  draw.color = coral;
  draw.lineWidth = 1.2;
  for (let y = 6; y < 86; y += 9) draw.bezier([-20, y, 0, y + 10, 20, y]);
  draw.pop();
}

/** Records the moth, about 560 wide, as a list. Every generation replays the same half. */
export function recordMoth(draw) {
  const half = draw.record(() => drawHalf(draw));
  const adult = draw.record(() => {
    draw.replay(half);
    draw.push();
    draw.scale(-1, 1);
    draw.replay(half);
    draw.pop();
    drawBody(draw);
  });

  const withYoung = (young, caption) =>
    draw.record(() => {
      draw.replay(adult);
      for (const x of [-160, 160]) {
        draw.push({ color: violet, fontSize: 22, textAlign: "center", lineWidth: 1.5 });
        draw.translate(x, -56);
        draw.scale(1 / SHRINK);
        draw.strokeCircle(0, 0, 385);
        draw.color = cream;
        draw.text(caption, 0, -296);
        draw.color = moonlight;
        draw.fillCircle(0, 0, MOON_RADIUS);
        draw.translate(0, -38);
        draw.replay(young);
        draw.pop();
      }
    });
  return CAPTIONS.reduceRight(withYoung, adult);
}
