// A model's base textures, with their alpha as each material's mode means it.
import type { Material, Texture } from "@gltf-transform/core";
import type { Draw } from "../draw.js";
import type { Image } from "../image/image.js";

/** The least alpha, of 255, at which a texel is solid; below it, it is clear. Undefined where alpha blends. */
function cutoffOf(material: Material): number | undefined {
  const mode = material.getAlphaMode();
  if (mode === "BLEND") return undefined;
  return mode === "MASK" ? (255 * material.getAlphaCutoff()) / material.getAlpha() : 0;
}

/** @internal Each file is read once, and makes one image for each way in which its alpha is used. */
export class Textures {
  readonly images: Image[] = [];
  #draw: Draw;
  #name: string;
  #read: (uri: string) => Promise<Uint8Array>;
  #known = new Map<Texture, { bytes: Uint8Array; byCutoff: Map<number | undefined, Image> }>();

  constructor(draw: Draw, name: string, read: (uri: string) => Promise<Uint8Array>) {
    this.#draw = draw;
    this.#name = name;
    this.#read = read;
  }

  async baseOf(material: Material): Promise<Image | undefined> {
    const texture = material.getBaseColorTexture();
    if (!texture) return undefined;
    const held = texture.getImage();
    const known = this.#known.get(texture) ?? {
      bytes: held?.length ? held : await this.#read(texture.getURI()),
      byCutoff: new Map<number | undefined, Image>(),
    };
    this.#known.set(texture, known);
    const { bytes, byCutoff } = known;
    const cutoff = cutoffOf(material);
    if (!byCutoff.has(cutoff)) {
      const label = `${this.#name}: ${texture.getURI() || texture.getName() || "a texture"}`;
      const image = await this.#draw.loadImage(new File([bytes as BlobPart], label), { cutoff });
      byCutoff.set(cutoff, image);
      this.images.push(image);
    }
    return byCutoff.get(cutoff);
  }
}
