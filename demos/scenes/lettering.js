// Outlines, shadows, curved baselines, markup and an effect of the scene's own.
import { linearGradient, Path } from "isoline";
import { amber, cards, coral, cream, ink, muted, rule, sky, TAU, teal, violet } from "./style.js";

const fontUrl = (name, weight) =>
  new URL(`../../node_modules/@fontsource/${name}/files/${name}-latin-${weight}-normal.woff2`, import.meta.url);

const SPEECH =
  `The lighthouse keeper wrote <color=${amber}>one line</color> each night, and ` +
  `<wave><color=${sky}>the sea</color></wave> took care of the rest.`;

export default async function createScene(draw) {
  const [heavy, serif] = await Promise.all([
    draw.loadFont(fontUrl("montserrat", 900)),
    draw.loadFont(fontUrl("playfair-display", 700), { name: "Playfair" }),
  ]);
  const sunset = linearGradient(0, -26, 0, 24, [
    [0, amber],
    [1, coral],
  ]);
  const ring = new Path();
  ring.arc(0, 0, 62, 0, TAU);
  ring.closePath();
  const swell = new Path("M -140 28 C -100 -30 -50 -24 0 8 S 100 46 140 -12");

  draw.defineTextEffect("tumble", (glyph, { height = 22 }) => {
    const jump = Math.max(0, Math.sin(2.4 * glyph.time - 0.6 * glyph.index + 3)) ** 4;
    glyph.offsetY -= height * jump;
    glyph.rotation = 0.35 * jump * (glyph.index % 2 ? 1 : -1);
    glyph.color = [coral, amber, teal, sky, violet][glyph.index % 5];
  });

  /** Draws one string once for each set of settings, which may hold an offset. */
  function layers(text, ...passes) {
    for (const { x = 0, y = 0, ...settings } of passes) {
      draw.push(settings);
      draw.text(text, x, y);
      draw.pop();
    }
  }

  const samples = {
    Outlines() {
      Object.assign(draw, { font: heavy, fontSize: 66, lineJoin: "round", letterSpacing: 2 });
      layers("BOLD", { color: cream, textStroke: 15 }, { color: ink, textStroke: 9 }, { color: sunset });
    },
    Shadows(time) {
      Object.assign(draw, { font: serif, fontSize: 68 });
      draw.push({ color: violet });
      draw.fillRect(-135, -62, 270, 124, 10);
      draw.pop();
      const shadow = { color: "#1b0d4d", textBlur: 7, x: 5 * Math.cos(time), y: 5 };
      layers("Drift", shadow, { color: cream });
    },
    Glow(time) {
      Object.assign(draw, { fontSize: 70, letterSpacing: 4, lineJoin: "round", blend: "add" });
      const halo = { color: teal, textBlur: 22, opacity: 0.8 + 0.2 * Math.sin(3 * time) };
      layers("neon", halo, { color: teal, textBlur: 6 }, { color: "#d8fff9", textStroke: 1.5 });
    },
    "Round a circle"(time) {
      Object.assign(draw, { color: coral, font: heavy, fontSize: 15, textAlign: "left", textBaseline: "alphabetic" });
      const motto = "ROUND AND ROUND IT GOES • ";
      draw.letterSpacing = (62 * TAU - draw.measureText(motto).width) / motto.length;
      draw.textOnPath(motto, ring, 24 * time);
      draw.strokeCircle(0, 0, 54);
      draw.strokeCircle(0, 0, 81);
      Object.assign(draw, { font: serif, fontSize: 64, letterSpacing: 0, textAlign: "center" });
      layers("&", { color: cream, y: 22 });
    },
    "Along a curve"(time) {
      Object.assign(draw, { color: rule, lineWidth: 3, lineCap: "round" });
      draw.strokePath(swell);
      draw.translate(0, -6);
      Object.assign(draw, { color: sky, font: serif, fontSize: 34, textBaseline: "alphabetic", letterSpacing: 1 });
      draw.textOnPath("Over the swell", swell, 162 + 30 * Math.sin(0.8 * time));
    },
    Markup() {
      Object.assign(draw, { color: cream, fontSize: 23, lineHeight: 1.55 });
      draw.markup(
        `<wave><color=${teal}>wave</color></wave>  <shake><color=${coral}>shake</color></shake>  <fade least=0.15>fade</fade>\n` +
          `<underline>underline</underline>  <color=${muted}><strike>strike</strike></color>\n` +
          `<font name=Playfair size=36><gradient from=${amber} to=${violet}>and gradient</gradient></font>`,
        0,
        0,
      );
    },
    "A tag of your own"() {
      Object.assign(draw, { font: heavy, fontSize: 52 });
      draw.markup("<tumble height=26>Tumble!</tumble>", 0, 10);
    },
    Typewriter(time) {
      Object.assign(draw, { color: cream, fontSize: 21, lineHeight: 1.4, wrapWidth: 260, textAlign: "left" });
      draw.visibleCharacters = (60 + 18 * time) % 150;
      draw.markup(SPEECH, -130, 0);
    },
  };

  return ({ time }) => cards(draw, Object.keys(samples), 330, 250, (name) => samples[name](time));
}
