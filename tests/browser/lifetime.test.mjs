import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("everything draws the same after the context is lost and restored, three times over", () =>
  inPage(async (kit) => {
    const { setup, render, seeded, drawScene, shaderOf, nextFrame, expectAlike, expectPixel, same } = kit;
    let restored = 0;
    const paintTarget = () => draw.renderTo(target, () => draw.fillCircle(8, 8, 5), { clear: "gold" });
    const draw = await setup(128, 128, { onRestored: () => [restored++, paintTarget()] });
    const format = kit.device.minimal ? "rgba8" : "rgba16f";
    const [disc, target] = [await draw.createShape(kit.DISC), draw.createTarget(16, 16, { format })];
    const shader = await draw.createShader(shaderOf("color * level", "uniform float level;"));
    const font = await draw.loadFont(kit.INTER);
    const scene = kit.randomScene(seeded(1), 128, 6);
    const list = draw.record(() => [drawScene(draw, scene, { disc }), draw.text("Listed", 5, 60)]);
    const body = () => {
      draw.replay(list);
      Object.assign(draw, { font, layer: 9 }).text("Жук", 5, 100);
      draw.isolate({ opacity: 0.5 }, () => draw.image(target, 100, 100));
      Object.assign(draw, { shader, id: 3 }).setUniform("level", 0.5);
      draw.fillShape(disc, 0, 0, 40, 40, [20, 20, 15]);
    };
    paintTarget();
    const expected = render(draw, body);
    const extension = draw.canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (name) => new Promise((resolve) => draw.canvas.addEventListener(name, resolve, { once: true }));
    for (let round = 1; round <= 3; round++) {
      const lost = event("webglcontextlost");
      // In the middle of a frame, once.
      if (round === 2) draw.frame(() => [body(), extension.loseContext(), body()]);
      else extension.loseContext();
      draw.frame(body);
      await lost;
      draw.frame(body);
      const madeMeanwhile = draw.record(() => Object.assign(draw, { color: "lime" }).fillRect(0, 0, 9, 9));
      await nextFrame();
      extension.restoreContext();
      await event("webglcontextrestored");
      same(restored, round, "calls of onRestored");
      expectAlike(render(draw, body), expected, `round ${round}`, { largest: 1 });
      same(draw.pick(20, 20), 3, "pick");
      expectPixel(
        render(draw, () => draw.replay(madeMeanwhile)),
        4,
        4,
        [0, 255, 0, 255],
      );
    }
  }));

test("10,000 frames of new paths, strings, colours and gradients take no more memory than 1,000", () =>
  inPage(async ({ setup, Path, linearGradient, same }) => {
    const draw = await setup(16, 16);
    let early;
    for (let i = 1; i <= 10000; i++) {
      draw.frame(() => {
        const path = new Path(`M0 0Q${i % 97} 9 ${i / 1000} 16Z`);
        draw.color =
          i % 2
            ? `hsl(${i / 7} 50% 50%)`
            : linearGradient(0, 0, i, 9, [
                [0, i],
                [0.5, "red"],
                [1, "blue"],
              ]);
        // Twice, so that it enters the cache of paths.
        draw.fillPath(path);
        draw.fillPath(path);
        draw.text(`frame ${i}`, 0, 0);
      });
      if (i === 1000) early = draw.stats;
    }
    same([draw.stats.memoryBytes, draw.stats.glObjects], [early.memoryBytes, early.glObjects], "memory and GL objects");
  }));

test("lists and targets give their memory and GL objects back", () =>
  inPage(async ({ setup, same }) => {
    const draw = await setup(16, 16);
    const usage = Array.from({ length: 200 }, () => {
      const target = draw.createTarget(8, 8);
      const list = draw.record(() => {
        for (let i = 0; i < 2000; i++) draw.fillCircle(i, 4, 3);
        draw.image(target, 0, 0);
      });
      draw.frame(() => draw.isolate({ opacity: 0.5 }, () => draw.replay(list)));
      for (const resource of [target, list, list]) resource.destroy();
      return [draw.stats.memoryBytes, draw.stats.glObjects];
    });
    same(usage.at(-1), usage[20], "memory and GL objects");
  }));

test("a canvas can be used again after a Draw is destroyed or aborted, and nothing is called afterwards", () =>
  inPage(async ({ setup, render, createDraw, failure, nextFrame, shaderOf, expectArea, same }) => {
    const first = await setup(20, 20, { pixelRatio: 2 });
    const { canvas } = first;
    let calls = 0;
    first.frame(() =>
      Object.assign(first, { blend: "multiply", scissor: { x: 0, y: 0, width: 2, height: 2 } }).text("a", 0, 0),
    );
    first.loop(() => calls++);
    const compiling = failure(() => first.createShader(shaderOf("color")).then(() => first.createTarget(1, 1)));
    first.destroy();
    first.destroy();
    first.frame(() => calls++);
    first.fillCircle(Number.NaN, 0, 0);
    same((await compiling).code, "destroyed", "work that was pending");

    const [pending, running] = [new AbortController(), new AbortController()];
    const aborted = failure(() => createDraw(canvas, { signal: pending.signal }));
    pending.abort();
    const second = await createDraw(canvas, { signal: running.signal, pixelRatio: 1 });
    same((await aborted).code, "aborted", "the aborted one");
    expectArea(
      render(second, () => second.fillRect(0, 0, 10, 20)),
      [0, 0, 20, 20],
      (x) => [0, 0, 0, x < 10 ? 255 : 0],
    );
    second.loop(() => calls++);
    running.abort();
    await nextFrame();
    same([calls, canvas.width, canvas.clientWidth], [0, 20, 20], "calls and size");
  }));

test("a Draw may be destroyed inside its own frame", () =>
  inPage(async ({ setup, render, createDraw, expectPixel }) => {
    const draw = await setup(8, 8);
    draw.frame(() => draw.isolate({}, () => [draw.fillCircle(4, 4, 3), draw.destroy(), draw.text("late", 0, 0)]));
    const next = await createDraw(draw.canvas, { background: "red" });
    expectPixel(
      render(next, () => {}),
      4,
      4,
      [255, 0, 0, 255],
    );
    next.destroy();
  }));
