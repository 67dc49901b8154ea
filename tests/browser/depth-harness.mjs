import { inPage, withKit } from "./harness.mjs";

export const inDepthPage = (body, argument) => inPage(withKit("depth-kit.js", body), argument);
