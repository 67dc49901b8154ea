// The dialog that gives a link to the sketch, and snippets that embed it.
import { messageOf, type Sketch } from "../sketch.js";
import { writeLink } from "../storage/link.js";
import type { CodePanel } from "./code-panel.js";
import type { ControlsPanel } from "./controls-panel.js";
import { byId, formatSize } from "./dom.js";
import { elementSnippet, frameSnippet } from "./snippets.js";
import type { Workspace } from "./workspace.js";

/** Chat and mail programs may cut a link that is longer. */
const SAFE_LENGTH = 8000;

function setUpCopying(id: string): void {
  const field = byId<HTMLTextAreaElement>(id);
  const button = byId(`copy-${id}`);
  field.onfocus = () => field.select();
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      field.focus();
      button.textContent = "Press Ctrl+C";
    }
  };
}

function fill(id: string, text: string): void {
  byId<HTMLTextAreaElement>(id).value = text;
  byId(`${id}-part`).hidden = !text;
  byId(`copy-${id}`).textContent = "Copy";
}

function noteOn(sketch: Sketch, leftOut: string[], length: number): string {
  const named = leftOut.map((name) => `${name} (${formatSize(sketch.files.get(name)?.size ?? 0)})`).join(", ");
  if (named) return `Too large for a link, and left out: ${named}. Export the sketch file to send everything.`;
  if (length <= SAFE_LENGTH) return "";
  return `It is ${length.toLocaleString("en")} characters long. Where links get cut, export the sketch file instead.`;
}

export function setUpSharing(workspace: Workspace, code: CodePanel, controls: ControlsPanel): void {
  const fields = ["link", "frame-snippet", "element-snippet"];
  for (const id of fields) setUpCopying(id);

  byId("open-share").onclick = async () => {
    const note = byId("share-note");
    // Values that were never moved go in too, so that the picture does not depend on a later release's defaults.
    const sketch = { ...workspace.snapshot(), uniforms: new Map([...workspace.sketch.uniforms, ...controls.values()]) };
    const page = location.origin + location.pathname;
    for (const id of fields) fill(id, "");
    try {
      const { fragment, leftOut } = await writeLink(sketch);
      fill("link", `${page}#${fragment}`);
      fill("frame-snippet", frameSnippet(`${page}?embed#${fragment}`, sketch.title));
      note.textContent = noteOn(sketch, leftOut, fragment.length);
      note.classList.toggle("warning", leftOut.length > 0);
    } catch (error) {
      note.textContent = messageOf(error);
    }
    fill("element-snippet", await elementSnippet(sketch, code.current, controls.values()));
    byId<HTMLDialogElement>("share").showModal();
    byId("copy-link").focus();
  };
}
