// Usage: compositions.mjs HEADER
// Writes which character stands for a letter with a mark, sorted by mark and then by letter. Unicode adds no more of
// these for old letters, so every Node gives the same.
import { writeGenerated } from "./c-header.mjs";

const entries = [];
for (let composed = 0xc0; composed < 0x3100; composed++) {
  const character = String.fromCodePoint(composed);
  const parts = [...character.normalize("NFD")];
  // Any of the marks may be typed last, if that order means the same.
  for (let i = 1; i < parts.length; i++) {
    const base = parts.toSpliced(i, 1).join("").normalize("NFC");
    if (base.length === 1 && (base + parts[i]).normalize("NFC") === character)
      entries.push({ mark: parts[i].charCodeAt(0), base: base.charCodeAt(0), composed });
  }
}
entries.sort((a, b) => a.mark - b.mark || a.base - b.base);

const column = (name, pick) => `static const uint16_t ${name}[] = {${entries.map(pick).join(", ")}};`;
writeGenerated(process.argv[2], [
  "#include <stdint.h>",
  column("composed_marks", ({ mark }) => mark),
  column("composed_bases", ({ base }) => base),
  column("composed_steps", ({ base, composed }) => (composed - base) & 0xffff),
]);
