// The meadow's tiles and props.
import { paintImage, paintOutlined, paintRows } from "./pixel-art.js";

export const TILE = 16;
export const [GRASS_TILES, FLOWER_TILES] = [6, 3];

const PROPS = {
  mushroom: `
    ..rrrr..
    .rwrrrr.
    rrrrrwrr
    rwrrrrrr
    ...ws...
    ...ws...`,
  rock: `
    ...gggg.....
    ..ghhggg....
    .ghhggggdg..
    .ggggggdhgg.
    gggggdddgggd
    dgggddddgddd
    .dddddddddd.`,
  stump: `
    .ssssssss.
    sswwwwwwss
    bssssssssb
    bbnbbbnbbn
    bbnbbbbbnn
    bbbbnbbbnn`,
};
const COLORS = {
  r: 0xe8534f,
  w: 0xfff3e0,
  s: 0xe0bb8a,
  g: 0x9aa3b8,
  h: 0xc9d0de,
  d: 0x6c7391,
  b: 0x8a5a3c,
  n: 0x6e3b3b,
};
const LEAVES = [
  [0x24675a, 0x2f8a5c, 0x4aad62, 0x86d070],
  [0xb0503a, 0xd9743c, 0xf29e45, 0xffcf6b],
  [0xb5588c, 0xdc7ba6, 0xf7a6c0, 0xffd3dc],
];
// x, y and radius of each tuft of a crown, from the back to the front.
const TUFTS = [
  [20, 11, 10],
  [11, 19, 9],
  [29, 19, 9],
  [14, 27, 8],
  [26, 27, 8],
  [20, 21, 8],
];

const noise = (x, y) => Math.abs(Math.sin(12.9898 * x + 78.233 * y) * 43758.5453) % 1;

function treeAt(leaves, x, y) {
  const tuft = TUFTS.findLast(([tx, ty, radius]) => Math.hypot(x - tx, y - ty) < radius);
  if (tuft) {
    const light = (tuft[0] - x + 2 * (tuft[1] - y)) / tuft[2] / 2 + (22 - y) / 24;
    return leaves[Math.min(Math.max(Math.floor(1.7 + 1.3 * light + 0.7 * noise(x >> 1, y)), 0), 3)];
  }
  if (y > 30 && y < 45 && Math.abs(x - 20) < (y > 42 ? 4 : 3)) return x > 20 || y < 37 ? COLORS.n : COLORS.b;
}

/** One row of tiles: grass, then grass with flowers. */
function groundAt(x, y) {
  const tile = Math.floor(x / TILE);
  const isBlade = (dx, dy) =>
    (x + dx) % TILE > 1 && (x + dx) % TILE < 14 && y + dy > 2 && noise(x + dx, y + dy) < 0.012;
  const fromFlower = Math.abs((x % TILE) - 4 - ((3 * tile) % 8)) + Math.abs(y - 4 - ((5 * tile) % 8));
  if (tile >= GRASS_TILES && fromFlower < 2) return fromFlower ? [0xfff3e0, 0xff9a9a, 0x9bc8ff][tile % 3] : 0xffc46b;
  return isBlade(0, 0) || isBlade(-1, 1) || isBlade(1, 1) ? 0x559c58 : 0x6cb35e;
}

/** Each prop is a sprite of one frame, with its pivot where it meets the ground. */
export async function paintMeadow(draw) {
  const standing = async (loading) => {
    const image = await loading;
    const pivot = { x: Math.floor(image.width / 2), y: image.height - 1 };
    return draw.createSprite({ animations: { still: { frames: [image] } }, pivot });
  };
  const sheet = await paintImage(draw, TILE * (GRASS_TILES + FLOWER_TILES), TILE, groundAt);
  const trees = LEAVES.map((leaves) => paintOutlined(draw, 41, 46, 0x3a2136, (x, y) => treeAt(leaves, x, y)));
  const props = Object.values(PROPS).map((rows) => paintRows(draw, rows, COLORS));
  return {
    tiles: Array.from({ length: GRASS_TILES + FLOWER_TILES }, (_, i) => sheet.region(TILE * i, 0, TILE, TILE)),
    trees: await Promise.all(trees.map(standing)),
    props: await Promise.all(props.map(standing)),
  };
}
