import { addToGraphics, BOX, CIRCLE, drawWithIsoline, followShapes, makeCrowd, moveCrowd } from "./crowd.js";

const SIGMA = 6;
const HALO = 0xffe9a8;
// The sigma of PixiJS's kernel of nine taps, in taps.
export const SIGMA_OF_NINE_TAPS = 1.86;

// One pass each way at half the resolution is the cheapest blur that PixiJS's own filter makes smoothly, and far
// cheaper than the GlowFilter of pixi-filters, which reads a whole disc for each pixel.
function pixi({ PIXI, world }, { shapes }) {
  const blur = new PIXI.BlurFilter({
    strength: SIGMA / SIGMA_OF_NINE_TAPS,
    quality: 1,
    kernelSize: 9,
    resolution: 0.5,
  });
  blur.padding = 3 * SIGMA;
  const objects = shapes.map((shape) => {
    const halo = addToGraphics(new PIXI.Graphics({ filters: [blur] }), { ...shape, rgb: HALO }, 0, 0);
    return world.addChild(new PIXI.Container({ children: [halo, addToGraphics(new PIXI.Graphics(), shape, 0, 0)] }));
  });
  return followShapes(objects, shapes);
}

export default {
  title: "200 moving objects with a glow each",
  load() {
    const shapes = makeCrowd(200, { kinds: [CIRCLE, BOX], sizes: [20, 50], alphas: [1] });
    return { shapes, advance: (time) => moveCrowd(shapes, time, 20) };
  },
  versions: {
    async isoline({ draw }, { shapes }) {
      const { glow } = await import("../../../dist/effects.js");
      const glowing = { effects: [await glow(draw, { radius: 3 * SIGMA, color: HALO, strength: 1 })] };
      const bodies = shapes.map((shape) => drawWithIsoline.bind(null, draw, [shape]));
      return () => {
        for (let i = 0; i < bodies.length; i++) draw.isolate(glowing, bodies[i]);
      };
    },
    pixi,
    "pixi/no-msaa": pixi,
  },
};
