// The limits of docs/limits.md: at each a call works, and past it the Draw refuses and lives on. A refusal that is slow
// runs into the timeout. ISOLINE_LARGE=1 adds those that take a gigabyte or many seconds to reach.
import { test } from "node:test";
import { crc32, deflateSync, gzipSync } from "node:zlib";
import { writeAseprite } from "./aseprite-writer.mjs";
import { inPage } from "./harness.mjs";

const timeout = 300_000;
/** The body gets the exports of kit.js, image-kit.js and limits-kit.js together, and a Draw. */
const withDraw = (body, argument) =>
  inPage(
    `async (kit, argument) => {
      const [images, limits] = [await import("/tests/browser/image-kit.js"), await import("/tests/browser/limits-kit.js")];
      return (${body})({ ...kit, ...images, ...limits, draw: await limits.smallDraw() }, argument);
    }`,
    argument,
  );

test("nesting and counts in a frame", { timeout }, () =>
  withDraw(async ({ draw, expectLimits, render, expectPixel, linearGradient, Path, shaderOf, INTER, paint, RED }) => {
    const times = (count, body) => Array.from({ length: count }, (_, i) => body(i));
    const box = () => draw.fillRect(0, 0, 32, 32);
    /** At the limit, the middle of the frame must be covered. */
    const covers = (body) => (count, isWithin) => {
      const frame = render(draw, () => body(count));
      if (isWithin) expectPixel(frame, 16, 16, [0, 0, 0, 255]);
    };
    const nest = (count) => (count ? draw.isolate({}, () => nest(count - 1)) : box());
    const wrap = (list) => draw.record(() => draw.replay(list));
    const effect = await draw.createEffect(shaderOf("color"));
    const font = await draw.loadFont(INTER);
    const image = await draw.loadImage(paint(3, 3, RED));
    const set = (name, make) => covers((count) => [Object.assign(draw, { [name]: make(count) }), box()]);
    await expectLimits(draw, {
      number: [1e30, /finite/, covers((size) => draw.fillRect(0, 0, size, 32)), 1.1e30],
      clips: [
        1024,
        /1,024 nested clips/,
        covers((count) => [times(count, (i) => draw.clipRect(i / 999, 0, 30, 30, 2)), box()]),
      ],
      // The frame is a body too.
      bodies: [64, /64 nested/, covers((count) => nest(count - 1))],
      lists: [
        64,
        /64 nested lists/,
        covers((count) => draw.replay(times(count - 1, () => 0).reduce(wrap, draw.record(box)))),
      ],
      addedPaths: [
        64,
        /path/,
        covers((count) => {
          const shift = (path) => new Path().addPath(path, [1, 0, 0, 1, 0.01, 0]);
          draw.fillPath(times(count, () => 0).reduce(shift, new Path().rect(0, 0, 32, 32)));
        }),
      ],
      group: [
        16384,
        /16,384 shapes/,
        covers((count) => {
          draw.beginShapeGroup();
          times(count, (i) => draw.fillCircle(16 + 40 * i, 16, 9));
          draw.fillShapeGroup();
        }),
      ],
      stops: [
        65536,
        /65,536 stops/,
        set("color", (count) =>
          linearGradient(
            0,
            0,
            32,
            0,
            times(count, (i) => [i / count, 0]),
          ),
        ),
      ],
      dash: [1024, /1,024 lengths/, set("dash", (count) => Array(count).fill(1))],
      fonts: [16, /16 loaded fonts/, set("font", (count) => Array(count).fill(font))],
      tags: [
        32,
        /32 open tags/,
        (count) => draw.frame(() => draw.markup(`${"<color=red>".repeat(count)}a${"</color>".repeat(count)}`, 0, 0)),
      ],
      effects: [32, /32 effects/, covers((count) => draw.isolate({ effects: Array(count).fill(effect) }, box))],
      tiles: [
        300,
        /1,000,000 tiles/,
        (size) => draw.frame(() => draw.nineSlice(image, 1, 0, 0, size, size, true)),
        1001,
      ],
      dashes: [
        1e4,
        /1,000,000 dashes/,
        // Each pass across the view has 20.
        (count) =>
          draw.frame(() => [
            Object.assign(draw, { dash: [0.75] }),
            draw.polyline(times(count / 10, (i) => (i % 4 ? 16 - 15 * (i % 4 === 2) : 31))),
          ]),
        2e6,
      ],
      replay: [
        26,
        /100,000,000 draws/,
        (doublings) => {
          const twice = (list) => draw.record(() => [draw.replay(list), draw.replay(list)]);
          const list = times(doublings, () => 0).reduce(twice, draw.record(box));
          draw.frame(() => [draw.translate(doublings > 26 ? 0 : 99, 0), draw.replay(list)]);
        },
        40,
      ],
      frames: [
        65535,
        /65535/,
        async (count) =>
          draw.createSprite({ grid: { image: await draw.loadImage(new ImageData(count, 1)), width: 1, height: 1 } }),
      ],
    });
  }),
);

test("a shader's length, and includes that nest, repeat or double", { timeout }, () =>
  withDraw(async ({ draw, expectLimits, shaderOf }) => {
    const SHADER = shaderOf("color");
    const include = (name) => `#include "${name}.glsl"\n`;
    async function load(textOf) {
      const { fetch } = globalThis;
      globalThis.fetch = async (url) => new Response(textOf(Number(/(\d+)\.glsl/.exec(url)[1])));
      await draw.loadShader("0.glsl").finally(() => Object.assign(globalThis, { fetch }));
    }
    const tree = (depth, link) => load((i) => (i < depth ? link(i + 1) : "") + (i ? "" : SHADER));
    await expectLimits(draw, {
      length: [999_000, /1 MB/, (length) => draw.createShader(SHADER.padEnd(length)), 1e6],
      nesting: [32, /32 deep/, (depth) => tree(depth, include)],
      count: [1024, /1024 includes/, (count) => load((i) => (i ? "" : include(1).repeat(count) + SHADER))],
      doubling: [9, /1024 includes/, (depth) => tree(depth, (i) => `#if 1\n${include(i).repeat(2)}#endif\n`), 30],
    });
  }),
);

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1"))).toString("base64");
const bigEndian = (...words) => Buffer.from(Uint32Array.from(words).buffer).swap32();

function png(width, height, rows) {
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([bigEndian(data.length), body, bigEndian(crc32(body))]);
  };
  // One bit of grey a pixel.
  const header = Buffer.concat([bigEndian(width, height), Buffer.from([1, 0, 0, 0, 0])]);
  return bytes(
    "\x89PNG\r\n\x1a\n",
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  );
}

function claimingAseprite(size, frameCount) {
  const frames = Array(frameCount).fill([[9, 9, 9, 255], 100]);
  const file = Buffer.from(writeAseprite({ width: 1, height: 1, frames }), "base64");
  for (const at of [8, 10]) file.writeUint16LE(size, at);
  return bytes(file);
}

test("a small image file that claims a huge size is refused before it is decoded", { timeout }, () =>
  withDraw(
    ({ draw, each, errorsOf, bytesOf, same, expectCleanFrame }, files) =>
      each(files, async ([file, code = "limit"]) => {
        const errors = await errorsOf(draw, () => draw.loadSprite(bytesOf(file)));
        same(
          errors.map((error) => error.code),
          [code],
          `${errors}`,
        );
        await expectCleanFrame(draw, "afterwards");
      }),
    {
      png: [png(16384, 8193, Buffer.alloc(99))],
      inflatingPng: [png(8, 8, Buffer.alloc(2 ** 25, 9)), "bad-image"],
      aseprite: [claimingAseprite(65535, 1)],
      asepriteFrames: [claimingAseprite(1024, 129)],
      jpeg: [bytes("\xff\xd8\xff\xe1\0\x06\xff\xc0\0\0\xff\xff\xc2\0\x0b\x08\x4e\x20\x4e\x20\x01\x01\x11\0")],
      gif: [bytes("GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;")],
      gifFrame: [
        bytes("GIF89a\x01\0\x01\0\x80\0\0rgbRGB!\xf9\x04\0\0\0\0\0,\0\0\0\0\0\x40\0\x40\0\x02\x02\x44\x01\0;"),
      ],
      webp: [bytes("RIFF\x16\0\0\0WEBPVP8 \x0a\0\0\0\x10\0\0\x9d\x01\x2a\xff\x3f\xff\x3f")],
      losslessWebp: [bytes("RIFF\x14\0\0\0WEBPVP8L\x08\0\0\0\x2f\xff\xff\xff\x0f\x88\x88\x08")],
      extendedWebp: [bytes("RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\xff\xff\0\xff\xff\0")],
      avif: [bytes("\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x14ispe", bigEndian(0, 16384, 16384))],
      bmp: [bytes("BM\x36\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\0\x40\0\0\0\xc0\xff\xff\x01\0\x18\0", Buffer.alloc(24))],
    },
  ),
);

test("a small SVG, sheet or model that multiplies itself is refused", { timeout }, () => {
  const svg = (entities, content) =>
    `<!DOCTYPE svg [${entities}]><svg xmlns="http://www.w3.org/2000/svg"><desc>${content}</desc></svg>`;
  const tenfold = Array.from({ length: 9 }, (_, i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`).join("");
  const files = {
    nestedEntities: svg(`<!ENTITY e0 "word">${tenfold}`, "&e9;"),
    repeatedEntity: svg(`<!ENTITY e "${"a".repeat(1e5)}">`, "&e;".repeat(3e4)),
  };
  return withDraw(
    async ({ draw, each, errorsOf, bytesOf, check, expectCleanFrame }, files) => {
      const [{ loadSvg }, { loadModel }] = [await import("/dist/svg.js"), await import("/dist/3d.js")];
      const json = (value) => new Blob([JSON.stringify(value)]);
      const frame = { frame: { x: 0, y: 0, w: 1, h: 1 }, trimmed: true, sourceSize: { w: 1024, h: 1024 } };
      const frames = Array.from({ length: 129 }, (_, x) => ({ ...frame, spriteSourceSize: { ...frame.frame, x } }));
      const model = (nodes) => ({
        asset: { version: "2.0" },
        scenes: [{ nodes: [0] }],
        nodes,
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        accessors: [{ componentType: 5126, count: 3e5, type: "VEC3" }],
      });
      const uses = Array(500).fill({ mesh: 0 });
      const loads = {
        ...Object.fromEntries(Object.entries(files).map(([name, file]) => [name, () => loadSvg(draw, bytesOf(file))])),
        sheet: () => draw.loadSprite(json({ frames, meta: { image: "sheet.png" } }), { image: new ImageData(1, 1) }),
        model: () => loadModel(draw, json(model([{ children: uses.map((_, i) => i + 1) }, ...uses]))),
      };
      await each(loads, async (load) => {
        const errors = await errorsOf(draw, load);
        check(errors.length === 1 && errors[0].code === "limit", `[${errors}]`);
        await expectCleanFrame(draw, "afterwards");
      });
    },
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, bytes(gzipSync(text))])),
  );
});

if (process.env.ISOLINE_LARGE)
  test("the limits that are costly to reach", { timeout: 4 * timeout }, () =>
    withDraw(
      async ({ each, smallDraw, expectLimits, bytesOf, render, expectPixel, Path, INTER }, pictures) => {
        const font = new Uint8Array(await (await fetch(INTER)).arrayBuffer());
        const limits = (draw) => ({
          pushes: [
            2 ** 20,
            /1,048,576 nested pushes/,
            (count) =>
              draw.frame(() => {
                for (let i = 1; i < count; i++) draw.push();
              }),
          ],
          resources: [
            2 ** 20 - 2,
            /1,048,575 live/,
            (count) => {
              const made = [];
              try {
                while (made.length < count) made.push(draw.createTarget(1, 1));
              } finally {
                for (const target of made.reverse()) target.destroy();
              }
            },
            2 ** 20,
          ],
          image: [
            8192,
            /134,217,728 pixels/,
            async (height) => (await draw.loadImage(bytesOf(pictures[height]))).destroy(),
          ],
          font: [
            2 ** 27,
            /128 MB/,
            async (size) => {
              const padded = new Uint8Array(size);
              padded.set(font);
              (await draw.loadFont(padded)).destroy();
            },
          ],
          dashes: [
            990_000,
            /1,000,000 dashes/,
            (count) => {
              const path = new Path();
              for (let i = 0; i < count / 20; i++) path.moveTo(1, 1 + (i % 30)).lineTo(30.9, 1 + (i % 30));
              draw.frame(() => [Object.assign(draw, { dash: [0.75], lineWidth: 0.01 }), draw.strokePath(path)]);
            },
            1_050_000,
          ],
          // Only memory limits a path, so past it is a list of points that cannot be copied.
          segments: [
            4e6,
            /memory/,
            (count, isWithin) => {
              const points = new Float32Array(2 * count);
              for (let i = 0; isWithin && i < count; i++)
                points.set(
                  [16 + 900 * Math.cos((2 * Math.PI * i) / count), 16 + 900 * Math.sin((2 * Math.PI * i) / count)],
                  2 * i,
                );
              const frame = render(draw, () => draw.fillPolygon(points));
              if (isWithin) expectPixel(frame, 16, 16, [0, 0, 0, 255]);
            },
            2 ** 27,
          ],
        });
        await each(Object.keys(limits()), async (name) => {
          const draw = await smallDraw();
          await expectLimits(draw, { [name]: limits(draw)[name] });
          draw.destroy();
        });
      },
      Object.fromEntries([8192, 8193].map((height) => [height, png(16384, height, Buffer.alloc(2049 * height))])),
    ),
  );
