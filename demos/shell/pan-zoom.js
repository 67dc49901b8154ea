// Moves a camera by wheel, drag and pinch, and follows the pointer.

/** CSS pixels for each of a wheel event's units: pixels, lines and pages. */
const WHEEL_UNITS = [1, 32, 600];

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Returns `{ camera, pointer, reset }`. The camera starts on the origin at zoom 1, and `onChange` gets it after every
 * move. `pointer` is a canvas position and `down`, or null while the pointer is elsewhere. A `bounded` camera never sees
 * beyond what it saw at the start.
 */
export function panZoom(canvas, { zoomRange: [minZoom, maxZoom] = [0.1, 1000], bounded = false }, onChange) {
  const camera = { x: 0, y: 0, zoom: 1 };
  const view = { camera, pointer: null, reset: () => update({ x: 0, y: 0, zoom: 1 }) };
  const pressed = new Map();
  const update = (values) => onChange(Object.assign(camera, values));

  function positionOf(event) {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top, down: (event.buttons & 1) === 1 };
  }

  /** Zooms by `factor`, and carries the world point that was under `from` to `to`. */
  function carry(from, to, factor) {
    const { width, height } = canvas.getBoundingClientRect();
    const zoom = clamp(camera.zoom * factor, minZoom, maxZoom);
    const along = (axis, size) => {
      const limit = bounded ? (size / 2) * (1 - 1 / zoom) : Infinity;
      return clamp(camera[axis] + (from[axis] - size / 2) / camera.zoom - (to[axis] - size / 2) / zoom, -limit, limit);
    };
    update({ x: along("x", width), y: along("y", height), zoom });
  }

  /** The middle of the first two fingers, and how far apart they are. */
  function grip() {
    const [a, b = a] = pressed.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  }

  function onWheel(event) {
    event.preventDefault();
    // A trackpad's pinch arrives as small wheel steps with the control key.
    const rate = event.ctrlKey ? 0.01 : 0.0025;
    const at = positionOf(event);
    carry(at, at, Math.exp(-rate * event.deltaY * WHEEL_UNITS[event.deltaMode]));
  }

  canvas.addEventListener("wheel", onWheel, { passive: false });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    view.pointer = positionOf(event);
    pressed.set(event.pointerId, view.pointer);
  });
  canvas.addEventListener("pointermove", (event) => {
    view.pointer = positionOf(event);
    if (!pressed.has(event.pointerId)) return;
    const before = grip();
    pressed.set(event.pointerId, view.pointer);
    const after = grip();
    carry(before, after, after.spread / before.spread);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      pressed.delete(event.pointerId);
      if (view.pointer) view.pointer = { ...view.pointer, down: false };
    });
  }
  canvas.addEventListener("pointerleave", (event) => {
    // A finger leaves as it lifts, and what it tapped should stay chosen.
    if (event.pointerType !== "touch") view.pointer = null;
  });
  view.reset();
  return view;
}
