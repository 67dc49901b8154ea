import "isoline/element";
import { drawScene } from "./scene.js";

async function drawPage() {
  // A bundler that took the import above for dead code would leave this element undefined.
  const element = document.querySelector("iso-shader");
  const [pixels] = await Promise.all([drawScene(document.querySelector("canvas")), element.ready()]);
  const shown = element.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
  return { pixels, element: [...shown.data] };
}

window.result = drawPage();
