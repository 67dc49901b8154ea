// glTF and GLB. The files are written here, by the format's specification.
import { test } from "node:test";
import { inDepthPage as inPage } from "./depth-harness.mjs";

test("a model's nodes, materials and textures draw alike from glTF and GLB, as meshes and as blocks", () =>
  inPage(async (kit) => {
    const {
      deep,
      render,
      each,
      expectPixel,
      same,
      near,
      loadModel,
      drawBlocks,
      defaultShading,
      RED,
      GREEN,
      BLUE,
      BLACK,
    } = kit;
    const { sampleModel, asGlb, asDataUrl } = await import("/tests/browser/models-kit.js");
    const draw = await deep();
    draw.projection = kit.orthographic(0, 4, 0, 4);
    const { json, bin, png } = await sampleModel();
    const text = (uris) =>
      JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri: uris[0] }], images: [{ uri: uris[1] }] });
    const glb = asGlb(json, bin, png);
    const sources = {
      glb: [glb],
      unaligned: [new Uint8Array([0, ...glb]).subarray(1)],
      embedded: [new Blob(["\ufeff", text([asDataUrl(bin), asDataUrl(png)]).replaceAll(',"', ',\r\n"')])],
      files: [new Blob([text(["a%20b.bin", "maps\\skin.png"])]), { files: { "a b.bin": bin, "skin.png": png } }],
    };
    await each(sources, async (source) => {
      const model = await loadModel(draw, ...source);
      same(
        model.parts.map(({ name }) => name),
        ["painted", "mirrored"],
        "parts",
      );
      near([...model.bounds.min, ...model.bounds.max], [0, 0, 0, 4, 4, 0], 1e-6, "bounds");
      for (const body of [() => model.draw(), () => drawBlocks(draw, defaultShading, model)]) {
        const image = render(draw, body);
        for (const [x, y, color] of [
          [8, 40, RED],
          [24, 40, GREEN],
          [8, 56, BLUE],
          [8, 8, BLACK],
        ])
          expectPixel(image, x, y, color);
        // A linear half is 188 in sRGB, under the default light, whose z is 0.557.
        expectPixel(image, 48, 16, [188 * (0.35 + 0.65 * 0.557), 0, 0]);
      }
      model.destroy();
    });
  }));

test("a bad model is refused with its name and the cause", () =>
  inPage(async ({ deep, each, failure, check, loadModel }) => {
    const { sampleModel, asGlb } = await import("/tests/browser/models-kit.js");
    const draw = await deep();
    const { json, bin, png } = await sampleModel();
    const changed = (change) => asGlb({ ...json, ...change }, bin, png);
    const cases = [
      ["<html>", "bad-model", /not a sound/],
      [changed({}).subarray(0, -40), "bad-model", /not a sound/],
      [changed({ asset: { version: "1.0" } }), "bad-model", /version/],
      [changed({ extensionsRequired: ["KHR_draco_mesh_compression"] }), "unsupported", /draco/],
      [
        changed({ accessors: [...json.accessors, { componentType: 5126, type: "MAT4", count: 2e9 }] }),
        "limit",
        /limit/,
      ],
      [
        JSON.stringify({ ...json, images: [], buffers: [{ uri: "away.bin", byteLength: 4 }] }),
        "load-failed",
        /away\.bin/,
      ],
    ];
    await each(cases, async ([bytes, code, message]) => {
      const error = await failure(() => loadModel(draw, new File([bytes], "ship.glb")));
      check(
        error.code === code && message.test(error.message) && /ship\.glb/.test(error.message),
        `${error.code}: ${error.message}`,
      );
    });
  }));
