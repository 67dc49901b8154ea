// Each thing that loadSvg covers, against Chromium's own drawing of the same file.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inPage } from "./harness.mjs";
import { FEATURES } from "./svg-samples.mjs";

for (const [name, sample] of Object.entries(FEATURES)) {
  test(name, async () => {
    const { off, inked, unsupported } = await inPage(async ({ setup, render }, sample) => {
      const { drawInBrowser, drawSvg, shareOff, svgFile } = await import("/tests/browser/svg-kit.js");
      const draw = await setup(300, 300, { background: "white" });
      const file = svgFile(...[sample].flat());
      const { image, unsupported } = await drawSvg(draw, file);
      const expected = await drawInBrowser(file, 300, 300);
      const blank = render(draw, () => {});
      return { off: shareOff(image, expected, 8, true), inked: shareOff(blank, expected, 8), unsupported };
    }, sample);
    assert.deepEqual(unsupported, []);
    assert.ok(inked > 0.02, "the sample draws too little to tell");
    assert.ok(off < 0.0003, `${off} of the pixels are off`);
  });
}
