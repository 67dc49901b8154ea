// The benchmark's page, where a person presses Run.
import { describeGpu, measureInFrame } from "./frame.js";
import { COLUMNS, cellsOf, conclusionsOf, DEFAULTS, race } from "./race.js";
import { SCENES } from "./scenes/index.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function rowOf(result) {
  const cells = cellsOf(result).map((text) => element("td", {}, text));
  if (result.picture) {
    const download = `${result.entrant}.png`;
    const thumbnail = element("img", { src: result.picture.png, alt: `The picture by ${result.entrant}` });
    cells.at(-1).prepend(element("a", { href: result.picture.png, download }, thumbnail));
  }
  const className = result.failure || result.mismatch ? "wrong" : result.entrant.split("/")[0];
  return element("tr", { className }, ...cells);
}

function sectionOf(sceneName, results) {
  const head = element("tr", {}, ...COLUMNS.map((text) => element("th", {}, text)));
  return element(
    "section",
    {},
    element("h2", {}, SCENES[sceneName].title),
    element("table", {}, head, ...results.map(rowOf)),
    ...conclusionsOf(SCENES[sceneName], results).map((line) => element("p", {}, line)),
  );
}

const form = document.querySelector("form");
const [button, status, main] = ["button", "output", "main"].map((tag) => document.querySelector(tag));

for (const [name, { title, mayHang }] of Object.entries(SCENES)) {
  const box = element("input", { type: "checkbox", name: "scene", value: name, checked: !mayHang });
  form.querySelector("fieldset").append(element("label", {}, box, title, mayHang ? " (a peer may hang this tab)" : ""));
}
status.value = describeGpu() + (crossOriginIsolated ? "" : ". The clock is coarse: serve this page with npm start.");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  main.replaceChildren();
  for (const sceneName of new FormData(form).getAll("scene")) {
    const results = await race(SCENES[sceneName], DEFAULTS, (job) => {
      status.value = `Running ${sceneName} with ${job.entrant}. Keep this tab in front.`;
      return measureInFrame({ ...job, sceneName, withPng: true });
    });
    main.append(sectionOf(sceneName, results));
  }
  status.value = `Done, on ${describeGpu()}`;
  button.disabled = false;
});
