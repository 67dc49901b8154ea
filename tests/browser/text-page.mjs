import { inPage, withKit } from "./harness.mjs";

export const withText = (body, argument, opened) => inPage(withKit("text-kit.js", body), argument, opened);
