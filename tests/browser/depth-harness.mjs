import { inPage } from "./harness.mjs";

/** As `inPage`, with the exports of depth-kit.js. */
export const inDepthPage = (body, argument) =>
  inPage(`async (_, argument) => (${body})(await import("/tests/browser/depth-kit.js"), argument)`, argument);
