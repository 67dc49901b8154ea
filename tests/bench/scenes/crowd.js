// A seeded crowd of simple shapes, and how each renderer draws one. Several scenes are made of these.
import { cssColor, HEIGHT, randomColor, seeded, TAU, WIDTH } from "../stage.js";

export const [CIRCLE, BOX, LINE, RING] = [0, 1, 2, 3];
const LINE_WIDTH = 2;
// In units of a shape's radius. A box is as wide as the circle.
const BOX_HALF_HEIGHT = 0.75;
const BOX_CORNER = 0.3;
const RING_WIDTH = 0.15;

const strokeWidthOf = (kind, radius) => (kind === LINE ? LINE_WIDTH : RING_WIDTH * radius);

/** Shapes of the given kinds in turn, `sizes` pixels across, with centres anywhere on the canvas but its margin. */
export function makeCrowd(count, { kinds = [CIRCLE, BOX, LINE], sizes = [8, 24], alphas = [0.6], margin = 0 } = {}) {
  const random = seeded(1);
  return Array.from({ length: count }, (_, index) => {
    const [x, y] = [random(margin, WIDTH - margin), random(margin, HEIGHT - margin)];
    const radius = random(...sizes) / 2;
    const angle = random(0, TAU);
    const [dx, dy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    const alpha = alphas[Math.floor(random(0, alphas.length))];
    const kind = kinds[index % kinds.length];
    return { kind, x, y, homeX: x, homeY: y, radius, angle, dx, dy, rgb: randomColor(random), alpha, id: 0 };
  });
}

/** Takes each shape once round its home in a lap. */
export function moveCrowd(shapes, time, reach) {
  for (const shape of shapes) {
    shape.x = shape.homeX + reach * Math.cos(TAU * time + shape.angle);
    shape.y = shape.homeY + reach * Math.sin(TAU * time + shape.angle);
  }
}

export function drawWithIsoline(draw, shapes) {
  let [opacity, lineWidth] = [0, 0];
  for (let i = 0; i < shapes.length; i++) {
    const { kind, x, y, radius, dx, dy, rgb, alpha, id } = shapes[i];
    draw.color = rgb;
    if (id) draw.id = id;
    if (alpha !== opacity) draw.opacity = opacity = alpha;
    if (kind === CIRCLE) {
      draw.fillCircle(x, y, radius);
    } else if (kind === BOX) {
      const half = BOX_HALF_HEIGHT * radius;
      draw.fillRect(x - radius, y - half, 2 * radius, 2 * half, BOX_CORNER * radius);
    } else {
      const width = strokeWidthOf(kind, radius);
      if (width !== lineWidth) draw.lineWidth = lineWidth = width;
      if (kind === LINE) draw.line(x - dx, y - dy, x + dx, y + dy);
      else draw.strokeCircle(x, y, radius);
    }
  }
}

export function addToGraphics(graphics, { kind, radius, dx, dy, rgb: color, alpha }, x, y) {
  const half = BOX_HALF_HEIGHT * radius;
  if (kind === LINE) graphics.moveTo(x - dx, y - dy).lineTo(x + dx, y + dy);
  else if (kind === BOX) graphics.roundRect(x - radius, y - half, 2 * radius, 2 * half, BOX_CORNER * radius);
  else graphics.circle(x, y, radius);
  if (kind === CIRCLE || kind === BOX) return graphics.fill({ color, alpha });
  return graphics.stroke({ color, alpha, width: strokeWidthOf(kind, radius) });
}

/** Each shape keeps its Paint, so that it costs one call. Returns a function that draws all on a Skia canvas. */
export function prepareForCanvasKit({ CK, makePaint }, shapes) {
  const widthOf = ({ kind, radius }) => (kind === LINE || kind === RING ? strokeWidthOf(kind, radius) : undefined);
  const paints = shapes.map((shape) => makePaint(shape.rgb, shape.alpha, widthOf(shape)));
  // An array in CanvasKit's own memory is passed without a copy.
  const memory = CK.Malloc(Float32Array, 12);
  return (skia) => {
    for (let i = 0; i < shapes.length; i++) {
      const { kind, x, y, radius, dx, dy } = shapes[i];
      if (kind === LINE) {
        skia.drawLine(x - dx, y - dy, x + dx, y + dy, paints[i]);
      } else if (kind === BOX) {
        const box = memory.toTypedArray();
        box[0] = x - radius;
        box[1] = y - BOX_HALF_HEIGHT * radius;
        box[2] = x + radius;
        box[3] = y + BOX_HALF_HEIGHT * radius;
        skia.drawRRect(box.fill(BOX_CORNER * radius, 4), paints[i]);
      } else {
        skia.drawCircle(x, y, radius, paints[i]);
      }
    }
  };
}

function trace(path, { kind, x, y, radius, dx, dy }) {
  if (kind === LINE) {
    path.moveTo(x - dx, y - dy);
    path.lineTo(x + dx, y + dy);
  } else if (kind === BOX) {
    const half = BOX_HALF_HEIGHT * radius;
    path.roundRect(x - radius, y - half, 2 * radius, 2 * half, BOX_CORNER * radius);
  } else {
    path.arc(x, y, radius, 0, TAU);
  }
  return path;
}

/** Colour strings are made once, and so are the paths of shapes that stand `still`. */
export function prepareForCanvas2d({ context }, { shapes, still }) {
  const colors = shapes.map(({ rgb, alpha }) => cssColor(rgb, alpha));
  const paths = still && shapes.map((shape) => trace(new Path2D(), shape));
  return () => {
    let lineWidth = 0;
    for (let i = 0; i < shapes.length; i++) {
      const { kind, radius } = shapes[i];
      if (!still) {
        context.beginPath();
        trace(context, shapes[i]);
      }
      if (kind === CIRCLE || kind === BOX) {
        context.fillStyle = colors[i];
        if (still) context.fill(paths[i]);
        else context.fill();
      } else {
        const width = strokeWidthOf(kind, radius);
        if (width !== lineWidth) context.lineWidth = lineWidth = width;
        context.strokeStyle = colors[i];
        if (still) context.stroke(paths[i]);
        else context.stroke();
      }
    }
  };
}

/** The body that moves each retained PixiJS object to its shape's place. */
export const followShapes = (objects, shapes) => () => {
  for (let i = 0; i < shapes.length; i++) objects[i].position.set(shapes[i].x, shapes[i].y);
};

/** The versions of a scene whose `shapes` all move. */
export const movingVersions = {
  isoline:
    ({ draw }, { shapes }) =>
    () =>
      drawWithIsoline(draw, shapes),
  // A retained Graphics for each shape is tessellated once and batched. Sprites would not stay sharp.
  pixi({ PIXI, world }, { shapes }) {
    const objects = shapes.map((shape) => world.addChild(addToGraphics(new PIXI.Graphics(), shape, 0, 0)));
    return followShapes(objects, shapes);
  },
  canvaskit(kit, { shapes }) {
    const drawOn = prepareForCanvasKit(kit, shapes);
    return () => drawOn(kit.skia);
  },
  canvas2d: prepareForCanvas2d,
  "canvas2d/cpu": prepareForCanvas2d,
};

/** Records an isoline list, and returns the body that replays it. */
export function replayed(draw, body) {
  const list = draw.record(body);
  return () => draw.replay(list);
}
