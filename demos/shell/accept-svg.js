// Shows an SVG file that is dropped on the page or chosen with its file input.
import { showMessage } from "./page.js";

/** Takes what `runScene` resolves to. */
export function acceptSvg({ draw, show }) {
  let shown;
  // One file at a time, so that the last one given is the one that stays.
  let queue = Promise.resolve();

  async function open(file) {
    try {
      const { default: createScene } = await import("../scenes/svg-file.js");
      const { frame, art } = await createScene(draw, file);
      show(frame);
      shown?.list.destroy();
      shown = art;
      document.title = `${file.name} · isoline`;
      showMessage(art.unsupported.length ? `${file.name} uses what is not drawn: ${art.unsupported.join(", ")}` : "");
    } catch (error) {
      showMessage(error.message);
    }
  }

  function take([file]) {
    if (file) queue = queue.then(() => open(file));
  }

  document.querySelector("input[type=file]").addEventListener("change", ({ target }) => {
    take(target.files);
    target.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take(event.dataTransfer.files);
    });
  }
}
