// Paths: fill rules, holes, dashes, joins and caps, and a path as a clip.
import { conicGradient, linearGradient, Path } from "isoline";
import { amber, cards, coral, ink, mix, sky, TAU, teal, violet } from "./style.js";

/** Circles that overlap. Under "evenodd", every second overlap is a hole. */
const rosette = new Path();
for (let i = 0; i < 12; i++) {
  const x = 48 * Math.cos((TAU * i) / 12);
  const y = 48 * Math.sin((TAU * i) / 12);
  rosette.moveTo(x + 56, y).arc(x, y, 56, 0, TAU);
}

/** Under "nonzero", a hole is a subpath that runs the other way round. */
function gear(teeth, radius) {
  const path = new Path();
  const step = TAU / teeth;
  for (let i = 0; i < teeth; i++) {
    path
      .arc(0, 0, radius + 6, step * (i - 0.15), step * (i + 0.15))
      .arc(0, 0, radius - 6, step * (i + 0.3), step * (i + 0.7));
  }
  path.closePath().moveTo(7, 0).arc(0, 0, 7, TAU, 0, true);
  for (let from = 0.16; from < TAU; from += TAU / 5) {
    const to = from + TAU / 5 - 0.32;
    path.moveTo((radius - 16) * Math.cos(to), (radius - 16) * Math.sin(to));
    path
      .arc(0, 0, radius - 16, to, from, true)
      .arc(0, 0, 0.3 * radius, from + 0.1, to - 0.1)
      .closePath();
  }
  return path;
}
const bigGear = gear(20, 90);
const smallGear = gear(12, 54);

/** One unbroken line, as a spirograph draws it. */
const loops = new Path();
for (let i = 0; i < 900; i++) {
  const t = (TAU * i) / 900;
  loops.lineTo(66 * Math.cos(2 * t) + 38 * Math.cos(11 * t), 66 * Math.sin(2 * t) + 38 * Math.sin(11 * t));
}
loops.closePath();

const wave = new Path("M-140 0C-105-44-82-44-47 0S12 44 47 0S105-44 140 0");
const leaf = new Path("M-118 84C-128-30-40-112 122-92C112 40 20 116-96 84C-60 30-10-14 50-46C-24-22-80 28-118 84Z");

export default function createScene(draw) {
  // A pattern that divides the length has no seam where the path closes.
  const period = draw.measurePath(loops).length / 3;

  const examples = {
    "holes by the evenodd rule"(time) {
      draw.rotate(0.06 * time);
      draw.color = conicGradient(0, 0, 0, [
        [0, coral],
        [0.33, amber],
        [0.66, violet],
        [1, coral],
      ]);
      draw.fillPath(rosette, "evenodd");
    },
    "holes by winding the other way"(time) {
      for (const [path, x, angle, color] of [
        [bigGear, -54, 0.15 * time, teal],
        [smallGear, 92, TAU / 24 - 0.25 * time, sky],
      ]) {
        draw.push({ color });
        draw.translate(x, 0);
        draw.rotate(angle);
        draw.fillPath(path);
        draw.pop();
      }
    },
    "a dash that travels"(time) {
      draw.color = "#3a4166";
      draw.strokePath(loops);
      draw.push({ lineWidth: 3, lineCap: "round", dash: [0.8 * period, 0.2 * period], dashOffset: -30 * time });
      draw.color = linearGradient(-90, -90, 90, 90, [
        [0, amber],
        [1, coral],
      ]);
      draw.strokePath(loops);
      draw.pop();
    },
    "dash patterns"(time) {
      const styles = [
        { color: amber, lineWidth: 9, lineCap: "round", dash: [0, 16] },
        { color: coral, lineWidth: 7, lineCap: "round", dash: [26, 14, 0, 14] },
        { color: violet, lineWidth: 16, dash: [2, 5] },
        { color: sky, lineWidth: 5, dash: [22, 7] },
      ];
      styles.forEach((style, i) => {
        draw.push(style, { dashOffset: -12 * time });
        draw.translate(0, 42 * i - 58);
        draw.strokePath(wave);
        draw.pop();
      });
    },
    "joins and caps"(time) {
      const rise = 38 + 12 * Math.sin(0.8 * time);
      const peak = new Path().moveTo(-34, rise).lineTo(0, -rise).lineTo(34, rise);
      [
        ["miter", "butt", teal],
        ["round", "round", amber],
        ["bevel", "square", coral],
      ].forEach(([lineJoin, lineCap, color], i) => {
        draw.push({ lineJoin, lineCap, color, lineWidth: 24 });
        draw.translate(112 * (i - 1), 8);
        draw.strokePath(peak);
        draw.color = ink;
        draw.lineWidth = 1.5;
        draw.strokePath(peak);
        draw.pop();
      });
    },
    "a path as a clip"(time) {
      draw.clipPath(leaf);
      for (let ring = 14; ring > 0; ring--) {
        const radius = 24 * (ring - 1 + ((0.3 * time) % 1));
        draw.color = mix("#e9fbe0", "#12808e", Math.min(1, radius / 290));
        draw.fillCircle(-118, 84, radius);
      }
    },
  };

  return ({ time }) => cards(draw, Object.keys(examples), 404, 290, (name) => examples[name](time));
}
