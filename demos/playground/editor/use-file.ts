// Writes the lines that make a scene load and draw a file.
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { kindOf } from "../sketch.js";

type Node = ReturnType<typeof javascriptLanguage.parser.parse>["topNode"];

interface Insertion {
  from: number;
  to?: number;
  insert: string;
}

/** A name for the file's variable that `scene` does not use yet. */
function variableFor(file: string, scene: string): string {
  const kind = kindOf(file);
  const stem = /[a-z][a-z\d]*/.exec(file.replace(/\.\w+$/, "").toLowerCase())?.[0] ?? "my";
  const name = stem + kind.charAt(0).toUpperCase() + kind.slice(1);
  let variable = name;
  for (let number = 2; new RegExp(`\\b${variable}\\b`).test(scene); number++) variable = name + number;
  return variable;
}

/** `draw` shows the file in the middle of the view. */
export function usageOf(file: string, scene: string): { load: string[]; draw: string[] } {
  const name = variableFor(file, scene);
  const url = JSON.stringify(file);
  const scale = `0.6 * Math.min(draw.width / ${name}.width, draw.height / ${name}.height)`;
  const sprite = `draw.sprite(${name}, 0, 0, 0, ${scale});`;
  const loading = (call: string): string[] => [`const ${name} = await ${call};`];
  switch (kindOf(file)) {
    case "image":
      return { load: loading(`draw.loadImage(${url})`), draw: [sprite] };
    case "sprite":
      return { load: loading(`draw.loadSprite(${url})`), draw: [`${name}.update(delta);`, sprite] };
    case "svg":
      return {
        load: loading(`loadSvg(draw, ${url})`),
        draw: [
          `draw.scale(${scale});`,
          `draw.translate(-${name}.width / 2, -${name}.height / 2);`,
          `draw.replay(${name}.list);`,
        ],
      };
    case "font":
      return {
        load: loading(`draw.loadFont(${url})`),
        draw: [
          `draw.push({ font: ${name}, fontSize: 56, color: "white", textAlign: "center", textBaseline: "middle" });`,
          `draw.text("Sphinx of black quartz", 0, 0);`,
          "draw.pop();",
        ],
      };
    default:
      return { load: loading(`(await fetch(${url})).arrayBuffer()`), draw: [] };
  }
}

/** Makes a frame body take `delta`, if its parameters allow. */
function takeDelta(parameters: Node, scene: string): Insertion[] | undefined {
  const pattern = parameters.getChild("ObjectPattern");
  const text = scene.slice(parameters.from, parameters.to);
  if (/\bdelta\b/.test(text)) return [];
  if (pattern) return [{ from: pattern.from + 1, insert: " delta," }];
  return text === "()" ? [{ from: parameters.from + 1, insert: "{ delta }" }] : undefined;
}

/** Nothing unless the scene has the usual form: `export default function (draw) { …; return (…) => …; }`. */
export function changesToUse(file: string, scene: string): Insertion[] | undefined {
  const { load, draw } = usageOf(file, scene);
  const exported = javascriptLanguage.parser.parse(scene).topNode.getChildren("ExportDeclaration");
  const creator = exported.find((node) => node.getChild("default"))?.getChild("FunctionDeclaration");
  const returned = creator?.getChild("Block")?.getChildren("ReturnStatement").at(-1);
  const frame = returned?.getChild("ArrowFunction");
  const [parameters, body] = [frame?.getChild("ParamList"), frame?.lastChild];
  if (!creator || !returned || !parameters || !body || !draw.length) return undefined;
  const delta = kindOf(file) === "sprite" ? takeDelta(parameters, scene) : [];
  if (!delta) return undefined;

  const lines = [
    "draw.push({ shader: null, camera: { x: 0, y: 0 } });",
    "draw.resetTransform();",
    ...draw,
    "draw.pop();",
  ];
  const block = `\n${lines.map((line) => `    ${line}\n`).join("")}  `;
  const end = scene.slice(0, body.to - 1).trimEnd().length;
  const changes: Insertion[] = [
    ...delta,
    { from: returned.from, insert: `${load.join("\n  ")}\n\n  ` },
    body.name === "Block"
      ? { from: end, to: body.to - 1, insert: `\n${block}` }
      : { from: body.from, to: body.to, insert: `{\n    ${scene.slice(body.from, body.to)};\n${block}}` },
  ];
  if (kindOf(file) === "svg" && !/\bloadSvg\b/.test(scene))
    changes.push({ from: 0, insert: 'import { loadSvg } from "isoline/svg";\n' });
  if (!creator.getChild("async")) changes.push({ from: creator.from, insert: "async " });
  return changes;
}
