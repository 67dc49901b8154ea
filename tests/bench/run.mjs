// Drives the benchmark's page in headless Chromium and prints its results.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { run } from "../../tools/commands.mjs";
import { setUp } from "../../tools/setup.mjs";
import { COLUMNS, cellsOf, conclusionsOf, DEFAULT_SECONDS, race } from "./race.js";
import { SCENES } from "./scenes/index.js";

const USAGE = `Usage: npm run bench -- [scene...] [options]
  --driver=NAME    llvmpipe or swiftshader (default: both)
  --only=A,B       isoline, pixi, canvaskit, canvas2d, thorvg, three, or one version such as canvaskit/msaa
  --seconds=N      time measured for each renderer and scene, after warming up (default: ${DEFAULT_SECONDS});
                   0 draws only a first frame, to check the pictures
  --timeout=N      seconds more after which a renderer counts as hung (default: 60)
  --shots=DIR      saves each renderer's picture there
Scenes:
${Object.entries(SCENES)
  .map(([name, { title }]) => `  ${name.padEnd(17)}${title}`)
  .join("\n")}`;

function refuse(reason) {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

function readOptions() {
  const text = { type: "string" };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { driver: text, only: text, seconds: text, timeout: text, shots: text, help: { type: "boolean" } },
  });
  const options = {
    ...values,
    scenes: positionals.length ? positionals : Object.keys(SCENES),
    only: values.only?.split(","),
    seconds: Number(values.seconds ?? DEFAULT_SECONDS),
    timeout: Number(values.timeout ?? 60),
  };
  const entrants = Object.values(SCENES).flatMap((scene) => Object.keys(scene.versions));
  for (const name of options.scenes) if (!Object.hasOwn(SCENES, name)) throw new Error(`There is no scene "${name}".`);
  for (const name of options.only ?? [])
    if (!entrants.includes(name)) throw new Error(`There is no renderer "${name}".`);
  if (!(options.seconds >= 0 && options.timeout > 0))
    throw new Error("--seconds must be 0 or more, and --timeout above 0.");
  return options;
}

let options;
try {
  options = readOptions();
} catch (error) {
  refuse(error.message);
}
if (options.help) {
  console.log(USAGE);
  process.exit(0);
}

if (!(await setUp({ forTests: true })) || !run(["node", "tools/build.mjs"])) process.exit(1);

// These need the packages that the set-up installs.
const { DRIVERS, launchChromium } = await import("../../tools/chromium.mjs");
const { serve } = await import("../../tools/serve.mjs");
if (options.driver && !DRIVERS[options.driver]) refuse(`There is no driver "${options.driver}".`);
const { server, origin } = await serve();
let browser;

async function closeBrowser() {
  await browser?.close();
  browser = undefined;
}

/** Calls an export of page.js in a new page. A failure or a hang takes the browser with it, and spares the next call. */
async function callPage(driver, name, argument) {
  // The watchdog would end the GPU process during a peer's slowest frames.
  browser ??= await launchChromium(driver, ["--disable-gpu-watchdog"]);
  const page = await browser.newPage();
  const limit = options.timeout + 3 * options.seconds;
  const hung = sleep(1000 * limit, undefined, { ref: false });
  try {
    await page.goto(`${origin}/tests/bench/index.html`);
    const call = page.evaluate(
      async ([name, argument]) => (await import("./page.js"))[name](argument),
      [name, argument],
    );
    const result = await Promise.race([call, hung]);
    if (!result) throw new Error(`no result in ${limit} s`);
    await page.close();
    return result;
  } catch (error) {
    await closeBrowser();
    throw new Error(error.message.replace(/^page\.evaluate: (Error: )?/, ""));
  }
}

function printScene(sceneName, results) {
  const rows = [COLUMNS, ...results.map(cellsOf)];
  const widths = COLUMNS.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const isText = (column) => column === 0 || column === COLUMNS.length - 1;
  const pad = (cell, column) => cell[isText(column) ? "padEnd" : "padStart"](widths[column]);
  console.log(`\n${sceneName}: ${SCENES[sceneName].title}`);
  for (const row of rows) console.log(`  ${row.map(pad).join("  ")}`.trimEnd());
  for (const line of conclusionsOf(sceneName, results)) console.log(`  ${line}`);
}

async function savePictures(prefix, results) {
  await mkdir(options.shots, { recursive: true });
  for (const { entrant, picture } of results.filter((result) => result.picture)) {
    const file = join(options.shots, `${prefix}-${entrant.replace("/", "-")}.png`);
    await writeFile(file, picture.split(",")[1], "base64");
  }
}

try {
  for (const driver of options.driver ? [options.driver] : Object.keys(DRIVERS)) {
    const gpu = await callPage(driver, "describeGpu");
    console.log(`\n== ${driver}: ${gpu}, Chromium ${browser.version()} ==`);
    for (const sceneName of options.scenes) {
      const results = await race(sceneName, options, (job) => callPage(driver, "measureInFrame", job));
      if (!results.length) continue;
      printScene(sceneName, results);
      if (options.shots) await savePictures(`${sceneName}-${driver}`, results);
      const wrong = results.filter((result) => result.failure || result.mismatch);
      if (wrong.some(({ entrant }) => entrant.startsWith("isoline"))) process.exitCode = 1;
    }
    await closeBrowser();
  }
} finally {
  await closeBrowser();
  server.close();
}
