// The list of this browser's drafts.
import { type DraftEntry, deleteDraft, listDrafts } from "../storage/drafts.js";
import { byId, iconButton, make, pickFiles } from "./dom.js";
import type { FileIntake } from "./file-intake.js";
import type { Workspace } from "./workspace.js";

const dateFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function setUpDrafts(workspace: Workspace, intake: FileIntake): void {
  const dialog = byId<HTMLDialogElement>("drafts");

  function rowFor({ id, title, saved, trouble }: DraftEntry): HTMLElement {
    const name = title || "Untitled";
    const words = [make("strong", {}, name), make("span", {}, trouble ?? dateFormat.format(saved))];
    if (trouble) return make("li", {}, make("div", {}, ...words));
    const link = make("a", { href: `#draft=${id}`, ariaCurrent: `${id === workspace.draftId}` }, ...words);
    const remove = iconButton("trash", `Delete ${name}`, async () => {
      if (!confirm(`Delete "${name}" for good?`)) return;
      await deleteDraft(id).catch(() => {});
      if (id === workspace.draftId) location.hash = "";
      render();
    });
    return make("li", {}, link, remove);
  }

  const render = (): void => byId("draft-list").replaceChildren(...listDrafts().map(rowFor));

  byId("open-drafts").onclick = () => {
    render();
    dialog.showModal();
  };
  byId("import-sketch").onclick = () => {
    dialog.close();
    pickFiles(".json", (files) => intake.take(files));
  };
}
