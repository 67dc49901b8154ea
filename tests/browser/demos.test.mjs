// The demo pages, used as a reader would use them. They need `make -f demos.mk` as well as the build.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { PNG } from "pngjs";
import { DEMOS } from "../../demos/shell/page.js";
import { dataFolder, needsData, openPage, origin } from "./harness.mjs";

/** What the canvas shows, and where it is on the page. */
async function capture(page) {
  const box = await page.evaluate(() => {
    const { x, y, width, height } = document.querySelector("canvas").getBoundingClientRect();
    // Whole pixels of the page that lie inside the canvas.
    return { x, y: Math.ceil(y), width, height: Math.floor(height) - 1 };
  });
  const { data, width } = PNG.sync.read(await page.screenshot({ clip: box }));
  return { ...box, data, red: (x, y) => data[4 * (y * width + x)] };
}

const twoFrames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Opens a demo, waits for its first frame, and runs `body`. Errors and requests to other hosts fail the test. */
async function withDemo(file, body, viewport = { width: 640, height: 480 }) {
  const { page, problems } = await openPage(`/demos/${file}`, { viewport, reducedMotion: "reduce" });
  try {
    await page.waitForSelector("canvas:not([aria-busy])");
    await twoFrames(page);
    await body(page);
    const requests = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(`${origin}/`)),
      [],
    );
  } finally {
    await page.close();
    assert.deepEqual(problems, []);
  }
}

for (const [file, name] of DEMOS) {
  test(`the ${name} demo draws a picture`, () =>
    withDemo(file === "chart.html" ? `${file}?points=5000` : file, async (page) => {
      const { data } = await capture(page);
      // The background, cards and labels are all nearly grey.
      let colourful = 0;
      for (let i = 0; i < data.length; i += 4) {
        const channels = data.subarray(i, i + 3);
        if (Math.max(...channels) - Math.min(...channels) > 70) colourful++;
      }
      assert.ok(colourful > 2000, `only ${colourful} pixels have a strong colour`);
      assert.equal(await page.textContent("[role=alert]"), "");
    }));
}

/** The red of the page's background and of the title. */
const [DARK, LIGHT] = [0x0f, 0xf6];

/** The first edge from dark to light on a row: where it is, to a part of a pixel, and how many pixels it crosses. */
function firstEdge(picture, y) {
  const row = Array.from({ length: picture.width }, (_, x) => picture.red(x, y));
  const from = row.findIndex((red) => red > DARK + 1);
  const to = row.findIndex((red) => red >= LIGHT - 1);
  assert.ok(from > 0 && to >= from, `row ${y} has no edge from the background to the title`);
  const covered = row.slice(from, to).reduce((sum, red) => sum + (red - DARK) / (LIGHT - DARK), 0);
  return { x: to - covered, width: to - from };
}

test("the wheel zooms the first demo about the pointer, from 1/10 to 1000 times, and edges stay sharp", () =>
  withDemo(
    "index.html",
    async (page) => {
      // The left side of the title's first letter, a little above the middle of the canvas.
      let picture = await capture(page);
      const y = Math.round(0.39 * picture.height);
      let edge = firstEdge(picture, y);

      async function zoomAtEdge(deltaY) {
        const x = Math.round(edge.x);
        await page.mouse.move(picture.x + x, picture.y + y);
        await page.mouse.wheel(0, deltaY);
        await twoFrames(page);
        picture = await capture(page);
        edge = firstEdge(picture, y);
        const zoom = await page.textContent("button");
        assert.ok(edge.width <= 2, `at ${zoom} the edge is ${edge.width} pixels wide`);
        // The pointer was up to half a pixel off the edge, and a step zooms in by less than 40.
        assert.ok(Math.abs(edge.x - x) < 21, `at ${zoom} the edge has moved from ${x} to ${edge.x}`);
        return zoom;
      }

      await zoomAtEdge(-1450);
      assert.equal(await zoomAtEdge(-1450), "1000×");
      assert.equal(await zoomAtEdge(9000), "0.1×");
    },
    { width: 1280, height: 720 },
  ));

function drop(page, name, text) {
  return page.evaluate(
    ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name, { type: "image/svg+xml" }));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, text],
  );
}

test("the first demo draws a dropped SVG file as Chromium does", needsData, () =>
  withDemo("index.html", async (page) => {
    const svg = await readFile(`${dataFolder}svg/real/noto-tiger-face.svg`, "utf8");
    await drop(page, "tiger.svg", svg);
    await page.waitForFunction(() => document.title.includes("tiger.svg"));
    await twoFrames(page);

    const wrong = await page.evaluate(async (svg) => {
      const canvas = document.querySelector("canvas");
      const image = new Image();
      image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      await image.decode();
      // The file is square, and is shown in the middle with a margin of 35%.
      const side = Math.min(canvas.width, canvas.height) / 1.35;
      const [left, top] = [(canvas.width - side) / 2, (canvas.height - side) / 2];
      const [ours, theirs] = [
        [canvas, 0, 0],
        [image, left, top, side, side],
      ].map((placed) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        context.fillStyle = "white";
        context.fillRect(0, 0, canvas.width, canvas.height);
        context.drawImage(...placed);
        return context.getImageData(left, top, side, side).data;
      });
      let count = 0;
      for (let i = 0; i < ours.length; i += 4) {
        if ([0, 1, 2].some((channel) => Math.abs(ours[i + channel] - theirs[i + channel]) > 48)) count++;
      }
      return count / (ours.length / 4);
    }, svg);
    assert.ok(wrong < 0.01, `${(100 * wrong).toFixed(2)}% of the pixels differ`);
    assert.equal(await page.textContent("[role=alert]"), "");
  }),
);

test("the first demo says what is wrong with a chosen file, and what it leaves out", () =>
  withDemo("index.html", async (page) => {
    async function messageFor(name, text) {
      await page.setInputFiles("input[type=file]", { name, mimeType: "image/svg+xml", buffer: Buffer.from(text) });
      return page.locator("[role=alert]", { hasText: name }).textContent();
    }
    assert.match(await messageFor("notes.svg", "not a picture"), /SVG|XML/);
    const withText = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text y="5">a</text></svg>';
    assert.match(await messageFor("words.svg", withText), /not drawn: .*text/);
  }));
