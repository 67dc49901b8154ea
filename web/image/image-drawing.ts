import type { Draw } from "../draw.js";
import { checkNumbers, describe, IsolineError, invalid, num } from "../errors.js";
import { codeFor } from "../loader.js";
import { TextDrawing } from "../text/text-drawing.js";
import type { Asset, Assets } from "./assets.js";
import type { SpriteParts } from "./create-sprite.js";
import {
  drawableOf,
  type Image,
  type ImageOptions,
  type ImageSource,
  type Insets,
  namedIn,
  type SpriteOptions,
} from "./image.js";
import type * as Kit from "./images.js";
import type { LoadedImage } from "./loaded-image.js";
import type { Sprite } from "./sprite.js";

/** An image, a target, a sprite, or the name of a loaded one. An unknown name draws the checkered fallback. */
export type Drawable = Image | Sprite | string;

// The region and the pivot, which come before the rows of a bulk call.
const PLACING = 6;

/** The part of a Draw that loads and draws images. */
export class ImageDrawing extends TextDrawing {
  #kit: typeof Kit | undefined;
  #linking: Promise<typeof Kit> | undefined;

  /** What was loaded under a name. */
  readonly assets: Assets = {
    has: (name) => !!this.assets.get(name),
    get: <T extends Asset>(name: string) =>
      this.#registries()
        .map((named) => named.get(name))
        .find((asset) => name && asset && !asset.destroyed) as T,
    clear: () => {
      for (const named of this.#registries()) {
        for (const asset of named.values()) asset.destroy();
        named.clear();
      }
    },
    load: (sources, options) => this.#withKit((kit) => kit.loadMany(this, sources, options)),
  };

  #registries(): Map<string, { destroyed: boolean; destroy(): void }>[] {
    return [namedIn(this.core), this.core.fonts];
  }

  /** Loads begin in the order of their calls, so that the first to ask for a name has it. */
  #withKit<T>(use: (kit: typeof Kit) => Promise<T>): Promise<T> {
    this.#linking ??= codeFor("images", import("./images.js")).then(
      async (kit) => {
        await kit.link(this as unknown as Draw);
        this.#kit = kit;
        return kit;
      },
      (error) => {
        throw error;
      },
    );
    this.#linking.catch(() => {
      this.#linking = undefined;
    });
    return this.core.loader.track(this.#linking.then(use));
  }

  /**
   * Loads a PNG, JPEG, WebP, AVIF or GIF file, whatever its name, or copies a canvas, bitmap or video frame. If that
   * fails, the cause goes to `onError` and the image is the checkered fallback, with `error` set.
   */
  loadImage(source: ImageSource, options?: ImageOptions): Promise<LoadedImage> {
    // A canvas may be painted again, and a bitmap closed, before the code that reads it is here.
    const { getContext, data, close } = Object(source);
    const snapshot = getContext || data || close ? createImageBitmap(source as ImageBitmap) : undefined;
    snapshot?.catch(() => {});
    return this.#withKit((kit) => kit.loadImage(this.core, source, options, snapshot));
  }

  /** Loads an Aseprite file, or the JSON of a sheet from Aseprite or TexturePacker. An image is one frame. */
  loadSprite(source: ImageSource, options?: SpriteOptions): Promise<Sprite> {
    return this.#withKit((kit) => kit.loadSprite(this.core, source, options));
  }

  /** A fox of 32 × 32 pixels that stands on its pivot. It can "idle", "walk", "jump", "wave" and "sleep". */
  demoSprite(): Promise<Sprite> {
    return this.#withKit((kit) => kit.demoSprite(this.core));
  }

  /**
   * Makes a sprite from loaded images, or from the cells of one. Throws an IsolineError for what makes no sense.
   * @example draw.createSprite({ grid: { image, width: 16, height: 16 }, animations: { run: { frames: [0, 1, 2] } } });
   */
  createSprite(parts: SpriteParts): Sprite {
    if (!this.#kit) throw new IsolineError("invalid-state", "createSprite: await an image first");
    return this.#kit.createSprite(this.core, parts);
  }

  #find(subject: string, value: Drawable): Image | Sprite | undefined {
    try {
      return drawableOf(this.core, subject, value);
    } catch (error) {
      this.core.report(error);
      return undefined;
    }
  }

  /** Draws an image by its top-left corner, at its own size unless given another. Its borders are hard, so tiles abut. */
  image(image: Drawable, x: number, y: number, w?: number, h?: number): void {
    const { core } = this;
    const found = (image as Image)?.image?.core === core ? (image as Image) : this.#find("image", image);
    if (!found?.visible) return;
    if (found.effects?.length) {
      found.withEffects(this, "image", x, y, w, h);
      return;
    }
    const { picture, left, top, width, height } = found.image;
    x = num(x);
    y = num(y);
    w = num(w ?? width);
    h = num(h ?? height);
    if (this.#kit) core.wasm.iso_quick_image(core.draw, picture, left, top, width, height, x, y, w, h);
    else core.wasm.iso_image_region(core.draw, picture, left, top, width, height, x, y, w, h);
  }

  /** Draws a sprite about its pivot, or an image about its centre. A negative scale flips it. */
  sprite(sprite: Drawable, x: number, y: number, rotation = 0, scaleX = 1, scaleY = scaleX): void {
    const { core } = this;
    // The rest is a method of its own, so that V8 inlines this one and boxes no number for a repeat.
    if (
      sprite !== core.lastImage ||
      !core.wasm.iso_repeat_sprite(core.draw, num(x), num(y), num(rotation), num(scaleX), num(scaleY))
    )
      this.#anySprite(sprite, num(x), num(y), num(rotation), num(scaleX), num(scaleY));
  }

  #anySprite(sprite: Drawable, x: number, y: number, rotation: number, scaleX: number, scaleY: number): void {
    const { core } = this;
    const { wasm, draw } = core;
    const found = (sprite as Image)?.image?.core === core ? (sprite as Image) : this.#find("sprite", sprite);
    if (!found?.visible) return;
    // An image, unlike a sprite, can change between two calls only by being destroyed.
    core.lastImage = this.#kit && found.image === found ? found : core;
    const { anchorX, anchorY } = found;
    const { picture, left, top, width, height } = found.image;
    // Each function has a call of its own, since V8 passes numbers unboxed only where the callee never changes.
    if (found.effects?.length) found.withEffects(this, "sprite", x, y, rotation, scaleX, scaleY);
    else if (this.#kit)
      wasm.iso_quick_sprite(draw, picture, left, top, width, height, anchorX, anchorY, x, y, rotation, scaleX, scaleY);
    else
      wasm.iso_sprite_region(draw, picture, left, top, width, height, anchorX, anchorY, x, y, rotation, scaleX, scaleY);
  }

  /**
   * Fills a box with an image whose corners keep their size, while the rest stretches, or repeats if `tiled`. `insets`
   * is one width, or four, or the name of a sprite's slice that has a centre.
   */
  nineSlice(
    image: Drawable,
    insets: number | Insets | readonly [top: number, right: number, bottom: number, left: number] | string,
    x: number,
    y: number,
    w: number,
    h: number,
    tiled = false,
  ): void {
    const { core } = this;
    const found = this.#find("nineSlice", image);
    if (!found?.visible) return;
    if (found.effects?.length) {
      found.withEffects(this, "nineSlice", insets, x, y, w, h, tiled);
    } else if (typeof insets === "string" && found.effects) {
      found.drawSlice(this, insets, x, y, w, h, tiled);
    } else {
      const { picture, left, top, width, height } = found.image;
      const sides = insets as Insets & number[];
      const layout = core.scratch(96);
      if (!layout) return;
      core.putFour(left, top, width, height);
      core.putFour(
        sides?.left ?? sides?.[3] ?? sides,
        sides?.top ?? sides?.[0] ?? sides,
        sides?.right ?? sides?.[1] ?? sides,
        sides?.bottom ?? sides?.[2] ?? sides,
        4,
      );
      core.wasm.iso_nine_slice(core.draw, picture, core.putFour(x, y, w, h, 8), !!tiled);
    }
  }

  /** Copies the rows of a bulk call to the scratch block, after PLACING numbers. 0, and reported, if they are bad. */
  #putRows(subject: string, rows: ArrayLike<number>, stride: number): number {
    const { core } = this;
    try {
      if (!Number.isInteger(stride) || stride !== stride >>> 0 || checkNumbers(subject, rows).length % stride !== 0)
        throw invalid(subject, `given whole rows of ${describe(stride)} numbers`, rows.length);
    } catch (error) {
      core.report(error);
      return 0;
    }
    const address = core.putNumbers(rows, subject, PLACING);
    return address && address + 8 * PLACING;
  }

  /**
   * Draws a sprite or an image many times. Each row of `stride` numbers is x, y, rotation, scale, tint as 0xRRGGBB,
   * alpha; it may stop after y or any later one, and further numbers are yours.
   */
  sprites(sprite: Drawable, rows: ArrayLike<number>, stride = 4): void {
    const { core } = this;
    const found = this.#find("sprites", sprite);
    if (!found?.visible) return;
    if (found.effects?.length) {
      found.withEffects(this, "sprites", rows, stride);
      return;
    }
    const address = this.#putRows("sprites", rows, stride);
    if (!address) return;
    const { picture, left, top, width, height } = found.image;
    core.putFour(left, top, width, height);
    const placing = core.putFour(width, height, found.anchorX, found.anchorY, 2);
    core.wasm.iso_sprites(core.draw, picture, placing, address, rows.length / stride, stride);
  }

  /** Fills many circles. Each row of `stride` numbers is x, y, radius, and perhaps a colour as 0xRRGGBB and an alpha. */
  fillCircles(rows: ArrayLike<number>, stride = 3): void {
    const address = this.#putRows("fillCircles", rows, stride);
    if (address) this.core.wasm.iso_fill_circles(this.core.draw, address, rows.length / stride, stride);
  }
}
