import { createDraw } from "../../../dist/isoline.js";
import { BACKGROUND } from "../stage.js";
import { BOXES, DISCS, LABELS, RULE } from "./card.js";

// The built-in font is Inter.
export async function drawFirstFrame(canvas) {
  const draw = await createDraw(canvas, { background: BACKGROUND });
  draw.frame(() => {
    for (const { x, y, width, height, radius, color } of BOXES) {
      draw.color = color;
      draw.fillRect(x, y, width, height, radius);
    }
    for (const { x, y, radius, color } of DISCS) {
      draw.color = color;
      draw.fillCircle(x, y, radius);
    }
    draw.color = RULE.color;
    draw.lineWidth = RULE.width;
    draw.line(RULE.x0, RULE.y0, RULE.x1, RULE.y1);
    draw.textBaseline = "alphabetic";
    for (const { text, x, y, size, color } of LABELS) {
      draw.color = color;
      draw.fontSize = size;
      draw.text(text, x, y);
    }
  });
}
