// The peers keep each frame of the board ready made, and are told which are in view. isoline has one list.
import { FRAME, MOST_ZOOM, makeBoard } from "./board.js";
import { drawMarks, marksForCanvas2d, marksForCanvasKit, marksForPixi, prepareIsoline } from "./marks.js";
import { loadInter } from "./type.js";

const CLIP = [0, 0, FRAME.width, FRAME.height, FRAME.radius];

async function isoline({ draw }, { frames, live, fontBytes }) {
  await prepareIsoline(draw, fontBytes);
  const board = draw.record(() => {
    for (const { x, y, around, inside } of frames) {
      draw.push();
      draw.translate(x, y);
      drawMarks(draw, around);
      draw.clipRect(...CLIP);
      drawMarks(draw, inside);
      draw.pop();
    }
  });
  return () => {
    draw.replay(board);
    drawMarks(draw, live);
  };
}

// Each frame is a render group, so that the live marks and frames that come into view rebuild no other's batches.
function pixi(kit, { frames, live }) {
  const { PIXI, world } = kit;
  const addMarks = marksForPixi(kit, MOST_ZOOM);
  const groups = frames.map(({ x, y, around, inside }) => {
    const group = world.addChild(new PIXI.Container({ x, y, isRenderGroup: true }));
    addMarks(group, around);
    const clipped = group.addChild(new PIXI.Container());
    clipped.mask = group.addChild(new PIXI.Graphics().roundRect(...CLIP).fill());
    addMarks(clipped, inside);
    return group;
  });
  const follow = addMarks(world.addChild(new PIXI.Container({ isRenderGroup: true })), live, true);
  return () => {
    for (let i = 0; i < frames.length; i++) groups[i].visible = frames[i].inView;
    follow();
  };
}

/** For a Skia canvas or a Canvas2D context. `prepare` turns marks into a body. */
function withCanvas(canvas, prepare, clip, { frames, live }) {
  const bodies = frames.map(({ around, inside }) => [prepare(around), prepare(inside)]);
  const drawLive = prepare(live, true);
  return () => {
    frames.forEach(({ x, y, inView }, index) => {
      if (!inView) return;
      const [drawAround, drawInside] = bodies[index];
      canvas.save();
      canvas.translate(x, y);
      drawAround();
      clip();
      drawInside();
      canvas.restore();
    });
    drawLive();
  };
}

function canvaskit(kit, state) {
  const { CK, skia } = kit;
  const outline = CK.RRectXY(CK.XYWHRect(0, 0, FRAME.width, FRAME.height), FRAME.radius, FRAME.radius);
  const clip = () => skia.clipRRect(outline, CK.ClipOp.Intersect, true);
  return withCanvas(skia, marksForCanvasKit(kit, state.fontBytes), clip, state);
}

function canvas2d({ context }, state) {
  const outline = new Path2D();
  outline.roundRect(...CLIP);
  return withCanvas(context, marksForCanvas2d.bind(null, context), () => context.clip(outline), state);
}

export default {
  title: "A whiteboard of 48 clipped frames of cards, arrows and notes, zooming 4× while a card is dragged",
  blockSize: 8,
  pictureTime: 0.27,
  async load() {
    const fontBytes = await loadInter();
    return { ...makeBoard(), fontBytes };
  },
  versions: { isoline, pixi, canvaskit, "canvaskit/msaa": canvaskit, canvas2d, "canvas2d/cpu": canvas2d },
};
