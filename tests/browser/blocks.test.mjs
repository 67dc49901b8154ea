import { test } from "node:test";
import { inDepthPage as inPage } from "./depth-harness.mjs";

test("a red triangle is one block, and a red sphere four", () =>
  inPage(async (kit) => {
    const { deep, render, expectArea, expectAlike, drawBlocks, attribute, defaultShading, sphere, RED, BLACK } = kit;
    const draw = await deep();
    const triangle = render(draw, () =>
      drawBlocks(draw, { clipPosition: attribute("vec2", [-1, -1, 1, -1, -1, 1]), pixelColor: [1, 0, 0, 1] }),
    );
    expectArea(triangle, [0, 0, 64, 64], (x, y) => x !== y && (x < y ? RED : BLACK));
    draw.projection = kit.orthographic(-2, 2, -2, 2);
    const ball = render(draw, () =>
      drawBlocks(draw, defaultShading, { scaling: 2 }, sphere, { pixelColor: [1, 0, 0, 1] }),
    );
    expectArea(ball, [0, 0, 64, 64], (x, y) => {
      const distance = Math.hypot(x - 32, y - 32);
      return Math.abs(distance - 16) > 0.5 && (distance < 16 ? RED : BLACK);
    });
    // Default shading and the built-in material are written apart, and must agree.
    const texture = await kit.fourTexels(draw);
    const placing = { translation: [0.2, 0, 0], rotation: kit.axisAngle([1, 1, 0], 0.7), scaling: [3, 2, 1] };
    for (const data of [kit.cube, { ...kit.cube, normals: undefined }]) {
      const blocks = render(draw, () =>
        drawBlocks(draw, defaultShading, placing, kit.geometry(data), kit.texture(texture), { color: "wheat" }),
      );
      const mesh = render(draw, () => {
        draw.model = kit.modelMatrix(placing);
        draw.mesh(draw.createMesh(data), { texture, color: "wheat" });
      });
      expectAlike(blocks, mesh, "the cube", { mean: 0.2 });
      kit.check(mesh.data.filter((value) => value > 60 && value < 250).length > 500, "the cube is missing");
    }
  }));

test("blocks override, include, keep privates, bind as bases, and come from objects", () =>
  inPage(async (kit) => {
    const { deep, render, each, expectPixel, drawBlocks, bindBlocks, withBlocks, attribute, glsl, sampler } = kit;
    const draw = await deep();
    const image = await kit.fourTexels(draw);
    const screen = { place: attribute("vec2", [-1, -1, 3, -1, -1, 3]), clipPosition: glsl("vec2", "place") };
    const halved = { pixelColor: glsl("vec4", "vec4(previous.rgb * 0.5, 1.0)") };
    const reds = { _level: 1, red: glsl("float", "_level") };
    const greens = { _level: 0.2, green: glsl("float", "_level") };
    const mixed = { pixelColor: glsl("vec3", "vec3(red, green, 0.0) // no blue") };
    class Wall {
      toBlock() {
        return { include: screen, pixelColor: "red" };
      }
    }
    class DimWall extends Wall {
      toBlock() {
        return [super.toBlock(), halved];
      }
    }
    const cases = {
      later: [
        [screen, { pixelColor: "red" }, false, { pixelColor: "blue" }],
        [0, 0, 255],
      ],
      previous: [
        [screen, { pixelColor: "white" }, halved, halved],
        [64, 64, 64],
      ],
      "late binding": [
        [screen, reds, greens, mixed, { red: 0.4 }],
        [102, 51, 0],
      ],
      "include first": [[{ pixelColor: "lime", include: [screen, { pixelColor: "red" }] }], [0, 255, 0]],
      private: [
        [screen, reds, greens, mixed, { _level: 0 }],
        [255, 51, 0],
      ],
      subclass: [[new DimWall()], [128, 0, 0]],
      unused: [
        [screen, { broken: glsl("float", "nothing +"), pixelColor: "red" }],
        [255, 0, 0],
      ],
      // The middle lies a quarter along each side: squared there, or at the corners and then interpolated.
      pixel: [
        [screen, { pixelColor: glsl("vec3", "vec3(place * place / 9.0, 0.0)") }],
        [0, 0, 0],
      ],
      vertex: [
        [screen, { pixelColor: glsl.vertex("vec3", "vec3(place * place / 9.0, 0.0)") }],
        [86, 84, 0],
      ],
      types: [
        [
          screen,
          {
            on: true,
            turn: [0, 1, 0, 0, 0, 1, 1, 0, 0],
            pixelColor: glsl("vec3", "on ? turn * vec3(1.0, 0.2, 0.0) : vec3(0.0)"),
          },
        ],
        [0, 255, 51],
      ],
      images: [
        [
          screen,
          {
            a: image,
            b: sampler(image, { wrap: "clamp" }),
            pixelColor: glsl("vec4", "texture(a, vec2(1.2, 0.2)) + 0.4 * texture(b, vec2(1.2, 0.2))"),
          },
        ],
        [255, 102, 0],
      ],
      functions: [
        [
          screen,
          {
            functions: "const float HALF = 0.5; vec3 grey(float v) { return vec3(v); }",
            pixelColor: glsl("vec3", "grey(HALF)"),
          },
        ],
        [128, 128, 128],
      ],
      "no attribute": [
        [
          {
            vertexCount: 3,
            clipPosition: glsl("vec2", "vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0"),
            pixelColor: "red",
          },
        ],
        [255, 0, 0],
      ],
      parts: [
        [
          screen,
          { blend: "add", parts: [{ pixelColor: "red" }, { parts: [{ pixelColor: "lime" }, { pixelColor: "blue" }] }] },
          halved,
        ],
        [128, 128, 128],
      ],
      cull: [
        [new Wall(), { cull: "back", indices: [0, 2, 1] }],
        [0, 0, 0],
      ],
      depth: [
        [new Wall(), { depthCompare: "never" }],
        [0, 0, 0],
      ],
      translucent: [
        [
          screen,
          {
            depthCompare: "less",
            parts: [
              { pixelColor: "#ff000080" },
              { pixelColor: "#00ff0080" },
              { pixelColor: "#0000ff80", depthWrite: true },
              { pixelColor: "white" },
            ],
          },
        ],
        [32, 64, 128],
      ],
    };
    await each(cases, ([blocks, expected]) =>
      expectPixel(
        render(draw, () => drawBlocks(draw, ...blocks)),
        32,
        32,
        expected,
      ),
    );
    const paint = bindBlocks(draw, reds, greens, mixed);
    const based = render(draw, () => withBlocks(draw, [screen, { red: 0 }], () => paint(halved)));
    expectPixel(based, 32, 32, [128, 26, 0]);
  }));

test("a missing, circular or ill-typed property is an error that names it, and the frame goes on", () =>
  inPage(async ({ deep, render, each, check, expectPixel, drawBlocks, attribute, glsl, RED }) => {
    const draw = await deep();
    const clipPosition = attribute("vec2", [-1, -1, 3, -1, -1, 3]);
    const endless = {};
    endless.include = endless;
    const cases = [
      [{ clipPosition }, /"pixelColor"/],
      [{ pixelColor: "red" }, /"clipPosition"/],
      [{ clipPosition, pixelColor: glsl("vec3", "shade * 2.0") }, /"shade", which "pixelColor" needs/],
      [{ clipPosition, a: glsl("vec3", "b"), b: glsl("vec3", "a"), pixelColor: glsl("vec3", "a") }, /a → b → a/],
      [[{ _hidden: 1 }, { clipPosition, pixelColor: glsl("vec3", "vec3(_hidden)") }], /"_hidden"/],
      [{ clipPosition, pixelColor: glsl("vec3", "previous") }, /overrides nothing/],
      [{ clipPosition, shade: glsl("vec3", "vec2(1.0)"), pixelColor: glsl("vec3", "shade") }, /"shade": /],
      [{ clipPosition, pixelColor: [1, 0, Number.NaN] }, /"pixelColor": must be finite/],
      [{ clipPosition, pixelColor: () => 1 }, /"pixelColor": must be a number/],
      [{ clipPosition, pixelColor: attribute("vec3", [1, 1, 1]) }, /"pixelColor" has 1/],
      [endless, /circle/],
    ];
    await each(cases, ([block, message]) => {
      const image = render(draw, () => {
        drawBlocks(draw, block);
        drawBlocks(draw, { clipPosition, pixelColor: "red" });
      });
      const said = draw.errors.splice(0).map((error) => error.message);
      check(said.length === 1 && message.test(said[0]), `${message}: ${said}`);
      expectPixel(image, 9, 9, RED);
    });
  }));

test("1,000 spheres from literals in a loop compile one program and are one draw call", () =>
  inPage(async ({ deep, render, same, check, expectPixel, drawBlocks, attribute, glsl, defaultShading, sphere }) => {
    const draw = await deep();
    const { prototype } = WebGL2RenderingContext;
    let programs = 0;
    // Each program looks this uniform up once.
    const { getUniformLocation } = prototype;
    draw.canvas.getContext("webgl2").getUniformLocation = function (program, name) {
      programs += name === "iso_view";
      return getUniformLocation.call(this, program, name);
    };
    for (const green of [0, 1]) {
      const image = render(draw, () => {
        for (let i = 0; i < 1000; i++) {
          const translation = [2 * (i % 32) + 0.5, 2 * (i >> 5) + 0.5, 0];
          drawBlocks(draw, defaultShading, sphere, {
            translation,
            shade: [i / 1000, green, 1],
            pixelColor: glsl("vec3", "shade"),
          });
        }
      });
      same([programs, draw.stats.drawCalls], [1, 1], "programs and draw calls");
      expectPixel(image, 8, 50, [205, 255 * green, 255]);
    }
    const triangles = (shift) => () => {
      for (let i = 0; i < 50; i++)
        drawBlocks(draw, {
          clipPosition: attribute("vec2", [shift, 0, 1, 0, 0, 1]),
          indices: [0, 1, 2],
          pixelColor: [i, 0, 0],
        });
    };
    draw.frame(triangles(0));
    same(draw.stats.drawCalls, 1, "draw calls for equal attributes");
    // Attributes that change in every frame do not pile up.
    for (let frame = 0; frame < 400; frame++) draw.frame(triangles(frame / 400), { time: frame });
    check(draw.stats.glObjects < 300, `${draw.stats.glObjects} objects`);
  }));

test("attributes that change do not pile up while the clock stands still", () =>
  inPage(async ({ deep, check, drawBlocks, attribute }) => {
    const draw = await deep();
    for (let frame = 0; frame < 400; frame++) {
      const block = { clipPosition: attribute("vec2", [frame / 400, 0, 1, 0, 0, 1]), pixelColor: "red" };
      draw.frame(() => drawBlocks(draw, block), { time: 0 });
      await Promise.resolve();
    }
    check(draw.stats.glObjects < 300, `${draw.stats.glObjects} objects`);
  }));

test("expressions see every constant of `functions`, and one draw's fault is not another's", () =>
  inPage(async ({ deep, render, check, expectPixel, drawBlocks, attribute, indices, glsl }) => {
    const draw = await deep();
    const block = {
      clipPosition: attribute("vec3", [-1, -1, 0, 3, -1, 0, -1, 3, 0]),
      functions:
        "const highp float R = 0.2, G = 0.4; const float[1] B = float[](0.6); float same(float v) { return v; }",
      pixelColor: glsl("vec3", "vec3(R, G, B[0])"),
    };
    const image = render(draw, () => {
      drawBlocks(draw, { ...block, pixelColor: glsl("vec3", "vec3(v)") });
      drawBlocks(draw, { ...block, clipPosition: indices([0, 1, 2]) });
      drawBlocks(draw, block);
    });
    const said = draw.errors.splice(0).map(({ message }) => message);
    check(said.length === 2 && /property "v"/.test(said[0]) && /holds indices/.test(said[1]), `${said}`);
    expectPixel(image, 32, 32, [51, 102, 153]);
  }));

test("blocks draw again after a lost context, also those first met while it was lost", () =>
  inPage(async ({ deep, render, expectPixel, drawBlocks, attribute, glsl, RED, BLUE }) => {
    const draw = await deep();
    const known = { clipPosition: attribute("vec2", [-1, -1, 3, -1, -1, 3]), pixelColor: "red" };
    const fresh = { clipPosition: attribute("vec2", [0, -3, 3, 0, 0, 3]), pixelColor: glsl("vec3", "vec3(0, 0, 1)") };
    const both = () => drawBlocks(draw, { parts: [known, fresh] });
    const next = (type) => new Promise((resolve) => draw.canvas.addEventListener(type, () => setTimeout(resolve)));
    const loser = draw.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    render(draw, () => drawBlocks(draw, known));
    loser.loseContext();
    draw.frame(both);
    await next("webglcontextlost");
    loser.restoreContext();
    await next("webglcontextrestored");
    const image = render(draw, both);
    expectPixel(image, 16, 32, RED);
    expectPixel(image, 48, 32, BLUE);
  }));
