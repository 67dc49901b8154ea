// A loaded model. The reader of its file is in gltf.ts, which is fetched on first use.

import { checkDraw, checkOptions } from "../checks.js";
import type { Draw } from "../draw.js";
import { IsolineError, invalid } from "../errors.js";
import type { Image } from "../image/image.js";
import { codeFor } from "../loader.js";
import type { Material, Mesh, MeshData } from "../mesh/mesh.js";
import { isUrl, type Source } from "../source.js";
import type { Block } from "./properties.js";
import { geometry, texture } from "./ready-blocks.js";

/** For `loadModel`. */
export interface ModelOptions {
  /** The files that a .gltf names, by those names. Default: they are fetched from beside it. */
  files?: Record<string, Source>;
}

/** The triangles of one node that have one material, in the model's space. */
export interface ModelPart {
  /** As the file has it. */
  name: string;
  /** Its vertices and triangles. */
  data: MeshData;
  /** Change it to change what is drawn. */
  material: Material & { color: number[] };
}

/** Made by `loadModel`. It is a block too. */
export class Model {
  /** The opaque ones come first. */
  readonly parts: readonly ModelPart[];
  /** The corners of the box round all parts. */
  readonly bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  /** What the file has that is not drawn, such as "animations". */
  readonly unsupported: readonly string[];
  #draw: Draw;
  #images: Image[];
  #meshes: Mesh[] = [];
  #block: Block | undefined;
  #destroyed = false;

  /** @internal */
  constructor(draw: Draw, parts: ModelPart[], images: Image[], unsupported: string[]) {
    this.#draw = draw;
    this.#images = images;
    this.parts = parts;
    this.unsupported = unsupported;
    const { min, max } = this.bounds;
    for (const { positions } of parts.map(({ data }) => data)) {
      for (let i = 0; i < positions.length; i++) {
        min[i % 3] = Math.min(min[i % 3] as number, positions[i] as number);
        max[i % 3] = Math.max(max[i % 3] as number, positions[i] as number);
      }
    }
  }

  #isAlive(): boolean {
    if (this.#destroyed) this.#draw.core.report(new IsolineError("destroyed", "this model has been destroyed"));
    return !this.#destroyed && !this.#draw.core.destroyed;
  }

  /** Draws each part with `draw.mesh`. */
  draw(): void {
    if (!this.#isAlive()) return;
    for (let i = 0; i < this.parts.length; i++) {
      const { data, material } = this.parts[i] as ModelPart;
      try {
        this.#meshes[i] ??= this.#draw.createMesh(data);
        this.#draw.mesh(this.#meshes[i] as Mesh, material);
      } catch (error) {
        this.#draw.core.report(error);
      }
    }
  }

  /** Gives each part's geometry, `baseColor`, texture and culling, as they are when it is first called. */
  toBlock(): Block {
    if (!this.#isAlive()) return { parts: [] };
    this.#block ??= {
      parts: this.parts.map(({ data, material }) => ({
        include: [geometry(data), material.texture ? texture(material.texture, material) : null],
        baseColor: material.color,
        brightness: material.lit ? undefined : 1,
        cull: material.cull,
        depthWrite: material.depthWrite,
      })),
    };
    return this.#block;
  }

  /** Frees its meshes and images. Safe to call twice. */
  destroy(): void {
    this.#destroyed = true;
    for (const resource of [...this.#meshes, ...this.#images]) resource?.destroy();
  }
}

/** Loads a glTF 2.0 or GLB file. Rejects with an IsolineError. */
export async function loadModel(draw: Draw, source: Source, options?: ModelOptions): Promise<Model> {
  checkDraw("loadModel", draw);
  const { files } = checkOptions("loadModel", options);
  if (files && typeof files !== "object") throw invalid("loadModel's files", "sources by name", files);
  return draw.core.loader.load(source, "the model", async (bytes, name) => {
    const { readModel } = await codeFor("glTF files", import("./gltf.js"));
    const url = isUrl(source) ? source : undefined;
    const { parts, images, unsupported } = await readModel(draw, bytes, name, url, files);
    return new Model(draw, parts, images, unsupported);
  });
}
