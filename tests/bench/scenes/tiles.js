import { channels, HEIGHT, randomColor, seeded, TAU, WIDTH } from "../stage.js";
import { pixiTexture } from "./textures.js";

const [SIDE, TILE, KINDS] = [500, 16, 64];
// The peers skip what is out of view by blocks of this many tiles each way, as a game would.
const BLOCK = 20;
const BLOCKS = SIDE / BLOCK;

function paintSheet() {
  const random = seeded(3);
  const colors = Array.from({ length: KINDS }, () => channels(randomColor(random)));
  const image = new ImageData(TILE * KINDS, TILE);
  for (let i = 0; i < TILE * TILE * KINDS; i++) {
    const shade = random(0.7, 1);
    image.data.set([...colors[Math.floor(i / TILE) % KINDS].map((value) => value * shade), 255], 4 * i);
  }
  return createImageBitmap(image);
}

/** Calls `visit(kind, x, y)` for each tile of a range of columns and rows. */
function eachTile(map, left, top, columns, rows, visit) {
  for (let y = top; y < top + rows; y++)
    for (let x = left; x < left + columns; x++) visit(map[y * SIDE + x], x * TILE, y * TILE);
}

const eachTileOfBlock = (map, block, visit) =>
  eachTile(map, (block % BLOCKS) * BLOCK, Math.floor(block / BLOCKS) * BLOCK, BLOCK, BLOCK, visit);

function isInView(block, camera) {
  const size = BLOCK * TILE;
  const [x, y] = [((block % BLOCKS) + 0.5) * size, (Math.floor(block / BLOCKS) + 0.5) * size];
  return Math.abs(x - camera.x) < (WIDTH + size) / 2 && Math.abs(y - camera.y) < (HEIGHT + size) / 2;
}

function withCanvas2d({ context }, { map, sheet, camera }) {
  const drawTile = (kind, x, y) => context.drawImage(sheet, kind * TILE, 0, TILE, TILE, x, y, TILE, TILE);
  return () => {
    const [left, top] = [camera.x - WIDTH / 2, camera.y - HEIGHT / 2].map((value) => Math.floor(value / TILE));
    eachTile(map, left, top, WIDTH / TILE + 1, HEIGHT / TILE + 1, drawTile);
  };
}

export default {
  title: "A 500 × 500 map of 16 px tiles in a list, moving camera",
  async load() {
    const random = seeded(4);
    const camera = { x: 0, y: 0, zoom: 1 };
    function advance(time) {
      camera.x = Math.round((SIDE * TILE) / 2 + 200 * Math.cos(TAU * time));
      camera.y = Math.round((SIDE * TILE) / 2 + 200 * Math.sin(TAU * time));
    }
    const map = Uint8Array.from({ length: SIDE * SIDE }, () => random(0, KINDS));
    return { map, sheet: await paintSheet(), camera, advance };
  },
  versions: {
    async isoline({ draw }, { map, sheet }) {
      const image = await draw.loadImage(sheet, { sampling: "nearest" });
      const tiles = Array.from({ length: KINDS }, (_, kind) => image.region(kind * TILE, 0, TILE, TILE));
      const list = draw.record(() => eachTile(map, 0, 0, SIDE, SIDE, (kind, x, y) => draw.image(tiles[kind], x, y)));
      return () => draw.replay(list);
    },
    // A block is one mesh, which stays on the GPU.
    "pixi/no-msaa"({ PIXI, world }, { map, sheet, camera }) {
      const texture = pixiTexture(PIXI, sheet, "nearest");
      const meshes = Array.from({ length: BLOCKS * BLOCKS }, (_, block) => {
        const [positions, uvs, indices] = [[], [], []];
        eachTileOfBlock(map, block, (kind, x, y) => {
          indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 2 + corner));
          positions.push(x, y, x + TILE, y, x + TILE, y + TILE, x, y + TILE);
          uvs.push(kind / KINDS, 0, (kind + 1) / KINDS, 0, (kind + 1) / KINDS, 1, kind / KINDS, 1);
        });
        const geometry = new PIXI.MeshGeometry({
          positions: new Float32Array(positions),
          uvs: new Float32Array(uvs),
          indices: new Uint32Array(indices),
        });
        return world.addChild(new PIXI.Mesh({ geometry, texture }));
      });
      return () => {
        for (let block = 0; block < meshes.length; block++) meshes[block].visible = isInView(block, camera);
      };
    },
    canvaskit({ CK, skia }, { map, sheet, camera }) {
      const image = CK.MakeImageFromCanvasImageSource(sheet);
      const [paint, sampling] = [new CK.Paint(), { filter: CK.FilterMode.Nearest }];
      const blocks = Array.from({ length: BLOCKS * BLOCKS }, (_, block) => {
        const [boxes, places] = [0, 1].map(() => CK.Malloc(Float32Array, 4 * BLOCK * BLOCK));
        let at = 0;
        eachTileOfBlock(map, block, (kind, x, y) => {
          boxes.toTypedArray().set([kind * TILE, 0, (kind + 1) * TILE, TILE], at);
          places.toTypedArray().set([1, 0, x, y], at);
          at += 4;
        });
        return { boxes, places };
      });
      return () =>
        blocks.forEach(({ boxes, places }, block) => {
          if (isInView(block, camera))
            skia.drawAtlas(image, boxes, places, paint, CK.BlendMode.SrcOver, null, sampling);
        });
    },
    canvas2d: withCanvas2d,
    "canvas2d/cpu": withCanvas2d,
  },
};
