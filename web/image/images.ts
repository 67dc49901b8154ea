// All that is fetched with the first image or sprite.

import { chunk } from "../../build/generated/images-chunk.js";
import type { Core } from "../core.js";
import type { Draw } from "../draw.js";
import { codeFor } from "../loader.js";
import { type Sprite, upwardCores } from "./sprite.js";

export { loadMany } from "./load-many.js";
export { createSprite, loadImage, loadSprite } from "./loading.js";
export { closeSnapshots } from "./pixels.js";

/** @internal Must come before the others. */
export function link({ core, coordinates }: Draw): Promise<void> {
  if (coordinates === "centered") upwardCores.add(core);
  return core.link(chunk);
}

/** @internal */
export const demoSprite = async (core: Core): Promise<Sprite> =>
  (await codeFor("demoSprite", import("./demo.js"))).makeFox(core);
