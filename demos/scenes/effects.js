// Every effect of isoline/effects, each on the same sprite.
import * as effects from "isoline/effects";
import { amber, cards, coral, cream, sky, TAU, teal, violet } from "./style.js";

const OPTIONS = {
  blur: {},
  bloom: { intensity: 1.3 },
  dropShadow: { x: 7, y: 4, color: "#00000080" },
  glow: { color: teal },
  outline: { color: cream, width: 3 },
  colorMatrix: {},
  paletteSwap: {
    colors: [
      [0xf58a3c, 0x8f9cff],
      [0xffb05c, 0xbfc8ff],
      [0xcf5f2e, 0x6663d6],
      [0x3fd0bd, coral],
      [0x249a98, 0xc24a55],
    ],
  },
  pixelate: {},
  rgbSplit: {},
  displacement: { amount: 4, size: 60 },
  shockwave: { width: 36, amount: 8, duration: 1.5 },
  vignette: { amount: 0.9, radius: 0.2 },
  crt: { aberration: 0.012, curvature: 0.14 },
  flashlight: { radius: 150, intensity: 9 },
  shimmer: { width: 50 },
  sparkle: { size: 11 },
  starStreaks: { threshold: 0.85, length: 44 },
  pulse: {},
  fade: { duration: 1.2 },
  dissolve: { duration: 1.6, direction: "up" },
  slide: { duration: 0.9 },
};
const NAMES = Object.keys(OPTIONS);
const WITH_BACKDROP = new Set(["shockwave", "vignette", "crt", "flashlight"]);

export default async function createScene(draw) {
  const fox = await draw.demoSprite();
  const making = Object.entries(effects).map(async ([name, make]) => [name, await make(draw, OPTIONS[name])]);
  const all = Object.fromEntries(await Promise.all(making));
  for (const timed of [all.fade, all.dissolve, all.slide]) {
    timed.progress = 0.5;
    timed.onFinish = () => timed.play(timed.mode === "in" ? "out" : "in");
  }
  all.shockwave.progress = 0.45;
  all.shockwave.onFinish = () => all.shockwave.play();

  const drawFox = () => draw.sprite(fox, 0, 54, 0, 4, 4);

  function drawBackdrop() {
    draw.color = violet;
    draw.fillRect(-80, -60, 160, 120);
    draw.color = sky;
    for (let row = 0; row < 6; row++)
      for (let column = 1 - (row % 2); column < 8; column += 2) draw.fillRect(20 * column - 80, 20 * row - 60, 20, 20);
    drawFox();
  }

  function drawStars(time) {
    [cream, amber, sky].forEach((color, i) => {
      const angle = 0.5 * time + (TAU * i) / 3;
      draw.color = color;
      draw.fillCircle(38 * Math.cos(angle), 22 * Math.sin(angle), 4 - 0.5 * i);
    });
  }

  function drawCard(name, time) {
    const carrying = { effects: [all[name]] };
    if (name === "flashlight") {
      draw.clipRect(-80, -60, 160, 120);
      // Clipped as one, so that no bright rim shows round the dark.
      draw.isolate({}, () => {
        drawBackdrop();
        draw.color = "#05060fcc";
        draw.fillRect(-90, -70, 180, 140);
      });
      draw.color = amber;
      draw.isolate(carrying, () => draw.fillCircle(-66, -10, 4));
    } else if (WITH_BACKDROP.has(name)) {
      if (name === "shockwave") draw.clipRect(-80, -60, 160, 120);
      draw.isolate(carrying, drawBackdrop);
    } else {
      // A shadow needs a light ground to fall on.
      draw.color = cream;
      if (name === "dropShadow") draw.fillRect(-80, -60, 160, 120, 8);
      draw.isolate(carrying, name === "starStreaks" ? () => drawStars(time) : drawFox);
    }
  }

  return ({ time, delta }) => {
    const swing = Math.sin(1.3 * time + 0.8);
    fox.update(delta);
    all.blur.sigma = 3 + 2.5 * swing;
    all.colorMatrix.hue = time + 2.4;
    all.pixelate.size = 9 + 3 * Math.round(swing);
    all.rgbSplit.x = 3 + 2 * swing;
    all.flashlight.angle = 0.35 * swing;
    all.pulse.level = Math.exp(-4 * ((1.6 * time) % 1));
    cards(draw, NAMES, 186, 184, (name) => drawCard(name, time));
  };
}
