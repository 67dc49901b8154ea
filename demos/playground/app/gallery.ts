// The examples. Their thumbnails are drawn here, one at a time in a frame of their own, and kept for the next visit.
import { START } from "../sketch.js";
import { BlobStore } from "../storage/blob-store.js";
import { fingerprint, pastMishap } from "../storage/guard.js";
import * as local from "../storage/local.js";
import { byId, make } from "./dom.js";
import { Sandbox } from "./sandbox.js";
import { type Example, loadExample, site } from "./site.js";
import type { Stage } from "./stage.js";

const SIZE: [number, number] = [640, 400];
const store = new BlobStore("thumbnails");

class Studio {
  #sandbox: Sandbox;
  #failure: string | undefined;
  #onDone: (() => void) | undefined;

  constructor() {
    this.#sandbox = new Sandbox(byId("studio"), (report) => {
      if (report.type === "problems") this.#failure = report.problems[0]?.message;
      if (report.type === "ran") this.#onDone?.();
    });
    this.#sandbox.send({ type: "visible", visible: false });
  }

  async photograph(example: Example): Promise<Blob> {
    const sketch = await loadExample(example);
    if (await pastMishap([fingerprint(sketch)])) throw new Error("It was stopped when it last ran.");
    await new Promise<void>((resolve) => {
      this.#onDone = resolve;
      this.#sandbox.send({ type: "view", view: { ...START, time: example.time ?? 2, paused: true } });
      this.#sandbox.send({ type: "run", serial: 0, sketch, afresh: true, still: SIZE });
    });
    const picture = await this.#sandbox.capture("picture");
    if (!picture || this.#failure) throw new Error(this.#failure);
    return picture;
  }

  close(): void {
    this.#sandbox.close();
  }
}

function cardFor(example: Example) {
  const image = make("img", { alt: "", width: SIZE[0], height: SIZE[1] });
  const frame = make("div", { ariaBusy: "true" });
  const words = [make("strong", {}, example.title), make("span", {}, example.about)];
  const card = make("a", { href: `#example=${example.name}`, className: "card" }, frame, ...words);
  function finish(result: Blob | Error): void {
    if (result instanceof Blob) image.src = URL.createObjectURL(result);
    frame.replaceChildren(result instanceof Blob ? image : make("small", {}, result.message));
    frame.ariaBusy = null;
  }
  return { example, card, finish, isDone: () => !frame.ariaBusy };
}

export function setUpGallery(stage: Stage): void {
  const dialog = byId<HTMLDialogElement>("gallery");
  const cards = site.examples.map(cardFor);
  let isWorking = false;
  byId("cards").append(...cards.map(({ card }) => card));

  async function fillThumbnails(): Promise<void> {
    const keyOf = ({ name }: Example): string => `thumbnail:${name}`;
    for (const { example, finish, isDone } of cards) {
      const kept = !isDone() && local.read(keyOf(example)) === example.stamp && (await store.get(example.name));
      if (kept) finish(kept);
    }
    let studio: Studio | undefined;
    for (const { example, finish, isDone } of cards) {
      if (!dialog.open || isDone()) continue;
      studio ??= new Studio();
      const result = await studio.photograph(example).catch((error: Error) => error);
      finish(result);
      if (!(result instanceof Blob)) continue;
      store.put(example.name, result).then(
        () => local.write(keyOf(example), example.stamp),
        () => {},
      );
    }
    studio?.close();
  }

  dialog.addEventListener("close", () => stage.setVisible(true));
  byId("open-gallery").onclick = async () => {
    dialog.showModal();
    stage.setVisible(false);
    if (isWorking) return;
    isWorking = true;
    await fillThumbnails();
    isWorking = false;
  };
}
