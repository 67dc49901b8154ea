// Every built-in shape and the settings that dress it. Each draws under an id, and pick finds the one at the pointer.
import { conicGradient, linearGradient, radialGradient } from "isoline";
import { amber, cards, coral, cream, sky, TAU, teal, violet } from "./style.js";

/** Points round the origin, alternately `outer` and `inner` away. */
function star(tips, outer, inner) {
  return Array.from({ length: 2 * tips }, (_, i) => {
    const radius = i % 2 ? inner : outer;
    return [radius * Math.sin((Math.PI * i) / tips), -radius * Math.cos((Math.PI * i) / tips)];
  }).flat();
}

export default function createScene(draw) {
  /** Every fillX has a strokeX with the same arguments. */
  function fillAndStroke(shape, ...numbers) {
    draw.translate(-7, 5);
    draw[`fill${shape}`](...numbers);
    draw.translate(14, -10);
    draw.push({ color: cream, lineWidth: 1.5 });
    draw[`stroke${shape}`](...numbers);
    draw.pop();
  }

  // `sway` swings from -1 to 1.
  const examples = {
    circle: (sway) => fillAndStroke("Circle", 0, 0, 42 + 2 * sway),
    ellipse: (sway) => fillAndStroke("Ellipse", 0, 0, 54 + 4 * sway, 32 - 3 * sway),
    rect: (sway) => fillAndStroke("Rect", -44, -36, 88, 72, [26 + 10 * sway, 4, 26 - 10 * sway, 4]),
    capsule: (sway) => fillAndStroke("Capsule", -28, 14 + 5 * sway, 28, -14 - 5 * sway, 22),
    triangle: (sway) => fillAndStroke("Triangle", 14 * sway, -42, 46, 38, -46, 38),
    polygon: (sway) => fillAndStroke("Polygon", star(7, 48, 28 + 4 * sway)),
    sector: (sway) => fillAndStroke("Sector", 0, 0, 44, 0.6 + 0.25 * sway, TAU - 0.6 - 0.25 * sway),
    line(sway) {
      for (let i = -2; i <= 2; i++) {
        draw.lineWidth = 6 + 2.5 * i;
        draw.line(22 * i - 12 - 4 * sway, 36, 22 * i + 12 + 4 * sway, -36);
      }
    },
    polyline: (sway) => draw.polyline([-56, 30, -32, -10 + 8 * sway, -10, 22, 14, -34, 34, 4 - 8 * sway, 56, -22]),
    arc(sway) {
      for (let i = 0; i < 3; i++) draw.arc(0, 0, 46 - 15 * i, -TAU / 4, 3.2 - i + 0.4 * sway);
    },
    bezier: (sway) => draw.bezier([-52, 32, 20 + 20 * sway, 60, -20 - 20 * sway, -60, 52, -32]),
    arrow: (sway) => draw.arrow(-44, 24 + 8 * sway, 48, -24 - 8 * sway, 32),
    linearGradient(sway) {
      draw.color = linearGradient(-20 * sway - 20, -46, 20 * sway + 20, 46, [
        [0, amber],
        [0.5, coral],
        [1, violet],
      ]);
      draw.fillRect(-46, -46, 92, 92, 22);
    },
    radialGradient(sway) {
      draw.color = radialGradient(
        0,
        0,
        48,
        [
          [0, cream],
          [0.45, teal],
          [1, "#24509a"],
        ],
        { focus: [18 * sway, -22] },
      );
      draw.fillCircle(0, 0, 48);
    },
    conicGradient(sway) {
      const wheel = [coral, amber, teal, sky, violet, coral];
      draw.color = conicGradient(
        0,
        0,
        sway,
        wheel.map((color, i) => [i / 5, color]),
      );
      draw.lineWidth = 24;
      draw.strokeCircle(0, 0, 36);
    },
    outline(sway) {
      draw.outline = { color: cream, width: 5 + 2 * sway };
      draw.fillPolygon(star(3, 42, 42));
    },
    glow(sway) {
      draw.glow = { color: violet, radius: 30 + 6 * sway };
      draw.color = cream;
      draw.fillCircle(0, 0, 28);
    },
    chubbiness(sway) {
      draw.chubbiness = 10 + 7 * sway;
      draw.fillPolygon(star(5, 38, 15));
    },
  };
  const names = Object.keys(examples);
  const colors = [coral, amber, teal, sky, violet];
  const lifts = names.map(() => 0);

  return ({ time, delta, pointer }) => {
    const picked = pointer ? draw.pick(pointer.x, pointer.y, 4) : 0;
    cards(draw, names, 204, 192, (name, index) => {
      const id = index + 1;
      lifts[index] += (Number(picked === id) - lifts[index]) * Math.min(1, 12 * delta);
      draw.push({
        id,
        color: picked === id ? cream : colors[index % 5],
        lineWidth: 8,
        lineCap: "round",
        lineJoin: "round",
      });
      draw.scale(1 + 0.14 * lifts[index]);
      examples[name](Math.sin(0.9 * time + index));
      draw.pop();
    });
  };
}
