// Each thing that loadSvg covers, against the browser's own drawing of the same file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { device, inPage } from "./harness.mjs";
import { FEATURES } from "./svg-samples.mjs";

/** What Firefox draws against the standard, and what means the same there. */
const FOR_FIREFOX = [
  // In an image it takes this from the page, instead of from the `use`.
  ['id="e" fill="context-stroke"', 'id="e" fill="purple"'],
  // It drops a whole clip path for a child that may not be in it, instead of that child.
  ['<g><rect width="20" height="20" /></g><circle r="9"/>', '<circle r="9"/>'],
  // In a clip path, it does not move the clip of a `use` by its x and y.
  ['<use href="#dot" x="3" y="3"', '<use href="#dot" transform="translate(3 3)"'],
  // It cuts a marker off at its view box, instead of at its viewport.
  ['orient="auto-start-reverse" viewBox="0 0 10 10"', 'orient="auto-start-reverse" viewBox="-2 0 14 10"'],
];

for (const [name, sample] of Object.entries(FEATURES)) {
  test(name, async () => {
    const [content, attributes] = [sample].flat();
    const reference = (device.driver === "firefox" ? FOR_FIREFOX : []).reduce(
      (text, pair) => text.replace(...pair),
      content,
    );
    const { off, inked, unsupported } = await inPage(
      async ({ setup, render }, { content, reference, attributes }) => {
        const { drawInBrowser, drawSvg, shareOff, svgFile } = await import("/tests/browser/svg-kit.js");
        const draw = await setup(300, 300, { background: "white" });
        const { image, unsupported } = await drawSvg(draw, svgFile(content, attributes));
        const expected = await drawInBrowser(svgFile(reference, attributes), 300, 300);
        const blank = render(draw, () => {});
        return { off: shareOff(image, expected, 8, true), inked: shareOff(blank, expected, 8), unsupported };
      },
      { content, reference, attributes },
    );
    assert.deepEqual(unsupported, []);
    assert.ok(inked > 0.02, "the sample draws too little to tell");
    assert.ok(off < 0.0003, `${off} of the pixels are off`);
  });
}
