// The first frame: a card with a small chart. Shapes never cover text, so a renderer may draw them all first.
export const PANEL = { x: 240, y: 110, width: 800, height: 500, radius: 24, color: 0x232334 };
const VALUES = [42, 58, 51, 74, 96, 88, 63];
const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const [LEFT, STEP, FOOT] = [296, 102, 540];

export const BOXES = [
  PANEL,
  ...VALUES.map((value, i) => ({
    x: LEFT + STEP * i,
    y: FOOT - 2.6 * value,
    width: 76,
    height: 2.6 * value,
    radius: 10,
    color: value > 80 ? 0xeba48b : 0x6c8cff,
  })),
];
export const DISCS = [0xff6b7a, 0xffc46b, 0x6bdc9a].map((color, i) => ({ x: 916 + 30 * i, y: 170, radius: 9, color }));
export const RULE = { x0: LEFT, y0: 226, x1: 984, y1: 226, width: 2, color: 0x3c3c54 };
/** By the left end of the baseline. */
export const LABELS = [
  { text: "Visitors this week", x: LEFT, y: 180, size: 32, color: 0xf2f2f8 },
  { text: "472 in all, up by 12% on last week", x: LEFT, y: 208, size: 16, color: 0x9a9ab0 },
  ...DAYS.map((text, i) => ({ text, x: LEFT + STEP * i + 22, y: FOOT + 28, size: 16, color: 0x9a9ab0 })),
];

/** Inter's Latin letters, as a site would serve them. */
export const FONT_URL = "/node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2";
