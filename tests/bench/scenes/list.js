import { centredCamera, orbit } from "../stage.js";
import {
  addToGraphics,
  drawWithIsoline,
  makeCrowd,
  prepareForCanvas2d,
  prepareForCanvasKit,
  replayed,
} from "./crowd.js";

export default {
  title: "30,000 static shapes in a list, moving camera",
  load() {
    const camera = centredCamera();
    return { shapes: makeCrowd(30000), still: true, camera, advance: (time) => orbit(camera, time, 20) };
  },
  versions: {
    isoline: ({ draw }, { shapes }) => replayed(draw, () => drawWithIsoline(draw, shapes)),
    // One Graphics for all stays on the GPU, and is one draw call.
    pixi({ PIXI, world }, { shapes }) {
      const graphics = world.addChild(new PIXI.Graphics());
      for (const shape of shapes) addToGraphics(graphics, shape, shape.x, shape.y);
      return () => {};
    },
    canvaskit: (kit, { shapes }) => kit.retain(prepareForCanvasKit(kit, shapes)),
    canvas2d: prepareForCanvas2d,
    "canvas2d/cpu": prepareForCanvas2d,
  },
};
