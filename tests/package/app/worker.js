import { drawScene } from "./scene.js";

drawScene(new OffscreenCanvas(120, 40)).then(
  (pixels) => postMessage({ pixels }),
  (error) => postMessage({ error: error.stack }),
);
