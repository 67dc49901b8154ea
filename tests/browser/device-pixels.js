// Lets a test count in device pixels at any pixel ratio, so that what it expects of each pixel stays the same.
// The Draw really has the ratio. Its canvas is smaller on the page, a camera zooms out by the ratio, and the few
// values that no camera touches are converted here.

const scaledFields =
  (...names) =>
  (value, factor) => ({ ...value, ...Object.fromEntries(names.map((name) => [name, value[name] * factor])) });
const scaledBox = scaledFields("x", "y", "width", "height");
const scaledNumber = (value, factor) => value * factor;

/** The settings that `strokeUnits: "screen"` puts in CSS pixels, and how to scale each. */
const SCREEN_LENGTHS = {
  lineWidth: scaledNumber,
  dashOffset: scaledNumber,
  dash: (lengths, factor) => Array.from(lengths, (length) => length * factor),
  outline: scaledFields("width"),
  glow: scaledFields("radius"),
};

/** Gives a canvas the size on the page at which it has this many device pixels. */
export function sizeCanvas(canvas, width, height) {
  // Layout rounds down.
  const length = (pixels) => `${(pixels + 0.001) / devicePixelRatio}px`;
  Object.assign(canvas.style, { width: length(width), height: length(height) });
}

/** Afterwards `draw` takes and gives device pixels wherever it took and gave CSS pixels. */
export function countInDevicePixels(draw, { resolution }) {
  const ratio = draw.pixelRatio;
  const prototype = Object.getPrototypeOf(draw);
  const get = (name) => Reflect.get(prototype, name, draw);
  const set = (name, value) => Reflect.set(prototype, name, value, draw);
  const define = (name, accessors) => Object.defineProperty(draw, name, { configurable: true, ...accessors });

  define("pixelRatio", { get: () => 1 });
  draw.pick = (x, y, tolerance = 0) => prototype.pick.call(draw, x / ratio, y / ratio, tolerance / ratio);

  // The test's units in one of the view's, and in one of those that the camera maps to. They differ in a list, which
  // has a space of its own but is shown on its parent's view. A fixed resolution and a target have their own pixels.
  let units = resolution ? { view: 1, space: 1, canvas: ratio } : { view: ratio, space: ratio, canvas: ratio };
  function within(inner, body) {
    if (typeof body !== "function") return body;
    return () => {
      const outer = units;
      units = { ...outer, ...inner };
      try {
        body();
      } finally {
        units = outer;
      }
    };
  }
  draw.record = (body, list) => prototype.record.call(draw, within({ space: 1, canvas: 1 }, body), list);
  draw.renderTo = (target, body, options) =>
    prototype.renderTo.call(draw, target, within({ view: 1, space: 1, canvas: 1 }, body), options);
  draw.toWorld = (x, y) => prototype.toWorld.call(draw, x / units.canvas, y / units.canvas);
  draw.toScreen = (x, y) => scaledFields("x", "y")(prototype.toScreen.call(draw, x, y), units.canvas);
  // CSS gives a length to six digits.
  for (const name of ["width", "height"])
    define(name, { get: () => (units.view === 1 ? get(name) : Math.round(100 * get(name) * units.view) / 100) });

  // A setting reads back as the very object that the test gave.
  const originals = new WeakMap();
  function convert(name, factor, scaled, afterwards) {
    define(name, {
      get() {
        const value = get(name);
        return typeof value === "number" ? value * factor() : originals.has(value) ? originals.get(value) : value;
      },
      set(value) {
        // What is of the wrong type goes in as it is, to be refused.
        const fits = value !== null && typeof value === (scaled === scaledNumber ? "number" : "object");
        const converted = fits && factor() !== 1 ? scaled(value, 1 / factor()) : value;
        if (fits && converted !== value && typeof value === "object") originals.set(converted, value);
        set(name, converted);
        afterwards?.();
      },
    });
  }

  // Without a camera of the test's, the origin stays where it was. A camera is read again in each frame.
  const restingAt = (size) => (draw.coordinates === "css" ? (get(size) * ratio) / 2 : 0);
  const zoomedOut = (camera) => ({
    get x() {
      return camera ? camera.x : restingAt("width");
    },
    get y() {
      return camera ? camera.y : restingAt("height");
    },
    get zoom() {
      return (camera?.zoom ?? 1) / ratio;
    },
    get rotation() {
      return camera?.rotation;
    },
  });
  define("camera", {
    get: () => (originals.has(get("camera")) ? originals.get(get("camera")) : get("camera")),
    set(camera = null) {
      const converted = units.space === 1 || typeof camera !== "object" ? camera : zoomedOut(camera);
      if (converted !== camera) originals.set(converted, camera);
      set("camera", converted);
    },
  });
  const reapplyCamera = () => set("camera", get("camera"));
  convert("scissor", () => units.view, scaledBox);
  convert("viewport", () => units.view, scaledBox, reapplyCamera);

  for (const [name, scaled] of Object.entries(SCREEN_LENGTHS))
    convert(name, () => (get("strokeUnits") === "screen" ? units.view : 1), scaled);
  define("strokeUnits", {
    get: () => get("strokeUnits"),
    set(value) {
      const lengths = Object.fromEntries(Object.keys(SCREEN_LENGTHS).map((name) => [name, draw[name]]));
      set("strokeUnits", value);
      Object.assign(draw, lengths);
    },
  });
  draw.camera = null;
}
