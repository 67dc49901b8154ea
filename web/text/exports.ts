export type { Font, GlyphMetrics } from "./font.js";
