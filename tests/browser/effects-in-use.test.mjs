// Effects as programs use them: made while a loop runs, handed to helpers, edited, destroyed, and in a worker.
import { effectTest } from "./effects-harness.mjs";

effectTest("frames go on while the first effect is being made", async (k) => {
  const draw = await k.setup(16, 16);
  let effect;
  draw.createEffect(k.shaderOf("color.bgra")).then((made) => {
    effect = made;
  });
  const { port1, port2 } = new MessageChannel();
  while (!effect) {
    draw.frame(() => k.box(draw, "red", 0, 0, 16, 16));
    await new Promise((onmessage) => port2.postMessage(Object.assign(port1, { onmessage }) && 0));
  }
  k.expectPixel(
    k.under(draw, [effect], () => k.box(draw, "red", 0, 0, 16, 16)),
    8,
    8,
    [0, 0, 255, 255],
  );
});

effectTest("bad post effects are reported before there is any effect", async (k) => {
  const draw = await k.setup(16, 16);
  for (const postEffects of [[], null, [k.blur]]) {
    draw.postEffects = postEffects;
    k.expectPixel(
      k.render(draw, () => k.box(draw, "red", 0, 0, 16, 16)),
      8,
      8,
      [255, 0, 0, 255],
    );
  }
  k.same(
    draw.errors.splice(0).map(({ message }) => message.startsWith("postEffects")),
    [true],
    "reports",
  );
});

effectTest("a helper or a macro reads u_image and u_blurred as a direct call does", async (k) => {
  const draw = await k.setup(100, 90);
  const tap = "vec4 tap(sampler2D from, vec2 uv) { return texture(from, uv); }";
  const at = "params.uv + u_unit_to_uv * vec2(-12, -9)";
  const scene = (effects) => () => {
    draw.isolate({ effects }, () => k.box(draw, "red", 20, 20, 20, 20));
    draw.isolate({ effects }, () => k.box(draw, "blue", 70, 60, 25, 25));
  };
  const cases = [
    ["u_image", 0, tap],
    ["u_image", 0, `${tap}\nfloat unused = 1;`],
    ["u_blurred", 0, "#define tap(from, uv) texture(from, uv)"],
    ["u_blurred", 7, tap],
  ];
  await k.each(cases, async ([image, blur, helper]) => {
    const options = { blur, margin: 14, reach: 14 };
    const direct = await draw.createEffect(k.shaderOf(`texture(${image}, ${at})`), options);
    const helped = await draw.createEffect(k.shaderOf(`tap(${image}, ${at})`, helper), options);
    const alike = (a, b, what) => k.expectAlike(a, b, what, { largest: 3 });
    alike(k.render(draw, scene([helped])), k.render(draw, scene([direct])), "objects");
    const [a, b] = [helped, direct].map((effect) => {
      draw.postEffects = [effect];
      return k.render(draw, scene([]));
    });
    draw.postEffects = [];
    alike(a, b, "the frame");
  });
});

effectTest("what effects are given may be declared, in any way, or hidden by a parameter", async (k, draw) => {
  const width = "vec4(u_bounds.z / 255.0, 0, 0, 1)";
  const sources = {
    branches: k.shaderOf(width, "#if 0\nuniform mediump vec4 u_bounds;\n#else\nuniform vec4 u_bounds;\n#endif"),
    block: k.shaderOf(width, "layout(set = 3, binding = 1) uniform shd_uniforms { float u_time; vec4 u_bounds; };"),
    instance: k.shaderOf("vec4(u.u_bounds.z / 255, 0, 0, 1)", "uniform Block { vec4 u_bounds; } u;"),
    macro: k.shaderOf("WIDTH", `#define WIDTH ${width}`),
    parameter: k.shaderOf(
      `twice(0.5) * ${width}`,
      "float twice(float u_units_per_pixel) { return 2.0 * u_units_per_pixel; }",
    ),
    "two names": k.shaderOf(width, "#if 1\nuniform vec4 a, u_bounds;\n#else\nuniform vec4 u_bounds;\n#endif"),
    "a sampler": k.shaderOf(
      `${width} * tap(unset)`,
      "uniform sampler2D unset; vec4 tap(sampler2D u_image) { return texture(u_image, vec2(0)); }",
    ),
    hidden: k.shaderOf(
      "f(2.0 * u_bounds) - f(u_bounds) + vec4(0, 0, 0, 1)",
      `vec4 f(vec4 u_bounds) { return ${width}; }`,
    ),
  };
  await k.each(sources, async (source) => {
    const image = k.under(draw, [await draw.createEffect(source)], () => draw.fillRect(10, 10, 60, 20));
    k.expectPixel(image, 20, 20, [60, 0, 0, 255]);
  });
});

effectTest("an effect follows its uniforms when they are changed in place or taken away", async (k, draw) => {
  const [red, green] = await Promise.all(
    [255, 0].map((r) => draw.loadImage(new ImageData(Uint8ClampedArray.of(r, 255 - r, 0, 255), 1))),
  );
  const effect = await draw.createEffect(
    k.shaderOf("vec4(texture(map, vec2(0.5)).rg, lift + u_time, 1)", "uniform sampler2D map; uniform float lift;"),
    { uniforms: { map: { image: red, wrap: "repeat" }, lift: 0.4, u_time: 0.4 } },
  );
  const expect = (color) =>
    k.expectPixel(
      k.under(draw, [effect], () => draw.fillRect(0, 0, 9, 9), 0.2),
      4,
      4,
      color,
    );
  expect([255, 0, 204]);
  effect.uniforms.map.image = green;
  expect([0, 255, 204]);
  delete effect.uniforms.u_time;
  expect([0, 255, 153]);
  effect.uniforms = {};
  expect([255, 255, 51]);
});

effectTest("whatever onFrame does, its object and the rest of the frame are drawn", async (k, draw) => {
  const target = draw.createTarget(8, 8);
  const deeds = {
    throws: () => k.check(false, "oops"),
    "throws what has no text": () => {
      throw Object.create(null);
    },
    draws: () => draw.fillRect(0, 0, 96, 96),
    frame: () => draw.frame(() => {}),
    pop: () => draw.pop(),
    push: () => draw.push({ opacity: 0.5 }),
    settings: () => Object.assign(draw, { color: "blue", opacity: 0.5 }).translate(30, 30),
    renderTo: () => draw.renderTo(target, () => draw.fillRect(0, 0, 8, 8)),
    record: () => draw.record(() => draw.fillRect(0, 0, 8, 8)),
    reads: () => [draw.readPixels(), draw.pick(1, 1), draw.measureText("a")],
    "destroys its list": (_effect, list) => list.destroy(),
    destroys: (effect) => effect.destroy(),
  };
  const effect = await draw.createEffect(k.shaderOf("tint", "uniform vec4 tint;"));
  let green = 0;
  await k.each(deeds, (deed, name) => {
    const list = draw.record(() => draw.isolate({ effects: [effect] }, () => draw.fillRect(20, 0, 9, 9)));
    effect.onFrame = ({ bounds }) => (bounds.x || !name.includes("list")) && deed(effect, list);
    if (name !== "destroys") green += 20;
    effect.uniforms.tint = [0, green / 255, 0, 1];
    const image = k.render(draw, () => {
      draw.color = "red";
      draw.isolate({ effects: [effect] }, () => draw.fillRect(0, 0, 9, 9));
      draw.replay(list);
      draw.fillRect(40, 0, 9, 9);
    });
    draw.errors.length = 0;
    for (const x of [4, 24]) k.expectPixel(image, x, 4, [0, green, 0, 255]);
    k.expectPixel(image, 44, 4, [255, 0, 0, 255]);
    k.near(k.ink(image), 243, 0.1, "ink");
  });
});

effectTest("blend modes apply to an effect's result as to a plain group", async (k, draw) => {
  const swap = await draw.createEffect(k.shaderOf("color.bgra"));
  await k.each(["normal", "add", "multiply", "screen", "erase"], (blend) => {
    const [a, b] = [
      [[swap], "#c0804080"],
      [[], "#4080c080"],
    ].map(([effects, color]) =>
      k.render(draw, () => {
        k.box(draw, "#608020", 0, 0, 48, 96);
        draw.isolate({ effects, blend, opacity: 0.8 }, () => k.box(draw, color, 20, 20, 56, 56));
      }),
    );
    k.expectAlike(a, b, blend, { largest: 2 });
  });
});

effectTest("effects follow the canvas's size, and keep no textures of earlier sizes", async (k) => {
  await k.each([{}, { resolution: { width: 32, height: 32 } }], async (options) => {
    const draw = await k.setup(64, 64, options);
    const swap = await draw.createEffect(k.shaderOf("texture(u_image, params.uv).bgra"));
    const onFrame = await draw.createEffect(k.shaderOf("color.grba"), { reads: "frame" });
    draw.postEffects = [swap];
    const scene = () => draw.isolate({ effects: [swap, onFrame] }, () => k.box(draw, "blue", 0, 0, 400, 400));
    const held = [];
    for (const size of [128, 32, 96, 64, 160, 192, 224, 64]) {
      k.sizeCanvas(draw.canvas, size, size);
      await k.nextFrame();
      for (let i = 0; i < (size === 64 ? 70 : 1); i++) draw.frame(scene);
      k.expectArea(draw.readPixels(), [0, 0, size, size], [0, 255, 0, 255], 0, `at ${size}`);
      held.push(draw.stats.glObjects);
    }
    k.check(held[7] <= held[3], `GL objects: ${held}`);
  });
});

effectTest("a member or an element that a uniform lacks is reported, with those that exist", async (k, draw) => {
  const source = k.shaderOf(
    "vec4(lights[1].color * lights[1].fall.rates[1], 1) * texture(maps[1], v_uv) * sun.power",
    `struct Fall { float rates[2]; };
       struct Light { vec3 color; Fall fall; int kind, count; };
       uniform Light lights[2];
       uniform struct { float power; } sun;
       uniform sampler2D maps[2];`,
  );
  const shader = await draw.createShader(source);
  const target = draw.createTarget(1, 1);
  const bad = [
    ["lights[1].colour", [1, 1, 1], "vec3 color"],
    ["lights[1].color", 1, "vec3 color"],
    ["lights[1].count", 0.5, "int count"],
    ["lights[2].color", [1, 1, 1], "Light[2] lights"],
    ["lights.color", [1, 1, 1], "Light[2] lights"],
    ["lights[0].fall.rate", 1, "float[2] rates"],
    ["lights", [1, 1, 1], "vec3 color"],
    ["sun.powr", 1, "float power"],
    ["maps[2]", target, "sampler2D[2] maps"],
  ];
  await k.each(bad, ([name, value, listed]) => {
    draw.frame(() => Object.assign(draw, { shader }).setUniform(name, value));
    const [error] = draw.errors.splice(0);
    k.check(error?.message.includes(name) && error.message.includes(listed), `${name}: ${error?.message}`);
  });
  const scene = () => {
    draw.shader = shader;
    draw.setUniform("lights[1].color", [1, 0.4, 0]);
    draw.setUniform("lights[1].fall.rates", [0, 0.5]);
    draw.setUniform("lights[0].kind", 3);
    draw.setUniform("maps[0]", target);
    draw.setUniform("sun.power", 1);
    draw.fillRect(0, 0, 9, 9);
  };
  k.expectPixel(k.render(draw, scene), 4, 4, [128, 51, 0, 255]);
  await shader.update(`float needsGlslang = 1;${source}`);
  k.expectPixel(k.render(draw, scene), 4, 4, [128, 51, 0, 255]);
  k.same(
    shader.uniforms.map(({ name }) => name),
    ["lights", "sun", "maps"],
    "the uniforms",
  );
});

effectTest("ready-made effects and those in GLSL 450 work in a worker", async (k) => {
  async function work(origin, source) {
    const { createDraw } = await import(`${origin}/dist/isoline.js`);
    const { outline } = await import(`${origin}/dist/effects.js`);
    const draw = await createDraw(new OffscreenCanvas(16, 16));
    const effects = [await outline(draw, { color: "red" })];
    draw.postEffects = [await draw.createEffect(source)];
    draw.frame(() => draw.isolate({ effects }, () => draw.fillRect(4, 4, 8, 8)));
    return draw.readPixels();
  }
  const glsl = JSON.stringify(k.shaderOf("color.bgra * one", "float one = 1;"));
  const source = `(${work})("${location.origin}", ${glsl}).catch(String).then(postMessage)`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  const { data } = await new Promise((resolve) => worker.addEventListener("message", resolve));
  worker.terminate();
  k.check(data.width, data);
  k.expectPixel(data, 3, 8, [0, 0, 255, 255]);
});
