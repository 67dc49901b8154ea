// The open sketch. Every change is saved at once, and run a moment later.
import { kindOf, messageOf, type Sketch, type Value } from "../sketch.js";
import { Draft } from "../storage/drafts.js";
import { type Opened, omissionNote, openExample, openFragment } from "./address.js";
import { byId } from "./dom.js";
import { dismiss, tell, warn } from "./notices.js";
import type { Stage } from "./stage.js";

/** How long typing must pause. A script takes longer to start than GLSL to swap. */
const QUIET_MILLISECONDS = { glsl: 150, script: 450 };

/** "opened": another sketch. "files": one was added, replaced or removed. */
export type Change = "opened" | "files";

export class Workspace {
  readonly stage: Stage;
  sketch: Sketch;
  #draft: Draft;
  #listeners: ((change: Change) => void)[] = [];
  #saves = 0;
  #unsaved = false;
  #navigations = 0;
  /** The address of the open sketch. */
  #address = location.href;

  private constructor(stage: Stage, opened: Opened) {
    this.stage = stage;
    this.sketch = opened.sketch;
    this.#draft = opened.draft;
    addEventListener("hashchange", () => this.#follow());
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  /** Opens what the address names. If that fails, it says why and opens an example, and leaves the address alone. */
  static async start(stage: Stage): Promise<Workspace> {
    const opened = await openFragment(location.hash.slice(1)).catch((error) => {
      warn("open", messageOf(error));
      return openExample();
    });
    const workspace = new Workspace(stage, opened);
    workspace.#show();
    return workspace;
  }

  get draftId(): string {
    return this.#draft.id;
  }

  /** The listener is also called now. */
  listen(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
    listener("opened");
  }

  async #follow(): Promise<void> {
    const navigation = ++this.#navigations;
    try {
      const opened = await openFragment(location.hash.slice(1));
      if (navigation === this.#navigations && !this.open(opened)) history.replaceState(null, "", this.#address);
    } catch (error) {
      if (navigation === this.#navigations) warn("open", messageOf(error));
    }
  }

  /** Tells whether it did: the reader may prefer to stay with work that could not be saved. */
  open({ sketch, draft }: Opened): boolean {
    if (this.#unsaved && !confirm(`"${this.sketch.title}" is not saved. Leave it anyway?`)) return false;
    for (const topic of ["open", "save"]) dismiss(topic);
    this.#unsaved = false;
    this.#saves++;
    this.sketch = sketch;
    this.#draft = draft;
    this.#show();
    return true;
  }

  /** Opens a sketch from a file, as a new draft. */
  adopt(sketch: Sketch): void {
    if (!this.open({ sketch, draft: new Draft() })) return;
    history.pushState(null, "");
    this.#save();
  }

  #show(): void {
    this.#showAddress();
    byId("saved").textContent = this.draftId ? "Saved" : "";
    this.stage.open(this.sketch, this.draftId);
    this.#announce("opened");
  }

  #announce(change: Change): void {
    if (this.sketch.omitted.length) warn("omitted", omissionNote(this.sketch));
    else dismiss("omitted");
    for (const listener of this.#listeners) listener(change);
  }

  #showAddress(): void {
    const fragment = `#draft=${this.draftId}`;
    if (this.draftId && location.hash !== fragment) history.replaceState(null, "", fragment);
    this.#address = location.href;
    document.title = `${this.sketch.title || "Untitled"} · isoline playground`;
  }

  async #save(): Promise<void> {
    const save = ++this.#saves;
    const before = this.draftId;
    const saving = this.#draft.save(this.snapshot());
    this.#unsaved = true;
    if (before && this.draftId !== before) tell("fork", "That draft has changed elsewhere. Your edits go to a copy.");
    this.#showAddress();
    this.stage.track(this.sketch, this.draftId);
    const failure = await saving.catch((error) => messageOf(error) || "the browser refused");
    if (save !== this.#saves) return;
    this.#unsaved = !!failure;
    byId("saved").textContent = failure ? "Not saved" : "Saved";
    if (failure) warn("save", `The draft is not saved: ${failure}. Export the sketch file, or delete other drafts.`);
    else dismiss("save");
  }

  /** The sketch as it is seen now. */
  snapshot(): Sketch {
    return { ...this.sketch, view: this.stage.view };
  }

  setTitle(title: string): void {
    this.sketch.title = title;
    this.#save();
  }

  setSource(name: string, text: string): void {
    this.sketch.sources.set(name, text);
    this.#save();
    this.stage.runAfter(QUIET_MILLISECONDS[kindOf(name) === "glsl" ? "glsl" : "script"]);
  }

  /** No value means the one that the code gives. */
  setUniforms(values: [name: string, value: Value | undefined][]): void {
    const { uniforms } = this.sketch;
    for (const [name, value] of values) {
      if (value === undefined) uniforms.delete(name);
      else uniforms.set(name, value);
    }
    this.#save();
    this.stage.send({ type: "uniforms", uniforms });
  }

  /** Adds or replaces a source or another file; with no content, removes it. */
  setFile(name: string, content?: string | Blob): void {
    const { sketch } = this;
    if (typeof content === "string") sketch.sources.set(name, content);
    else if (content) sketch.files.set(name, content);
    else for (const files of [sketch.sources, sketch.files]) files.delete(name);
    sketch.omitted = sketch.omitted.filter((other) => other !== name);
    this.#save();
    this.#announce("files");
    this.stage.run(true);
  }
}
