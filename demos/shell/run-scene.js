// Runs a scene on the page's canvas.
//
// A scene is a module that knows nothing of the page. Its default export takes a Draw and options, and resolves to
// the body of a frame, which gets `{ time, delta, pointer }`. `draw.camera` starts with the origin at the centre of
// the canvas, and the reader moves it. A scene may export `zoomRange` and `bounded` to limit that, and
// `drawOptions` for createDraw. The playground runs the same modules.
import { createDraw } from "isoline";
import { ink } from "../scenes/style.js";
import { buildPage, showMessage } from "./page.js";
import { panZoom } from "./pan-zoom.js";

const zoomFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, useGrouping: false });

/** Resolves to `{ draw, show }`, where `show(body)` puts another frame body in the scene's place. */
export async function runScene({ default: createScene, drawOptions, ...limits }) {
  buildPage();
  const canvas = document.querySelector("canvas");
  const onError = (error) => {
    console.error(error);
    showMessage(error.message);
  };
  const draw = await createDraw(canvas, { background: ink, ...drawOptions, onError });

  const zoomButton = Object.assign(document.createElement("button"), { title: "Reset the view" });
  document.querySelector("footer").append(zoomButton);
  const view = panZoom(canvas, limits, (camera) => {
    draw.camera = { ...camera };
    zoomButton.textContent = `${zoomFormat.format(camera.zoom)}×`;
  });
  zoomButton.onclick = view.reset;

  let body = await createScene(draw, Object.fromEntries(new URLSearchParams(location.search)));
  const still = matchMedia("(prefers-reduced-motion: reduce)");
  draw.loop(({ time, delta }) =>
    body({ ...(still.matches ? { time: 0, delta: 0 } : { time, delta }), pointer: view.pointer }),
  );
  canvas.ariaBusy = null;

  function show(otherBody) {
    body = otherBody;
    view.reset();
  }
  return { draw, show };
}
