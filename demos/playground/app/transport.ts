// The bar under the picture: the clock, the frame's cost, the distance field and the exports.
import { writeSketch } from "../storage/sketch-file.js";
import { byId, download } from "./dom.js";
import { warn } from "./notices.js";
import type { Workspace } from "./workspace.js";

/** The scrubber grows by this many seconds at a time. */
const SPAN = 30;

function setUpFieldChoice({ stage }: Workspace): void {
  const choice = byId<HTMLSelectElement>("field");
  choice.onchange = () => stage.send({ type: "field", shape: choice.value });
  stage.listen((event) => {
    if (event.type !== "controls" && event.type !== "closed") return;
    const shapes = event.type === "controls" ? event.shapes : [];
    const chosen = shapes.includes(choice.value) ? choice.value : "";
    choice.replaceChildren(
      new Option("Picture", ""),
      ...shapes.map((name) => new Option(`Distance field of ${name}`, name)),
    );
    choice.value = chosen;
    choice.hidden = !shapes.length;
    stage.send({ type: "field", shape: chosen });
  });
}

function setUpExports(workspace: Workspace): void {
  const { stage } = workspace;
  const stop = byId("stop-recording");
  byId("export-menu").onclick = () => byId("export-menu").hidePopover();

  byId("export-png").onclick = async () => {
    const picture = await stage.capture("picture");
    if (picture) download(picture, workspace.sketch.title, "png");
    else warn("export", "There is no picture to export.");
  };
  byId("export-sketch").onclick = async () =>
    download(new Blob([await writeSketch(workspace.snapshot())]), workspace.sketch.title, "isoline.json");

  byId("export-video").onclick = () => {
    if (!stop.hidden) return;
    stage.send({ type: "capture", what: "video" });
    stage.setView({ paused: false });
    stop.hidden = false;
    stop.focus();
  };
  stop.onclick = async () => {
    stop.hidden = true;
    const video = await stage.capture("end");
    if (video) download(video, workspace.sketch.title, video.type.includes("mp4") ? "mp4" : "webm");
    else warn("export", "No frame was recorded.");
  };
  stage.listen(({ type }) => {
    if (type !== "closed" || stop.hidden) return;
    stop.hidden = true;
    warn("export", "The recording was dropped, since its sketch was closed.");
  });
}

/** Returns the function that pauses and plays. */
export function setUpTransport(workspace: Workspace): () => void {
  const { stage } = workspace;
  const play = byId("play");
  const scrubber = byId<HTMLInputElement>("scrubber");

  function showClock(): void {
    const { time, paused } = stage.view;
    play.className = `icon ${paused ? "play" : "pause"}`;
    play.ariaLabel = play.title = paused ? "Play" : "Pause";
    byId("clock").textContent = `${time.toFixed(2)} s`;
    if (scrubber.matches(":active")) return;
    scrubber.max = `${Math.max(Math.ceil(time / SPAN) * SPAN, time ? Number(scrubber.max) : 0, SPAN)}`;
    scrubber.valueAsNumber = time;
  }

  function togglePause(): void {
    stage.setView({ paused: !stage.view.paused });
    showClock();
  }

  play.onclick = togglePause;
  byId("restart").onclick = () => stage.restart();
  byId("full-screen").hidden = !document.fullscreenEnabled;
  byId("full-screen").onclick = () => byId("stage").requestFullscreen();
  scrubber.oninput = () => {
    stage.setView({ time: scrubber.valueAsNumber, paused: true });
    showClock();
  };
  stage.listen((event) => {
    if (event.type !== "status") return;
    const { milliseconds, framesPerSecond, drawCalls } = event.status;
    showClock();
    byId("frame-rate").textContent = framesPerSecond ? `${framesPerSecond.toFixed()} fps` : "";
    byId("frame-time").textContent = `${milliseconds.toFixed(1)} ms`;
    byId("draw-calls").textContent = `${drawCalls} draw call${drawCalls === 1 ? "" : "s"}`;
  });
  setUpFieldChoice(workspace);
  setUpExports(workspace);
  return togglePause;
}
