// Starts a stock Firefox, driven over WebDriver BiDi. Headless, it has no WebGL, so it gets a display of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createWriteStream, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { firefox } from "playwright-core";
import { findProgram } from "./programs.mjs";

export const findFirefox = () => process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");

const PREFERENCES = {
  // Software drivers are on its block list.
  "webgl.force-enabled": true,
  "webgl.max-warnings-per-context": -1,
  // Only localhost is resolved, so its own services call nobody.
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "dom.ipc.processPrelaunch.enabled": false,
};

async function startDisplay() {
  if (!findProgram("Xvfb")) throw new Error("Xvfb was not found, and Firefox needs it. Put it on PATH.");
  const xvfb = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.once("exit", () => xvfb.kill());
  const [number] = await Promise.race([once(xvfb.stdout, "data"), once(xvfb, "exit").then(() => [])]);
  if (!number) throw new Error("Xvfb did not start.");
  return { display: `:${Number(number)}`, stopDisplay: () => xvfb.kill() };
}

/** Starting takes seconds, so processes can share one Firefox: give them `env`. */
export async function startFirefox() {
  const executablePath = findFirefox();
  if (!executablePath) throw new Error("Firefox was not found. Put it on PATH, or name it in FIREFOX.");
  const { display, stopDisplay } = await startDisplay();
  const server = await firefox
    .launchServer({
      channel: "moz-firefox",
      executablePath,
      host: "127.0.0.1",
      headless: false,
      firefoxUserPrefs: PREFERENCES,
      env: { ...process.env, DISPLAY: display, MOZ_ENABLE_WAYLAND: "0" },
    })
    .catch((error) => {
      stopDisplay();
      throw error;
    });
  const log = join(mkdtempSync(join(tmpdir(), "isoline-firefox-")), "stderr");
  writeFileSync(log, "");
  server.process().stderr.pipe(createWriteStream(log));
  async function stop() {
    await server.kill().finally(stopDisplay);
    rmSync(dirname(log), { recursive: true });
  }
  return { env: { FIREFOX_ENDPOINT: server.wsEndpoint(), FIREFOX_LOG: log }, stop };
}

/**
 * Resolves to a Playwright browser: the shared Firefox if there is one, or else a new one. BiDi does not pass on the
 * browser's own warnings, so `onWarning` gets them: those of every page, whichever process opened it.
 */
export async function launchFirefox({ onWarning } = {}) {
  const { env, stop } = process.env.FIREFOX_ENDPOINT ? { env: process.env } : await startFirefox();
  const browser = await firefox.connect(env.FIREFOX_ENDPOINT);
  const tail = spawn("tail", ["--lines=0", "--follow", `--pid=${process.pid}`, env.FIREFOX_LOG]);
  createInterface(tail.stdout).on("line", (line) => {
    const [, warning] = /^JavaScript warning: (.*)/.exec(line) ?? [];
    if (warning) onWarning?.(warning);
  });
  const disconnect = browser.close.bind(browser);
  browser.close = async () => {
    tail.kill();
    await disconnect();
    await stop?.();
  };
  return browser;
}
