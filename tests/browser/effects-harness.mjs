import { test } from "node:test";
import { inPage, withKit } from "./harness.mjs";

/** A test that runs `body(kit, draw)` in the page, where `kit` also holds the exports of effects-kit.js. */
export const effectTest = (name, body, options = {}) =>
  test(name, () =>
    inPage(
      withKit("effects-kit.js", `(kit, options) => kit.withDraw(options, (draw) => (${body})(kit, draw))`),
      options,
    ),
  );
