import { channels, cssColor, TAU } from "../stage.js";
import { makeCrowd } from "./crowd.js";

const CURVES = 6;
const STROKE = 0xf0f0f8;
const LINE_WIDTH = 1.5;

/** Fills `points` with a start and then three points for each cubic of a closed, wobbling blob. */
function shapeBlob({ x, y, radius, angle, points }, time) {
  for (let point = 0; point <= 3 * CURVES; point++) {
    const around = (TAU * (point % (3 * CURVES))) / (3 * CURVES);
    const reach = radius * (0.8 + 0.3 * Math.sin(3 * around + angle) * Math.cos(TAU * time + angle));
    points[2 * point] = x + reach * Math.cos(around + angle);
    points[2 * point + 1] = y + reach * Math.sin(around + angle);
  }
}

/** Draws a blob into anything with Path2D's methods. */
function trace(path, p) {
  path.moveTo(p[0], p[1]);
  for (let i = 2; i < p.length; i += 6) path.bezierCurveTo(p[i], p[i + 1], p[i + 2], p[i + 3], p[i + 4], p[i + 5]);
  path.closePath();
  return path;
}

// A whole path crosses into CanvasKit in one call.
function canvaskit({ CK, skia, makePaint }, { blobs }) {
  const fills = blobs.map(({ rgb }) => makePaint(rgb));
  const stroke = makePaint(STROKE, 1, LINE_WIDTH);
  const verbs = CK.Malloc(Uint8Array, CURVES + 2);
  verbs.toTypedArray().set([CK.MOVE_VERB, ...Array(CURVES).fill(CK.CUBIC_VERB), CK.CLOSE_VERB]);
  const places = CK.Malloc(Float32Array, blobs[0].points.length);
  return () => {
    blobs.forEach(({ points }, index) => {
      places.toTypedArray().set(points);
      const path = CK.Path.MakeFromVerbsPointsWeights(verbs, places);
      skia.drawPath(path, fills[index]);
      skia.drawPath(path, stroke);
      path.delete();
    });
  };
}

function canvas2d({ context }, { blobs }) {
  const fills = blobs.map(({ rgb }) => cssColor(rgb));
  Object.assign(context, { strokeStyle: cssColor(STROKE), lineWidth: LINE_WIDTH });
  return () => {
    blobs.forEach(({ points }, index) => {
      context.fillStyle = fills[index];
      context.beginPath();
      trace(context, points).fill();
      context.stroke();
    });
  };
}

export default {
  title: "1,000 small paths, rebuilt, filled and stroked each frame",
  // Canvas2D does its path work in another process.
  scriptPeers: ["pixi", "canvaskit"],
  load() {
    const crowd = makeCrowd(1000, { sizes: [20, 44] });
    const blobs = crowd.map((shape) => ({ ...shape, points: new Float32Array(2 + 6 * CURVES) }));
    function advance(time) {
      for (const blob of blobs) shapeBlob(blob, time);
    }
    return { blobs, advance };
  },
  versions: {
    isoline({ draw, Path }, { blobs }) {
      draw.lineWidth = LINE_WIDTH;
      return () => {
        for (const { points, rgb } of blobs) {
          const path = trace(new Path(), points);
          draw.color = rgb;
          draw.fillPath(path);
          draw.color = STROKE;
          draw.strokePath(path);
        }
      };
    },
    // One Graphics for all: one buffer and one draw call.
    pixi({ PIXI, world }, { blobs }) {
      const graphics = world.addChild(new PIXI.Graphics());
      const stroke = { color: STROKE, width: LINE_WIDTH };
      return () => {
        graphics.clear();
        for (const { points, rgb } of blobs) trace(graphics, points).fill(rgb).stroke(stroke);
      };
    },
    canvaskit,
    "canvaskit/msaa": canvaskit,
    canvas2d,
    "canvas2d/cpu": canvas2d,
    // Shapes keep their paints, and only their paths are reset.
    thorvg({ TVG, world }, { blobs }) {
      const stroke = { width: LINE_WIDTH, color: channels(STROKE), join: TVG.StrokeJoin.Miter };
      const shapes = blobs.map(({ rgb }) => {
        const shape = new TVG.Shape().fill(...channels(rgb)).stroke(stroke);
        world.add(shape);
        return Object.assign(shape, { bezierCurveTo: shape.cubicTo, closePath: shape.close });
      });
      return () => {
        for (let i = 0; i < blobs.length; i++) trace(shapes[i].reset(), blobs[i].points);
      };
    },
  },
};
