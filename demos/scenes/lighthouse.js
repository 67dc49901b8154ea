// Writes a small glTF file, with several parts and a painted texture, for the scene of blocks to load.
import { cone, cylinder, sphere, torus } from "isoline/3d";
import { coral, cream, ink } from "./style.js";

async function paintWall() {
  const canvas = new OffscreenCanvas(256, 256);
  const context = canvas.getContext("2d");
  for (let band = 0; band < 5; band++) {
    context.fillStyle = band % 2 ? cream : coral;
    context.fillRect(0, 51.2 * band, 256, 52);
    context.fillStyle = ink;
    context.beginPath();
    for (let x = 20 + 40 * (band % 2); x < 250; x += 85) context.roundRect(x, 51.2 * band + 14, 13, 26, [7, 7, 0, 0]);
    context.fill();
  }
  return canvas.convertToBlob();
}

/** The arguments of `loadModel`. */
export async function lighthouseFile() {
  const plain = (...color) => ({ pbrMetallicRoughness: { baseColorFactor: [...color, 1] } });
  const parts = [
    [sphere({ segments: 7, rings: 5 }), plain(0.05, 0.6, 0.5), -0.62, [1.15, 0.3, 1.15]],
    [cylinder, { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }, -0.1, [0.4, 0.9, 0.4]],
    [torus, plain(0.15, 0.4, 1), 0.36, [0.58, 0.2, 0.58]],
    [cylinder, { ...plain(1, 0.6, 0.15), extensions: { KHR_materials_unlit: {} } }, 0.44, [0.26, 0.22, 0.26]],
    [cone, plain(0.33, 0.2, 1), 0.65, [0.44, 0.22, 0.44]],
  ];
  const arrays = [];
  const accessors = [];
  function accessor(array, type, size) {
    const byteOffset = 4 * arrays.reduce((sum, { length }) => sum + length, 0);
    const componentType = array instanceof Float32Array ? 5126 : 5125;
    arrays.push(array);
    return accessors.push({ bufferView: 0, byteOffset, componentType, type, count: array.length / size }) - 1;
  }
  const meshes = parts.map(([{ positions, normals, uvs, indices }], material) => {
    const attributes = {
      POSITION: accessor(Float32Array.from(positions), "VEC3", 3),
      NORMAL: accessor(Float32Array.from(normals), "VEC3", 3),
      TEXCOORD_0: accessor(Float32Array.from(uvs), "VEC2", 2),
    };
    return { primitives: [{ attributes, indices: accessor(Uint32Array.from(indices), "SCALAR", 1), material }] };
  });
  const data = new Blob(arrays);
  const json = {
    asset: { version: "2.0" },
    extensionsUsed: ["KHR_materials_unlit"],
    scenes: [{ nodes: [...parts.keys()] }],
    nodes: parts.map(([, , y, scale], mesh) => ({ mesh, translation: [0, y, 0], scale })),
    meshes,
    materials: parts.map(([, material]) => material),
    textures: [{ source: 0 }],
    images: [{ uri: "wall.png" }],
    accessors,
    bufferViews: [{ buffer: 0, byteLength: data.size }],
    buffers: [{ uri: "data.bin", byteLength: data.size }],
  };
  return [new Blob([JSON.stringify(json)]), { files: { "data.bin": data, "wall.png": await paintWall() } }];
}
