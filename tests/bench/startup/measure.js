// Times one start-up, in a browser that has drawn nothing but an empty page.
import { takePicture } from "../pictures.js";
import { HEIGHT, WIDTH } from "../stage.js";

export async function measure(job) {
  const [renderer, variant] = job.entrant.split("/");
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  canvas.style.visibility = "hidden";
  document.body.append(canvas);
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  performance.clearResourceTimings();

  const start = performance.now();
  const app = await import(`/build/bench/${renderer}/${renderer}.js`);
  await app.drawFirstFrame(canvas, variant);
  const gl = canvas.getContext("webgl2");
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  const time = performance.now() - start;

  const picture = job.withPicture && takePicture(canvas, job, job.withPng);
  const urls = performance.getEntriesByType("resource").map(({ name }) => new URL(name));
  return { time, picture, paths: urls.filter(({ protocol }) => protocol === "http:").map((url) => url.pathname) };
}
