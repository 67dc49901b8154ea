export type { Target, TargetOptions } from "./target.js";
