// Shapes, paths, settings, clips, targets, lists and picking.
import { createDraw, linearGradient, Path } from "../../../../dist/isoline.js";
import { eachRow, frameOf, pathOf, perRow, times } from "./kit.js";

const ICON = new Path("M0 7C-11-2-7-9 0-4C7-9 11-2 0 7Z");
const CORNERS = [1, 2, 3, 4];

/** Draws for each row between a push and a pop, about the row's place. */
const placed = (body) =>
  perRow((draw) => (x, y, size) => {
    draw.push();
    draw.translate(x, y);
    body(draw, size);
    draw.pop();
  });

/** Draws a circle for each row, after `set(draw, x, y, i)`. */
const circlesWith = (set) =>
  perRow((draw) => (x, y, size, i) => {
    set(draw, x, y, i);
    draw.fillCircle(x, y, size);
  });

const withPath = (use) => (job) => {
  const path = pathOf(job.numbers);
  return () => job.draw.frame(() => use(job.draw, path));
};

function withMeasure(count, ask) {
  return ({ draw, numbers }) => {
    const measure = draw.measurePath(pathOf(numbers));
    return () => times(count, (i) => ask(measure, i / count));
  };
}

function circles(job, withIds) {
  eachRow(job, (x, y, size, i) => {
    if (withIds) job.draw.id = i + 1;
    job.draw.fillCircle(x, y, size);
  });
}
const recordCircles = (job, withIds) => job.draw.record(() => circles(job, withIds));

function listForEachRow(job) {
  const lists = [];
  eachRow(job, (x, y, size) => lists.push(job.draw.record(() => job.draw.fillCircle(x, y, size))));
  return lists;
}

function replayAll(draw, lists) {
  for (const list of lists) draw.replay(list);
}

function picksAfter(draw, body) {
  draw.frame(body);
  return () => times(100, (i) => draw.pick(12.7 * i, 7.1 * i));
}

export default {
  fillCircle: perRow((draw) => (x, y, s) => draw.fillCircle(x, y, s)),
  strokeCircle: perRow((draw) => (x, y, s) => draw.strokeCircle(x, y, s)),
  fillRect: perRow((draw) => (x, y, s) => draw.fillRect(x, y, s, s, 2)),
  strokeRect: perRow((draw) => (x, y, s) => draw.strokeRect(x, y, s, s)),
  fillCapsule: perRow((draw) => (x, y, s) => draw.fillCapsule(x, y, x + s, y + s, 3)),
  line: perRow((draw) => (x, y, s) => draw.line(x, y, x + s, y + s)),
  fillCircles: frameOf((draw, { numbers }) => draw.fillCircles(numbers)),
  fillEllipse: perRow((draw) => (x, y, s) => draw.fillEllipse(x, y, s, s / 2)),
  strokeEllipse: perRow((draw) => (x, y, s) => draw.strokeEllipse(x, y, s, s / 2)),
  fillCorners: perRow((draw) => (x, y, s) => draw.fillRect(x, y, 2 * s, 2 * s, CORNERS)),
  fillTriangle: perRow((draw) => (x, y, s) => draw.fillTriangle(x, y, x + s, y + 2, x, y + s)),
  strokeTriangle: perRow((draw) => (x, y, s) => draw.strokeTriangle(x, y, x + s, y + 2, x, y + s)),
  fillSector: perRow((draw) => (x, y, s) => draw.fillSector(x, y, s, 1, 5)),
  arc: perRow((draw) => (x, y, s) => draw.arc(x, y, s, 1, 5)),
  bezier: perRow((draw) => (x, y, s) => draw.bezier([x, y, x + s, y, x, y + s, x + s, y + s])),
  arrow: perRow((draw) => (x, y, s) => draw.arrow(x, y, x + 3 * s, y + s, 6)),
  fillShape: perRow(async (draw) => {
    const disc = await draw.createShape("float sdf(vec2 p, ShapeParams s) { return length(p - s.a) - s.b.x; }");
    return (x, y, s) => draw.fillShape(disc, x - s, y - s, 2 * s, 2 * s, [x, y, s]);
  }),
  group: frameOf((draw, job) => {
    draw.beginShapeGroup();
    draw.shapeOp("union", 4);
    circles(job);
    draw.fillShapeGroup();
  }),
  fillPolygon: frameOf((draw, { numbers }) => draw.fillPolygon(numbers)),
  polyline: frameOf((draw, { numbers }) => draw.polyline(numbers)),

  buildPath: (job) => () => pathOf(job.numbers),
  addPath: (job) => () => {
    const path = new Path();
    eachRow(job, (x, y) => path.addPath(ICON, [1, 0, 0, 1, x, y]));
  },
  parsePath: (job) => () => new Path(job.text),
  fillPath: withPath((draw, path) => draw.fillPath(path)),
  strokePath: withPath((draw, path) => draw.strokePath(path)),
  icons: placed((draw) => {
    draw.fillPath(ICON);
    draw.strokePath(ICON);
  }),
  measurePath: withPath((draw, path) => draw.measurePath(path)),
  pointAt: withMeasure(1000, (measure, share) => measure.pointAt(share * measure.length)),
  contains: withMeasure(100, (measure, share) => measure.contains(400 + 500 * share, 100 + 500 * share)),

  stops: frameOf((draw, { n }) => {
    const stops = times(n, (i) => [i / n, i]);
    draw.color = linearGradient(0, 0, 900, 0, stops);
    draw.fillRect(0, 0, 900, 90);
  }),
  newGradients: circlesWith((draw, x, y, i) => {
    const stops = times(2, (stop) => [stop, i * stop]);
    draw.color = linearGradient(x, y, x + 9, y, stops);
  }),
  cssColors: circlesWith((draw, x, _, i) => {
    draw.color = `hsl(${(x + performance.now()) % 360} 80% ${i % 100}%)`;
  }),
  pushes: placed((draw, size) => draw.fillCircle(0, 0, size)),
  nestedPushes: circlesWith((draw, _x, _y, i) => draw.push({ color: i })),
  layers: circlesWith((draw, x) => {
    draw.layer = x;
  }),
  blends: circlesWith((draw, _x, _y, i) => {
    draw.blend = i % 2 ? "screen" : "normal";
  }),
  scissors: circlesWith((draw, x, y) => {
    draw.scissor = { x, y, width: 9, height: 9 };
  }),
  depths: circlesWith((draw, x) => {
    draw.z = x;
  }),
  clipRects: placed((draw, size) => {
    draw.clipRect(0, 0, size, size, 3);
    draw.fillCircle(0, 0, size);
  }),
  clipPaths: placed((draw, size) => {
    draw.clipPath(ICON);
    draw.fillCircle(0, 0, size);
  }),
  isolates: placed((draw, size) => draw.isolate({ opacity: 0.5 }, () => draw.fillCircle(0, 0, size))),
  nestedClips: circlesWith((draw, _x, _y, i) => draw.clipRect(i / 9, i / 9, 1000, 600, 40)),
  clipPath: withPath((draw, path) => {
    draw.clipPath(path);
    draw.fillRect(0, 0, 1280, 720);
  }),
  renderTo: perRow((draw, { n }) => {
    const targets = times(n, () => draw.createTarget(16, 16));
    return (x, y, size, i) => {
      draw.renderTo(targets[i], () => draw.fillCircle(8, 8, size));
      draw.image(targets[i], x, y);
    };
  }),
  targets: frameOf((draw, { n }) => {
    for (const target of times(n, () => draw.createTarget(16, 16))) target.destroy();
  }),
  readPixels({ draw, n }) {
    const target = draw.createTarget(1000, n / 1000);
    draw.renderTo(target, () => {}, { clear: "#08f8" });
    return () => draw.readPixels(target);
  },
  async toBlob({ n }) {
    const draw = await createDraw(new OffscreenCanvas(1000, n / 1000), { background: "teal" });
    draw.frame(() => {});
    return () => draw.toBlob();
  },

  record: (job) => () => recordCircles(job, job.draw.id).destroy(),
  firstReplay: frameOf((draw, job) => {
    const list = recordCircles(job);
    draw.replay(list);
    list.destroy();
  }),
  pan(job) {
    const { draw } = job;
    const list = recordCircles(job);
    return () => {
      for (let step = 0; step < 20; step++)
        draw.frame(() => {
          draw.translate(-30 * step, 0);
          draw.replay(list);
        });
    };
  },
  smallLists(job) {
    const lists = listForEachRow(job);
    return () => job.draw.frame(() => replayAll(job.draw, lists));
  },
  nestedLists(job) {
    const lists = listForEachRow(job);
    return frameOf((draw) => {
      const all = draw.record(() => replayAll(draw, lists));
      draw.replay(all);
      all.destroy();
    })(job);
  },
  refillNested(job) {
    const lists = listForEachRow(job);
    const all = job.draw.record(() => replayAll(job.draw, lists));
    return frameOf((draw, _, run) => {
      draw.record(() => draw.fillCircle(run, 9, 9), lists[0]);
      draw.replay(all);
    })(job);
  },
  lists: (job) => () => {
    for (const list of listForEachRow(job)) list.destroy();
  },
  pickList(job) {
    const list = recordCircles(job, true);
    return picksAfter(job.draw, () => job.draw.replay(list));
  },
  pickFrame: (job) => picksAfter(job.draw, () => circles(job, true)),
  pickLine: ({ draw, numbers }) =>
    picksAfter(draw, () => {
      draw.id = 1;
      draw.polyline(numbers);
    }),
};
