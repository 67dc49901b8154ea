import { cssColor, fetchFromPackage, loadCanvasKit, zoomAt } from "../stage.js";
import { replayed } from "./crowd.js";

// From the whole flag, which is 640 by 480, to the eagle filling the canvas.
const ZOOMS = [1.5, 6];
// Three small paths have gradients; they take this flat colour.
const FOR_GRADIENTS = 0xf8aab8;

function readFills(svg) {
  const paths = new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll('path:not([fill="none"])');
  return [...paths].map((path) => {
    const digits = path.getAttribute("fill")?.match(/^#(\w+)$/)?.[1];
    const rgb = digits
      ? Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16)
      : FOR_GRADIENTS;
    return { data: path.getAttribute("d"), rgb };
  });
}

/** PixiJS misreads some of this file's path data, so it gets the commands as Skia reads them, before any timing. */
function traceCommands(path, CK, data) {
  const numbers = [...CK.Path.MakeFromSVGString(data).toCmds()];
  const steps = {
    [CK.MOVE_VERB]: () => path.moveTo(...numbers.splice(0, 2)),
    [CK.LINE_VERB]: () => path.lineTo(...numbers.splice(0, 2)),
    [CK.QUAD_VERB]: () => path.quadraticCurveTo(...numbers.splice(0, 4)),
    [CK.CUBIC_VERB]: () => path.bezierCurveTo(...numbers.splice(0, 6)),
    [CK.CLOSE_VERB]: () => path.closePath(),
    [CK.CONIC_VERB]() {
      const [x0, y0] = path.instructions.at(-1).data.filter(Number.isFinite).slice(-2);
      const [x1, y1, x2, y2, weight] = numbers.splice(0, 5);
      const pull = (from, to) => from + ((to - from) * 4 * weight) / (3 + 3 * weight);
      path.bezierCurveTo(pull(x0, x1), pull(y0, y1), pull(x2, x1), pull(y2, y1), x2, y2);
    },
  };
  while (numbers.length) steps[numbers.shift()]();
  return path;
}

const canvaskit = ({ CK, makePaint, retain }, { fills }) =>
  retain((skia) => {
    for (const { data, rgb } of fills) skia.drawPath(CK.Path.MakeFromSVGString(data), makePaint(rgb));
  });

function canvas2d({ context }, { fills }) {
  const cached = fills.map(({ data, rgb }) => ({ path: new Path2D(data), color: cssColor(rgb) }));
  return () => {
    for (const { path, color } of cached) {
      context.fillStyle = color;
      context.fill(path);
    }
  };
}

export default {
  title: "The filled paths of Mexico's flag in a list, zooming",
  pictureTime: 0.4,
  async load() {
    const fills = readFills(await (await fetchFromPackage("flag-icons/flags/4x3/mx.svg")).text());
    const camera = { x: 320, y: 240, zoom: 1 };
    function advance(time) {
      camera.zoom = zoomAt(time, ...ZOOMS);
    }
    return { fills, camera, advance };
  },
  versions: {
    isoline: ({ draw, Path }, { fills }) =>
      replayed(draw, () => {
        for (const { data, rgb } of fills) {
          draw.color = rgb;
          draw.fillPath(new Path(data));
        }
      }),
    // Tessellated once into one Graphics, finely enough (a quarter of a pixel) to stay smooth at the most zoom.
    async pixi({ PIXI, world }, { fills }) {
      PIXI.GraphicsContextSystem.defaultOptions.bezierSmoothness = 1 - 0.25 / ZOOMS[1];
      const CK = await loadCanvasKit();
      const graphics = world.addChild(new PIXI.Graphics());
      for (const { data, rgb } of fills)
        graphics.path(traceCommands(new PIXI.GraphicsPath([], true), CK, data)).fill(rgb);
      return () => {};
    },
    canvaskit,
    "canvaskit/msaa": canvaskit,
    canvas2d,
    "canvas2d/cpu": canvas2d,
    // ThorVG takes path data only as part of an SVG document, which it keeps as a scene of shapes.
    thorvg({ TVG, world }, { fills }) {
      const paths = fills.map(({ data, rgb }) => `<path d="${data}" fill="#${rgb.toString(16).padStart(6, "0")}"/>`);
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 480">${paths.join("")}</svg>`;
      world.add(new TVG.Picture().load(svg, { type: "svg" }));
      return () => {};
    },
  },
};
