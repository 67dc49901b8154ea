import { handleOf } from "../resources.js";
import { TextDrawing } from "../text/text-drawing.js";
import { Target } from "./target.js";

/** The part of a Draw that loads and draws images. */
export class ImageDrawing extends TextDrawing {
  /** Draws an image by its top-left corner, at its own size unless given another. */
  image(image: Target, x: number, y: number, w?: number, h?: number): void {
    const { core } = this;
    try {
      const handle = handleOf(core, "image", Target, image);
      core.wasm.iso_image_region(core.draw, handle, 0, 0, 0, 0, x, y, w ?? image.width, h ?? image.height);
    } catch (error) {
      core.report(error);
    }
  }
}
