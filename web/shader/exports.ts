export type { Shader, Shape, UniformInfo } from "./shader.js";
