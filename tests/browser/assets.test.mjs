// Names, and loading many files at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { writeAseprite } from "./aseprite-writer.mjs";
import { inPage, openPage } from "./harness.mjs";
import { inPageWithMisses } from "./missing-files.mjs";

const BLUE_SPRITE = writeAseprite({ width: 4, height: 4, frames: [[[0, 0, 255, 255], 100]] });

test("a name is loaded once, and serves wherever an image is taken", () =>
  inPage(async ({ setup, render, pattern, shaderOf, expectPixel, check, same, failure, INTER }, aseprite) => {
    const { paint, bytesOf, RED, GREEN, BLUE } = await import("/tests/browser/image-kit.js");
    const draw = await setup(56, 8);
    const [first, second] = await Promise.all(
      [GREEN, RED].map((color) => draw.loadImage(paint(8, 8, color), { name: "grass" })),
    );
    check(first === second && first === (await draw.loadImage("/never-fetched", { name: "grass" })), "reused");
    draw.loadSprite(bytesOf(aseprite), { name: "hero" });
    draw.loadFont(INTER, { name: "Body" });
    await draw.ready();
    const names = ["grass", "hero", "Body", "other"];
    same(
      names.map((name) => draw.assets.has(name)),
      [true, true, true, false],
      "has",
    );
    check(draw.assets.get("grass") === first && draw.assets.get("Body").ascent > 0, "get");
    same((await failure(() => draw.loadSprite(bytesOf(aseprite), { name: "grass" }))).code, "invalid-argument", "kind");

    const shader = await draw.createShader(shaderOf("texture(extra, vec2(0.5))", "uniform sampler2D extra;"));
    const sprite = draw.createSprite({ animations: { still: { frames: ["grass"] } } });
    const frame = render(draw, () => {
      draw.image("grass", 0, 0);
      draw.sprite("grass", 12, 4);
      draw.nineSlice("grass", 2, 16, 0, 8, 8);
      draw.sprite(sprite, 28, 4);
      draw.sprite("hero", 52, 4);
      draw.color = pattern("grass");
      draw.fillRect(32, 0, 8, 8);
      Object.assign(draw, { shader, color: "red" }).setUniform("extra", "grass");
      draw.fillRect(40, 0, 8, 8);
    });
    for (let x = 4; x < 56; x += 8) expectPixel(frame, x, 4, x < 48 ? GREEN : BLUE);

    const assets = names.slice(0, 3).map((name) => draw.assets.get(name));
    draw.assets.clear();
    check(assets.every((asset) => asset.destroyed) && !names.some((name) => draw.assets.has(name)), "cleared");
    const again = await draw.loadImage(paint(8, 8, RED), { name: "grass" });
    check(again !== first && draw.assets.has("grass"), "loaded anew");
    again.destroy();
    check(!draw.assets.has("grass"), "a destroyed image gives up its name");
  }, BLUE_SPRITE));

test("assets.load tells images, sprites and fonts by their bytes, and reports progress", () =>
  inPageWithMisses(async ({ setup, same, check, failure, INTER }, aseprite) => {
    const { paint, encode, bytesOf, takeErrors, RED } = await import("/tests/browser/image-kit.js");
    const draw = await setup(8, 8);
    const png = await encode(paint(3, 5, RED));
    const tiles = Object.fromEntries(Array.from({ length: 70 }, (_, i) => [`tile ${i}`, png]));
    const sources = { hero: bytesOf(aseprite), Body: INTER, gone: "/gone.png", data: paint(2, 2, RED), ...tiles };
    const seen = [];
    const assets = await draw.assets.load(sources, { onProgress: (progress) => seen.push(progress) });
    same(Object.keys(assets), Object.keys(sources), "names");
    same([assets.hero.animations, assets["tile 69"].height, assets.data.width], [["default"], 5, 2], "kinds");
    check(assets.Body.ascent > 0 && assets.gone.error && draw.assets.get("hero") === assets.hero, "results");
    check(seen.length === 74 && seen.every(({ loaded, total }, i) => loaded === i + 1 && total === 74), "progress");
    same(new Set(seen.map(({ name }) => name)).size, 74, "names in the progress");
    same(await takeErrors(draw), ["load-failed"], "reports");
    same(Object.keys(await draw.assets.load([INTER])), [INTER], "an array of URLs");
    same((await failure(() => draw.assets.load({ foe: "/gone.aseprite" }))).code, "load-failed", "a missing sprite");
  }, BLUE_SPRITE));

test("an abort rejects the load that it belongs to, and a destroyed Draw calls nobody", async () => {
  const opened = await openPage();
  await opened.page.route("**/held.png", () => {});
  await inPage(
    async ({ setup, same, failure }) => {
      const { paint, RED } = await import("/tests/browser/image-kit.js");
      const draw = await setup(8, 8);
      const controller = new AbortController();
      const { signal } = controller;
      const single = failure(() => draw.loadImage("/held.png", { name: "shared", signal }));
      const other = draw.loadImage(paint(2, 2, RED), { name: "shared" });
      const onProgress = () => controller.abort();
      const many = failure(() => draw.assets.load({ a: paint(2, 2, RED), b: "/held.png" }, { signal, onProgress }));
      same([(await single).code, (await many).code, (await other).width], ["aborted", "aborted", 2], "outcomes");
      same([draw.assets.has("a"), draw.assets.has("b")], [true, false], "what arrived is kept");
      same((await failure(() => draw.loadSprite("/held.png", { signal }))).code, "aborted", "aborted beforehand");

      let calls = 0;
      const late = [
        failure(() => draw.loadImage("/held.png")),
        failure(() => draw.assets.load({ c: paint(2, 2, RED) }, { onProgress: () => calls++ })),
      ];
      draw.destroy();
      same([...(await Promise.all(late)).map(({ code }) => code), calls], ["destroyed", "destroyed", 0], "afterwards");
    },
    undefined,
    opened,
  );
  await opened.page.close();
});

test("the code for images, and the demo sprite, are each fetched only when used", async () => {
  const opened = await openPage();
  const counts = await inPage(
    async ({ setup }) => {
      const count = () => performance.getEntriesByType("resource").filter(({ name }) => name.includes("/dist/")).length;
      const draw = await setup(8, 8);
      const before = count();
      await draw.loadImage(new ImageData(1, 1));
      const withImages = count();
      await draw.demoSprite();
      return [before, withImages, count()];
    },
    undefined,
    opened,
  );
  await opened.page.close();
  assert.ok(counts[0] < counts[1] && counts[1] < counts[2], `${counts}`);
});
