import { test } from "node:test";
import { inPage } from "./harness.mjs";

/** A test that runs `body(kit, draw)` in the page, where `kit` also holds the exports of effects-kit.js. */
export const effectTest = (name, body, options = {}) =>
  test(name, () =>
    inPage(`async (kit) => {
      const more = await import("/tests/browser/effects-kit.js");
      await more.withDraw(${JSON.stringify(options)}, (draw) => (${body})({ ...kit, ...more }, draw));
    }`),
  );
