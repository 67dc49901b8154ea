export type { Font } from "./font.js";
