// An SVG file becomes a list, which is drawn like any other.
import { loadSvg } from "isoline/svg";
import { fit } from "./style.js";

export default async function createScene(draw, source) {
  const art = await loadSvg(draw, source);
  const side = 1.25 * Math.max(art.width, art.height);

  function frame() {
    fit(draw, 1.08 * side, 1.08 * side);
    // Most files are made for a white page.
    draw.color = "white";
    draw.fillRect(-side / 2, -side / 2, side, side, side / 32);
    draw.translate(-art.width / 2, -art.height / 2);
    draw.replay(art.list);
  }
  return { frame, art };
}
