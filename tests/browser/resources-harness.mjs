import { readFileSync } from "node:fs";
import { woffDecode } from "woff-lib/woff/decode";
import { writeAseprite } from "./aseprite-writer.mjs";
import { inPage, openPage } from "./harness.mjs";

const font = "/node_modules/@fontsource/roboto/files/roboto-greek-ext-400-normal";
const FILES = JSON.stringify({
  font,
  ttf: Buffer.from(await woffDecode(readFileSync(new URL(`../..${font}.woff`, import.meta.url)))).toString("base64"),
  aseprite: writeAseprite({ width: 6, height: 6, frames: [[[255, 128, 0, 255], 100]] }),
});

/**
 * Opens a page of its own, since these tests rewrite its WebGL. `run(body, argument)` is as `inPage`, with the exports
 * of resources-kit.js and its `sources` too.
 */
export async function openResourcePage(test) {
  const opened = await openPage();
  test.after(() => opened.page.close());
  const run = (body, argument) =>
    inPage(
      `async (kit, argument) => {
        const more = await import("/tests/browser/resources-kit.js");
        window.sources ??= await more.makeSources(${FILES});
        return (${body})({ ...kit, ...more, sources }, argument);
      }`,
      argument,
      opened,
    );
  return { page: opened.page, run };
}
