// SVG files become lists, which stay sharp at any zoom. Drop one of your own on the picture.
import { loadSvg } from "isoline/svg";
import { cards } from "./style.js";

const FLAGS = { Brazil: "br", Bhutan: "bt", Kiribati: "ki", Portugal: "pt", "Sri Lanka": "lk", Kenya: "ke" };

export default async function createScene(draw) {
  const load = (code) => loadSvg(draw, new URL(`../../node_modules/flag-icons/flags/4x3/${code}.svg`, import.meta.url));
  const flags = await Promise.all(Object.values(FLAGS).map(load));

  return () =>
    cards(draw, Object.keys(FLAGS), 244, 226, (_name, index) => {
      const { list, width } = flags[index];
      draw.translate(-104, -78);
      draw.clipRect(0, 0, 208, 156, 8);
      draw.scale(208 / width);
      draw.replay(list);
    });
}
