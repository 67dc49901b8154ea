// Usage: pack-binary.mjs FILE MODULE
// Writes a file as a TypeScript string. Compressed before base64, it costs the download its gzipped size; the other
// way round it would cost a third more.
import { readFile } from "node:fs/promises";
import { gzipAsync } from "@gfx/zopfli";
import { writeGenerated } from "./c-header.mjs";

const [file, module] = process.argv.slice(2);
const packed = Buffer.from(await gzipAsync(await readFile(file), { numiterations: 5 }));
writeGenerated(module, [`export const packed: string = "${packed.toString("base64")}";`]);
