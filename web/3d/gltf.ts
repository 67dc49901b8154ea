// Turns the default scene of a glTF or GLB file into parts. glTF Transform reads the file.
/// <reference lib="esnext.float16" />
import {
  type Accessor,
  type GLTF,
  type JSONDocument,
  Logger,
  type Material,
  type Node,
  PlatformIO,
  type Primitive,
  type Root,
} from "@gltf-transform/core";
import { mat3, mat4, vec3 } from "gl-matrix";
import type { Draw } from "../draw.js";
import { IsolineError } from "../errors.js";
import type { Image } from "../image/image.js";
import type { MeshData } from "../mesh/mesh.js";
import { readSource, type Source } from "../source.js";
import { Textures } from "./gltf-textures.js";
import type { ModelPart } from "./model.js";

const MOST_PART_VERTICES = 1398101;
// Every use of a mesh counts, so a small file cannot ask for all memory.
const MOST_ELEMENTS = 50_000_000;
const MOST_PARTS = 65536;
const UNDERSTOOD = ["KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"];
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];
const NEAREST = 9728;
const WRAPS: Record<number, "clamp" | "mirror"> = { 33071: "clamp", 33648: "mirror" };
const ROOT = "\0";

type FileReading = (uri: string) => Promise<Uint8Array>;

interface UvTransform {
  offset?: number[];
  rotation?: number;
  scale?: number[];
  texCoord?: number;
}

const tooLarge = (name: string, limit: string): IsolineError =>
  new IsolineError("limit", `${name}: past the limit of ${limit}`);
/** glTF's factors and vertex colours are linear. */
const toSrgb = (value: number): number => (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);

/** Hands the library the file. Those that it names are left empty, so that only what is drawn need be fetched. */
class Reader extends PlatformIO {
  #bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    super();
    this.#bytes = bytes;
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
  }

  protected async readURI(uri: string): Promise<never> {
    // The library reads words in place, so the bytes must start on one.
    return (uri === ROOT ? this.#bytes.slice() : new Uint8Array()) as never;
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return "";
  }
}

function checkDemands(json: GLTF.IGLTF, name: string): void {
  const needed = json.extensionsRequired?.filter((extension) => !UNDERSTOOD.includes(extension));
  if (needed?.length) throw new IsolineError("unsupported", `${name}: needs ${needed.join(", ")}; export it without`);
  json.extensionsRequired = [];
  if ((json.accessors ?? []).reduce((sum, { count }) => sum + count, 0) > MOST_ELEMENTS)
    throw tooLarge(name, "50,000,000 numbers of vertices and indices");
}

async function readBuffers({ json, resources }: JSONDocument, read: FileReading): Promise<void> {
  const reading = (json.buffers ?? []).map(async ({ uri = "@glb.bin", byteLength }, index) => {
    if (resources[uri]?.length === 0) resources[uri] = (await read(uri)).slice();
    if ((resources[uri]?.length ?? 0) < byteLength) throw new Error(`buffer ${index} is cut short`);
  });
  await Promise.all(reading);
  for (const { buffer, byteOffset = 0, byteLength } of json.bufferViews ?? [])
    if (!(byteOffset + byteLength <= (json.buffers?.[buffer]?.byteLength ?? 0)))
      throw new Error("a buffer view lies outside its buffer");
}

function numbersOf(accessor: Accessor | null, change?: (element: number[]) => void): Float32Array | undefined {
  if (!accessor) return undefined;
  const size = accessor.getElementSize();
  const numbers = new Float32Array(size * accessor.getCount());
  const element: number[] = [];
  for (let i = 0; i < accessor.getCount(); i++) {
    accessor.getElement(i, element);
    change?.(element);
    numbers.set(element, size * i);
  }
  return numbers;
}

function trianglesOf(primitive: Primitive, vertexCount: number, mirrored: boolean): Uint32Array {
  const given = primitive.getIndices()?.getArray();
  const count = given?.length ?? vertexCount;
  const mode = primitive.getMode();
  const triangles = new Uint32Array(3 * Math.max(mode === TRIANGLES ? Math.floor(count / 3) : count - 2, 0));
  for (let i = 0; i < triangles.length; i++) {
    const triangle = Math.floor(i / 3);
    const reversed = mirrored !== (mode === STRIP && triangle % 2 === 1);
    const corner = reversed ? 2 - (i % 3) : i % 3;
    const at = mode === TRIANGLES ? 3 * triangle + corner : mode === FAN && !corner ? 0 : triangle + corner;
    const index = given ? (given[at] as number) : at;
    if (index >= vertexCount) throw new Error("an index is not below its mesh's number of vertices");
    triangles[i] = index;
  }
  return triangles;
}

/** The inverse transpose but for its scale, so that a matrix that flattens has one too. */
function normalMatrix(matrix: mat4): mat3 {
  const cofactors = mat3.transpose([], mat3.adjoint([], mat3.fromMat4([], matrix)));
  return mat3.multiplyScalar([], cofactors, mat4.determinant(matrix) < 0 ? -1 : 1);
}

function dataOf(primitive: Primitive, matrix: mat4, uvSet: number, transform: UvTransform = {}): MeshData {
  const turn = normalMatrix(matrix);
  const { offset: [left = 0, top = 0] = [], rotation = 0, scale: [width = 1, height = 1] = [] } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const positions = numbersOf(primitive.getAttribute("POSITION"), (p) =>
    vec3.transformMat4(p, p, matrix),
  ) as Float32Array;
  const count = positions.length / 3;
  const data = {
    positions,
    normals: numbersOf(primitive.getAttribute("NORMAL"), (n) => vec3.normalize(n, vec3.transformMat3(n, n, turn))),
    uvs: numbersOf(primitive.getAttribute(`TEXCOORD_${transform.texCoord ?? uvSet}`), (uv) => {
      const [u, v] = [width * (uv[0] as number), height * (uv[1] as number)];
      uv[0] = left + cos * u + sin * v;
      uv[1] = top - sin * u + cos * v;
    }),
    colors: numbersOf(primitive.getAttribute("COLOR_0"), (color) => {
      for (let i = 0; i < 3; i++) color[i] = toSrgb(color[i] as number);
      if (color.length > 3 && primitive.getMaterial()?.getAlphaMode() !== "BLEND") color[3] = 1;
    }),
  };
  const sizes = [[3], [3], [2], [3, 4]];
  for (const [i, [what, numbers]] of Object.entries(data).entries())
    if (numbers && !(sizes[i]?.some((size) => numbers.length === size * count) && numbers.every(Number.isFinite)))
      throw new Error(`a mesh's ${what} are not finite, or not one for each vertex`);
  return { ...data, indices: trianglesOf(primitive, count, mat4.determinant(matrix) < 0) };
}

/** Each primitive of the scene that has triangles, with its node and that node's matrix. */
function placedPrimitives(
  root: Root,
  json: GLTF.IGLTF,
  name: string,
  unsupported: Set<string>,
): [Primitive, Node, mat4][] {
  // The library splits a matrix into a move, a turn and a scale, which fails where it shears or flattens.
  const written = new Map(root.listNodes().map((node, i) => [node, json.nodes?.[i]?.matrix]));
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const open = (scene?.listChildren() ?? []).map((node): [Node, mat4] => [node, mat4.create()]);
  const found: [Primitive, Node, mat4][] = [];
  const seen = new Set<Node>();
  let elements = 0;
  for (const [node, parent] of open) {
    if (seen.has(node)) throw new Error("its nodes form a circle");
    seen.add(node);
    const matrix = mat4.multiply([], parent, written.get(node) ?? node.getMatrix());
    for (const child of node.listChildren()) open.push([child, matrix]);
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const vertices = primitive.getAttribute("POSITION")?.getCount() ?? 0;
      if (primitive.listTargets().length) unsupported.add("morph targets");
      if (primitive.getMode() < TRIANGLES) unsupported.add("points and lines");
      // The format has a skinned mesh ignore its node's place.
      else if (vertices) found.push([primitive, node, node.getSkin() ? mat4.create() : matrix]);
      elements += 4 * vertices + (primitive.getIndices()?.getCount() ?? 0);
      if (vertices > MOST_PART_VERTICES) throw tooLarge(name, "1,398,101 vertices in one part");
      if (elements > MOST_ELEMENTS || found.length > MOST_PARTS)
        throw tooLarge(name, "65,536 parts and about 6,000,000 vertices");
    }
  }
  return found;
}

function materialOf(
  material: Material | null,
  written: GLTF.IMaterial | undefined,
  texture?: Image,
): ModelPart["material"] {
  const [r = 1, g = 1, b = 1, alpha = 1] = material?.getBaseColorFactor() ?? [];
  const blends = material?.getAlphaMode() === "BLEND";
  const sampling = material?.getBaseColorTextureInfo();
  return {
    color: [...[r, g, b].map(toSrgb), blends ? alpha : 1],
    texture,
    wrap: WRAPS[sampling?.getWrapS() ?? 0] ?? "repeat",
    filter: sampling?.getMagFilter() === NEAREST ? "nearest" : "mipmap",
    lit: !written?.extensions?.KHR_materials_unlit,
    cull: material?.getDoubleSided() ? "none" : "back",
    depthWrite: blends ? false : undefined,
  };
}

/** A file's name as a URL and in plain. Exporters often write it unescaped, such as "Map #1.png" or "50%.png". */
function spellingsOf(uri: string): [url: string, plain: string] {
  const path = uri.replaceAll("\\", "/");
  try {
    return [path.replaceAll("#", "%23"), decodeURIComponent(path)];
  } catch {
    return [path.replace(/[%#]/g, encodeURIComponent), path];
  }
}

function fileReader(draw: Draw, name: string, url?: string | URL, files?: Record<string, Source>): FileReading {
  const given = new Map(Object.entries(files ?? {}));
  return async (uri) => {
    const [path, plain] = spellingsOf(uri);
    const source =
      given.get(uri) ??
      given.get(plain) ??
      given.get(plain.replace(/.*\//, "")) ??
      (url &&
        !/^(data|blob):/i.test(`${url}`) &&
        new URL(path, new URL(url, globalThis.document?.baseURI ?? location.href)));
    if (!source)
      throw new IsolineError("load-failed", `${name}: needs "${plain}"; load it by URL, or give that in \`files\``);
    return readSource(source, `${name}: ${plain}`, draw.core.life.signal);
  };
}

/** @internal */
export async function readModel(
  draw: Draw,
  bytes: Uint8Array,
  name: string,
  url: string | URL | undefined,
  files: Record<string, Source> | undefined,
): Promise<{ parts: ModelPart[]; images: Image[]; unsupported: string[] }> {
  const read = fileReader(draw, name, url, files);
  const textures = new Textures(draw, name, read);
  try {
    const reader = new Reader(bytes);
    const file = await reader.readAsJSON(ROOT);
    checkDemands(file.json, name);
    await readBuffers(file, read);
    const root = (await reader.readJSON(file)).getRoot();
    const unsupported = new Set(file.json.extensionsUsed?.filter((extension) => !UNDERSTOOD.includes(extension)));
    if (root.listAnimations().length) unsupported.add("animations");
    if (root.listSkins().length) unsupported.add("skins");
    const written = new Map<Material | null, GLTF.IMaterial | undefined>(
      root.listMaterials().map((material, i) => [material, file.json.materials?.[i]]),
    );

    const parts: ModelPart[] = [];
    for (const [primitive, node, matrix] of placedPrimitives(root, file.json, name, unsupported)) {
      const material = primitive.getMaterial();
      const info = written.get(material)?.pbrMetallicRoughness?.baseColorTexture;
      const data = dataOf(
        primitive,
        matrix,
        info?.texCoord ?? 0,
        info?.extensions?.KHR_texture_transform as UvTransform,
      );
      const texture = data.uvs && material ? await textures.baseOf(material) : undefined;
      parts.push({ name: node.getName(), data, material: materialOf(material, written.get(material), texture) });
    }
    draw.core.checkAlive(name);
    parts.sort((a, b) => Number(a.material.depthWrite === false) - Number(b.material.depthWrite === false));
    return { parts, images: textures.images, unsupported: [...unsupported] };
  } catch (cause) {
    for (const image of textures.images) image.destroy();
    if (cause instanceof IsolineError) throw cause;
    throw new IsolineError("bad-model", `${name}: is not a sound glTF 2.0 or GLB file: ${(cause as Error).message}`, {
      cause,
    });
  }
}
