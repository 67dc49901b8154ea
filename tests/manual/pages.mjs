// Reads the manual's pages.
import { readFileSync } from "node:fs";
import { filesUnder } from "../../tools/commands.mjs";

const FENCE = /^(<!-- not run: .+ -->\n)?( *)```(\w*)\n([\s\S]*?)^\2```$/gm;

export function readPage(path, text = readFileSync(path, "utf8")) {
  const samples = [...text.matchAll(FENCE)].map(({ 1: mark, 3: language, 4: code, index }) => ({
    place: `${path}:${text.slice(0, index).split("\n").length}`,
    language,
    code,
    runs: !mark && !["", "sh", "text", "json"].includes(language),
    file: /^\/\/ ([\w.]+\.js)\n/.exec(code)?.[1],
  }));
  return { path, samples, prose: text.replace(FENCE, "") };
}

export const pages = ["README.md", "CHANGELOG.md", ...filesUnder(["docs"], /\.md$/)].map((path) => readPage(path));
