// Starts the picture first, then the editors round it. With ?embed there is only the picture.
import { messageOf } from "../sketch.js";
import { omissionNote, openFragment } from "./address.js";
import { byId } from "./dom.js";
import { warn } from "./notices.js";
import { Stage, type StageEvent } from "./stage.js";
import { Workspace } from "./workspace.js";

async function startEmbedded(stage: Stage): Promise<void> {
  document.body.classList.add("embedded");
  byId<HTMLAnchorElement>("open-in-playground").href = location.pathname + location.hash;
  stage.listen((event) => {
    const problem = event.type === "problems" && event.problems.find(({ warning }) => !warning);
    if (problem) warn("problem", problem.message);
  });
  const { sketch } = await openFragment(location.hash.slice(1) || "example=");
  if (sketch.omitted.length) warn("omitted", omissionNote(sketch));
  await stage.open(sketch, "");
}

async function startPlayground(stage: Stage): Promise<void> {
  // What the stage says before the panels have loaded is kept for them.
  let early: StageEvent[] | undefined = [];
  stage.listen((event) => early?.push(event));
  const [workspace, { setUpPanels }] = await Promise.all([Workspace.start(stage), import("./panels.js")]);
  setUpPanels(workspace);
  const missed = early;
  early = undefined;
  for (const event of missed) stage.emit(event);
}

const start = new URLSearchParams(location.search).has("embed") ? startEmbedded : startPlayground;
start(new Stage()).catch((error) => {
  byId("stage").dataset.state = "failed";
  warn("open", messageOf(error));
});
