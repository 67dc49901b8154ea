// Everything on the page but the picture.
import { CodePanel } from "./code-panel.js";
import { ControlsPanel } from "./controls-panel.js";
import { byId } from "./dom.js";
import { setUpDrafts } from "./drafts-dialog.js";
import { FileIntake } from "./file-intake.js";
import { setUpGallery } from "./gallery.js";
import { setUpLayout } from "./layout.js";
import { tell } from "./notices.js";
import { setUpSharing } from "./sharing.js";
import { setUpTransport } from "./transport.js";
import type { Workspace } from "./workspace.js";

export function setUpPanels(workspace: Workspace): void {
  const { stage } = workspace;
  const code = new CodePanel(workspace);
  const controls = new ControlsPanel(workspace, (slot) => intake.pickImage(slot));
  const intake: FileIntake = new FileIntake(workspace, code, controls);
  const togglePause = setUpTransport(workspace);
  setUpLayout();
  setUpGallery(stage);
  setUpDrafts(workspace, intake);
  setUpSharing(workspace, code, controls);

  const title = byId<HTMLInputElement>("title");
  title.oninput = () => workspace.setTitle(title.value);
  workspace.listen((change) => {
    if (change === "opened") title.value = workspace.sketch.title;
  });

  const shortcuts: Record<string, () => void> = {
    Enter: () => stage.restart(true),
    ".": togglePause,
    s: () => tell("hint", "Drafts save themselves. For a file, use Export."),
  };
  addEventListener(
    "keydown",
    (event) => {
      const action = (event.ctrlKey || event.metaKey) && !event.altKey && shortcuts[event.key];
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    },
    true,
  );
}
