// Takes files that are dropped or chosen, and puts them to use.
import { changesToUse } from "../editor/use-file.js";
import { ENTRY, isSource, kindOf, LIMITS, messageOf } from "../sketch.js";
import { FormatError } from "../storage/format.js";
import { readSketch } from "../storage/sketch-file.js";
import type { CodePanel } from "./code-panel.js";
import type { ControlsPanel } from "./controls-panel.js";
import { byId, formatSize, pickFiles } from "./dom.js";
import { dismiss, tell, warn } from "./notices.js";
import type { Workspace } from "./workspace.js";

const SKETCH_FILE = /\.isoline( ?\(\d+\))?\.json$/i;

/** Without its byte order mark, and with plain line ends. */
function decodeText(bytes: Uint8Array): string {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[`${bytes.subarray(0, 2)}`];
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** Names serve as URLs and in string literals, so what would need an escape there is replaced. */
const plainName = (name: string): string => name.trim().replace(/[\\/?#%:"'`\p{Cc}]/gu, "-");

export class FileIntake {
  #workspace: Workspace;
  #code: CodePanel;
  #controls: ControlsPanel;

  constructor(workspace: Workspace, code: CodePanel, controls: ControlsPanel) {
    this.#workspace = workspace;
    this.#code = code;
    this.#controls = controls;
    byId("add-menu").onclick = () => byId("add-menu").hidePopover();
    byId("add-file").onclick = () => pickFiles("", (files) => this.take(files));
    byId("add-source").onclick = () => this.#addSource();
    this.#acceptDrops();
  }

  #acceptDrops(): void {
    const setDragging = (isDragging: boolean): unknown => document.body.classList.toggle("dragging", isDragging);
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && !!event.relatedTarget));
      if (event.type !== "drop") return;
      const slot = (event.target as Element).closest<HTMLElement>("[data-slot]")?.dataset.slot;
      this.take([...event.dataTransfer.files], slot);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
    // There are no pointer events during a drag.
    addEventListener("pointermove", () => setDragging(false));
    this.#workspace.stage.listen(({ type }) => type === "dragging" && setDragging(true));
  }

  #addSource(): void {
    const name = plainName(prompt("Name the file, such as noise.glsl or helpers.js") ?? "");
    if (!name) return;
    if (!isSource(name)) warn("file", `${name}: the name must end in .glsl or .js.`);
    else if (this.#workspace.sketch.sources.has(name)) this.#code.show(name);
    else this.take([new File([], name)]);
  }

  pickImage(slot: string): void {
    pickFiles("image/*", (files) => this.take(files, slot));
  }

  /** `slot` is the texture slot that an image is meant for. */
  async take(files: File[], slot?: string): Promise<void> {
    const failures: string[] = [];
    dismiss("file");
    for (const file of files) {
      await this.#takeOne(file, slot).catch((error) => {
        failures.push(`${file.name}${error instanceof FormatError ? "" : ":"} ${messageOf(error)}`);
      });
    }
    if (failures.length) warn("file", failures.join("\n"));
  }

  #checkRoom(name: string, size: number): void {
    const { sources, files } = this.#workspace.sketch;
    const most = isSource(name) ? LIMITS.sourceBytes : LIMITS.fileBytes;
    const others = [...files].reduce((sum, [other, blob]) => sum + (other === name ? 0 : blob.size), 0);
    if (size > most) throw new Error(`it is ${formatSize(size)}, and such a file may be ${formatSize(most)}.`);
    if (others + size > LIMITS.totalBytes) throw new Error(`a sketch may hold ${formatSize(LIMITS.totalBytes)}.`);
    if (!sources.has(name) && !files.has(name) && sources.size + files.size >= LIMITS.files)
      throw new Error(`a sketch may hold ${LIMITS.files} files.`);
  }

  async #takeOne(file: File, slot: string | undefined): Promise<void> {
    const workspace = this.#workspace;
    if (SKETCH_FILE.test(file.name)) {
      if (file.size > 3 * LIMITS.totalBytes) throw new Error("it is larger than any sketch.");
      workspace.adopt(readSketch(decodeText(new Uint8Array(await file.arrayBuffer()))));
      return;
    }
    const name = plainName(file.name);
    this.#checkRoom(name, file.size);
    // A copy, since the file on disk may change or go.
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (isSource(name)) {
      workspace.setFile(name, decodeText(bytes));
      this.#code.show(name);
      return;
    }
    const { sources, files, omitted, uniforms } = workspace.sketch;
    const isExpected =
      files.has(name) ||
      omitted.includes(name) ||
      [...uniforms.values()].includes(name) ||
      [...sources.values()].some((text) => [`"${name}"`, `"./${name}"`].some((literal) => text.includes(literal)));
    workspace.setFile(name, new Blob([bytes]));
    if (slot || !isExpected) this.#use(name, slot);
  }

  /** An image goes to a texture slot if one is free. Otherwise the scene gets lines that load and draw the file. */
  #use(name: string, slot: string | undefined): void {
    const freeSlot = [...this.#controls.values()].find(([, value]) => value === "")?.[0];
    const target = slot ?? (kindOf(name) === "image" ? freeSlot : undefined);
    if (target) {
      this.#workspace.setUniforms([[target, name]]);
      this.#controls.render();
      tell("file", `${name} is now the texture "${target}".`);
      return;
    }
    const changes = changesToUse(name, this.#workspace.sketch.sources.get(ENTRY) ?? "");
    this.#code.show(changes ? ENTRY : name);
    if (changes) this.#code.editor.change(changes);
    tell("file", changes ? `${ENTRY} now draws ${name}.` : `${name} is added.`);
  }
}
