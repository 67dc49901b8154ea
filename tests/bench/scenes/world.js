import {
  channels,
  cssColor,
  fetchFromPackage,
  HEIGHT,
  loadScript,
  randomColor,
  seeded,
  WIDTH,
  zoomAt,
} from "../stage.js";
import { replayed } from "./crowd.js";

const ISTANBUL = [28.98, 41.01];
// At the most zoom the canvas is about 50 km wide.
const MOST_ZOOM = 750;
const BORDER = 0xffffff;

/** Each country's colour and projected rings, as flat arrays of points. */
async function loadCountries() {
  const { geoEquirectangular, geoPath } = await import("d3-geo");
  await loadScript("topojson-client/dist/topojson-client.min.js");
  const atlas = await (await fetchFromPackage("world-atlas/countries-50m.json")).json();
  const projection = geoEquirectangular().fitSize([WIDTH, HEIGHT], { type: "Sphere" });
  const random = seeded(5);
  const countries = globalThis.topojson.feature(atlas, atlas.objects.countries).features.map((feature) => {
    const rings = [];
    const context = { moveTo: (x, y) => rings.push([x, y]), lineTo: (x, y) => rings.at(-1).push(x, y), closePath() {} };
    geoPath(projection, context)(feature);
    return { rings, rgb: (randomColor(random) >> 1) & 0x7f7f7f };
  });
  return { countries, city: projection(ISTANBUL) };
}

function trace(path, rings, close = "closePath") {
  for (const ring of rings) {
    path.moveTo(ring[0], ring[1]);
    for (let i = 2; i < ring.length; i += 2) path.lineTo(ring[i], ring[i + 1]);
    path[close]();
  }
  return path;
}

// A stroke of width 0 is Skia's hairline, so one picture serves every zoom, and Skia culls its paths.
const canvaskit = ({ CK, makePaint, retain }, { countries }) =>
  retain((skia) => {
    const paths = countries.map(({ rings }) => trace(new CK.PathBuilder(), rings, "close").detachAndDelete());
    const border = makePaint(BORDER, 1, 0);
    for (const [index, path] of paths.entries()) skia.drawPath(path, makePaint(countries[index].rgb));
    for (const path of paths) skia.drawPath(path, border);
  });

function canvas2d({ context }, { countries, camera }) {
  const cached = countries.map(({ rings, rgb }) => ({ path: trace(new Path2D(), rings), color: cssColor(rgb) }));
  context.strokeStyle = cssColor(BORDER);
  return () => {
    for (const { path, color } of cached) {
      context.fillStyle = color;
      context.fill(path);
    }
    // Just under a pixel, so that rounding never takes Skia off its fast route for hairlines.
    context.lineWidth = 0.999 / camera.zoom;
    for (const { path } of cached) context.stroke(path);
  };
}

export default {
  title: "The world's countries with hairline borders in a list, zooming from globe to city",
  pictureTime: 0.2,
  async load() {
    const { countries, city } = await loadCountries();
    const camera = { x: 0, y: 0, zoom: 1 };
    function advance(time) {
      // The city keeps its place on the canvas.
      camera.zoom = zoomAt(time, 1, MOST_ZOOM);
      camera.x = city[0] + (WIDTH / 2 - city[0]) / camera.zoom;
      camera.y = city[1] + (HEIGHT / 2 - city[1]) / camera.zoom;
    }
    return { countries, camera, advance };
  },
  versions: {
    isoline: ({ draw, Path }, { countries }) =>
      replayed(draw, () => {
        const paths = countries.map(({ rings }) => trace(new Path(), rings));
        paths.forEach((path, index) => {
          draw.color = countries[index].rgb;
          draw.fillPath(path);
        });
        Object.assign(draw, { color: BORDER, strokeUnits: "screen", lineWidth: 1, lineJoin: "bevel" });
        for (const path of paths) draw.strokePath(path);
      }),
    // pixelLine borders are GL lines, one pixel wide at any zoom, so nothing is tessellated again.
    pixi({ PIXI, world }, { countries }) {
      const [land, borders] = [new PIXI.Graphics(), new PIXI.Graphics()];
      for (const { rings, rgb } of countries) {
        land.path(trace(new PIXI.GraphicsPath(undefined, true), rings)).fill(rgb);
        trace(borders, rings).stroke({ color: BORDER, pixelLine: true });
      }
      world.addChild(land, borders);
      return () => {};
    },
    canvaskit,
    "canvaskit/msaa": canvaskit,
    canvas2d,
    "canvas2d/cpu": canvas2d,
    // ThorVG has no hairline, so the borders' width follows the zoom.
    thorvg({ TVG, world }, { countries, camera }) {
      const shapeOf = ({ rings }) => trace(new TVG.Shape(), rings, "close");
      for (const country of countries) world.add(shapeOf(country).fill(...channels(country.rgb)));
      const stroke = { color: channels(BORDER), join: TVG.StrokeJoin.Bevel };
      const borders = countries.map((country) => shapeOf(country).stroke(stroke));
      for (const border of borders) world.add(border);
      return () => {
        for (const border of borders) border.stroke(1 / camera.zoom);
      };
    },
  },
};
