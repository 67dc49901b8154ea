// Usage: subset-font.mjs FILE
// Cuts the built-in font down from Inter.
import { readFile, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import subsetFont from "subset-font";

const range = (first, last) => String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
const characters = `${range(0x20, 0x7e)}${range(0xa0, 0xff)}‘’‚“”„–—…•‹›€™−←↑→↓≤≥≈≠Œœ`;

const inter = createRequire(import.meta.url).resolve("@expo-google-fonts/inter/400Regular/Inter_400Regular.ttf");
const subset = await subsetFont(await readFile(inter), characters, {
  targetFormat: "truetype",
  noLayoutClosure: true,
  noHinting: true,
  keepFeatures: ["kern"],
  dropTables: ["GDEF", "GSUB", "STAT", "gasp", "post"],
});
await writeFile(process.argv[2], subset);
