import { centredCamera, HEIGHT, orbit, seeded, WIDTH } from "../stage.js";
import { formatNumber, summarize } from "../statistics.js";
import { drawWithIsoline, makeCrowd, replayed } from "./crowd.js";

const COUNT = 1000000;
// The world is this many views wide and high, with the canvas in its middle.
const SPREAD = 10;
const ORBIT = 10;
// Any shape that the camera can see has its centre this near to the canvas.
const REACH = ORBIT + 14;
const PICKS = 500;

const canBeSeen = ({ x, y }) => x > -REACH && x < WIDTH + REACH && y > -REACH && y < HEIGHT + REACH;

const listOf =
  (belongs) =>
  ({ draw }, state) => {
    const crowd = makeCrowd(COUNT);
    crowd.forEach((shape, index) => {
      shape.x = WIDTH / 2 + SPREAD * (shape.x - WIDTH / 2);
      shape.y = HEIGHT / 2 + SPREAD * (shape.y - HEIGHT / 2);
      shape.id = index + 1;
    });
    const shapes = crowd.filter(belongs);
    state.count = shapes.length;
    state.emptyBytes = draw.stats.memoryBytes;
    return replayed(draw, () => drawWithIsoline(draw, shapes));
  };

function timePicks(draw) {
  const random = seeded(4);
  let hits = 0;
  const times = Array.from({ length: PICKS }, () => {
    const [x, y] = [random(0, WIDTH), random(0, HEIGHT)];
    const start = performance.now();
    if (draw.pick(x, y)) hits++;
    return performance.now() - start;
  });
  if (!hits) throw new Error("pick found no shape");
  const { median, worst } = summarize(times);
  return `pick takes ${formatNumber(median)} ms, at worst ${formatNumber(worst)} ms (${hits} of ${PICKS} hit a shape)`;
}

export default {
  title: "A list of 1,000,000 shapes in no spatial order with 1% in view, and that 1% alone (isoline only)",
  // The same picture from both shows that culling keeps paint order.
  mostDifference: 0,
  load() {
    const camera = centredCamera();
    return { camera, advance: (time) => orbit(camera, time, ORBIT) };
  },
  versions: { "isoline/in-view": listOf(canBeSeen), "isoline/million": listOf(() => true) },
  inspect({ draw }, { count, emptyBytes }) {
    if (count < COUNT) return [`${count} shapes`];
    // The memory never shrinks, so this includes whatever recording needed for a moment.
    const bytes = (draw.stats.memoryBytes - emptyBytes) / count;
    return [`${formatNumber(bytes)} bytes of wasm memory a shape`, timePicks(draw)];
  },
};
