// Runs a test file's functions in one page of real Chromium. ISOLINE_DRIVER picks the WebGL2 driver.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../tools/chromium.mjs";
import { serve } from "../../tools/serve.mjs";

export const { server, origin } = await serve();
export const browser = await launchChromium(process.env.ISOLINE_DRIVER ?? "llvmpipe");
after(async () => {
  await browser.close();
  server.close();
});

/** Public test files, read in place. Pass `needsData` as a test's options: it skips without them, except in CI. */
export const dataFolder = fileURLToPath(new URL("../../../shared/data/", import.meta.url));
export const needsData = { skip: !existsSync(dataFolder) && process.env.CI !== "true" && "../shared/data is absent" };

/** Opens a page. `problems` collects its uncaught errors, console errors and WebGL warnings. */
export async function openPage(path = "/tests/browser/page.html", options = {}) {
  const page = await browser.newPage(options);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error" || /GL_INVALID|WebGL: INVALID/.test(message.text())) problems.push(message.text());
  });
  await page.goto(origin + path);
  return { page, problems };
}

let shared;

/**
 * Runs `body(kit, argument)` in the page, where `kit` holds the exports of kit.js, and resolves to its result.
 * Afterwards the Draws from `kit.setup` are destroyed. An error that the body did not take fails the test.
 */
export async function inPage(body, argument, opened) {
  shared ??= opened ? undefined : openPage();
  const { page, problems } = opened ?? (await shared);
  const source = `import("/tests/browser/kit.js").then((kit) => kit.run(${body}, ${JSON.stringify(argument)}))`;
  try {
    const result = await page.evaluate(source);
    assert.deepEqual(problems, []);
    return result;
  } finally {
    problems.length = 0;
  }
}
