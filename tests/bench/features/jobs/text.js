// Text and fonts.
import { Path } from "../../../../dist/isoline.js";
import { fetchFromPackage } from "../../stage.js";
import { eachRow, frameOf, perRow, times } from "./kit.js";

const loadFonts =
  ({ draw, n, bytes }) =>
  async () => {
    for (const font of await Promise.all(times(n, () => draw.loadFont(bytes)))) font.destroy();
  };

export default {
  labels: perRow((draw) => (x, y, _, i) => draw.text(`Label ${i}`, x, y)),
  measureLabels: (job) => () => eachRow(job, (_x, _y, _size, i) => job.draw.measureText(`Label ${i}`)),
  fontSizes: perRow((draw) => (x, y, size) => {
    draw.fontSize = size * size;
    draw.text("Size", x, y);
  }),
  stillText: frameOf((draw, { text }) => draw.text(text, 0, 0)),
  newText: frameOf((draw, { text }, run) => draw.text(run + text, 0, 0)),
  // At a new weight, nothing that the browser measured or drew is kept.
  browserText: frameOf((draw, { n, text }, run) => {
    draw.fontWeight = 300 + Math.log10(n) + (run % 100) * 5;
    draw.text(text, 0, 0);
  }),
  textOnPath: frameOf((draw, { n, text }) => draw.textOnPath(text, new Path().arc(640, 360 + 2 * n, 2 * n, 4, 10))),
  markup: frameOf((draw, { text }, run) => draw.markup(run + text, 0, 0)),
  measureText: frameOf((draw, { text }, run) => draw.measureText(run + text)),
  carets({ draw, text }) {
    const measure = draw.measureText(text);
    return () => times(100, (i) => measure.caret(measure.indexAt(9 * i, (measure.height * i) / 100)));
  },
  async newGlyphs({ draw, text }) {
    const file = await (await fetchFromPackage("@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf")).blob();
    return async () => {
      const font = await draw.loadFont(file);
      draw.frame(() => {
        draw.font = font;
        draw.text(text, 0, 0);
      });
      font.destroy();
    };
  },
  loadFonts,
  loadPacked: loadFonts,
};
