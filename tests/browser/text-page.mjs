import { inPage } from "./harness.mjs";

/** Like `inPage`, with the exports of text-kit.js added to the kit. */
export const withText = (body, argument, opened) =>
  inPage(
    `async (kit, argument) => (${body})({ ...kit, ...(await import("/tests/browser/text-kit.js")) }, argument)`,
    argument,
    opened,
  );
