// HTML that shows a sketch on another page.
import { kindOf, type Sketch, type Value } from "../sketch.js";
import { toBase64 } from "../storage/sketch-file.js";

const ENTRY_POINT = /\b(shader\s*\([^()]*\bShaderParams|sdf\s*\([^()]*\bShapeParams|mainImage\s*\()/;
/** A larger texture is named, and must be put beside the page. */
const LARGEST_INLINE_TEXTURE = 200_000;

const escapeHtml = (text: string): string => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);

export const frameSnippet = (url: string, title: string): string =>
  `<iframe title="${escapeHtml(title)}" width="640" height="400" style="border: 0" loading="lazy"\n  src="${escapeHtml(url)}"></iframe>`;

/** A source with the sketch's files that it includes written out, each once. */
function withIncludes(name: string, sources: Map<string, string>, seen = new Set([name])): string {
  return (sources.get(name) ?? "").replace(/^[ \t]*#[ \t]*include[ \t]*["<](?:\.\/)?(.+?)[">].*/gm, (line, path) => {
    if (!sources.has(path)) return line;
    return seen.has(path) ? "" : withIncludes(path, sources, seen.add(path)).trim();
  });
}

async function attributeFor(name: string, value: Value, { files }: Sketch): Promise<string> {
  if (typeof value !== "string")
    return `uniform-${name}="${value.map((part) => Number(part.toPrecision(6))).join(" ")}"`;
  const file = files.get(value);
  if (!file) return "";
  const url = file.size > LARGEST_INLINE_TEXTURE ? encodeURIComponent(value) : `data:;base64,${await toBase64(file)}`;
  return `texture-${name}="${url} repeat"`;
}

/** `<iso-shader>` with the GLSL on show, or else the sketch's first. Empty if the sketch has none in a file. */
export async function elementSnippet(sketch: Sketch, shown: string, values: Map<string, Value>): Promise<string> {
  const { sources } = sketch;
  const name = [shown, ...sources.keys()].find(
    (other) => kindOf(other) === "glsl" && ENTRY_POINT.test(sources.get(other) ?? ""),
  );
  if (!name) return "";
  const glsl = withIncludes(name, sources).trim();
  const declarations = `${glsl.replace(/\/\/.*/g, "").match(/\buniform\b[^;{]*(\{[^}]*)?/g)}`.match(/\w+/g);
  const declared = [...values].filter(([uniform]) => declarations?.includes(uniform));
  const attributes = await Promise.all(declared.map(([uniform, value]) => attributeFor(uniform, value, sketch)));
  return [
    `<script type="module" src="${escapeHtml(new URL("dist/element.js", location.href).href)}"></script>`,
    `${['<iso-shader style="width: 640px; height: 400px"', ...attributes.filter(Boolean)].join("\n  ")}>`,
    '<script type="glsl">',
    // Either would change where the HTML parser ends the script.
    glsl.replace(/<\/(?=script)/gi, "<\\/").replaceAll("<!--", "<! --"),
    "</script>",
    "</iso-shader>",
  ].join("\n");
}
