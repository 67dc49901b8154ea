// Runs the benchmark's code in headless Chromium, and survives a renderer that hangs.
import { setTimeout as sleep } from "node:timers/promises";
import { launchChromium } from "../../tools/chromium.mjs";

// A browser is idle once it has used no more processor time than this for so long, both in seconds.
const IDLE = { time: 0.01, span: 0.2, mostTries: 50 };

async function untilIdle(browser) {
  const session = await browser.newBrowserCDPSession();
  for (let tries = 0, before = -Infinity; tries < IDLE.mostTries; tries++) {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    const used = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    if (used - before <= IDLE.time) return;
    before = used;
    await sleep(1000 * IDLE.span);
  }
}

export class Runner {
  #browser;
  #window;

  constructor(origin, driver) {
    this.origin = origin;
    this.driver = driver;
  }

  get version() {
    return this.#browser.version();
  }

  async #launch() {
    // The watchdog would end the GPU process during a peer's slowest frames.
    this.#browser = await launchChromium(this.driver, ["--disable-gpu-watchdog"]);
    this.#window = await this.#browser.newContext();
  }

  /**
   * Calls an export of a module of this folder in a new tab. It has hung if it is silent on the console for
   * `patience` seconds. A failure or a hang takes the browser with it, and spares the next call.
   */
  async call(module, name, argument, patience) {
    const isNew = !this.#browser;
    if (isNew) await this.#launch();
    const page = await this.#window.newPage();
    let timer;
    try {
      await page.goto(`${this.origin}/tests/bench/blank.html`);
      if (isNew) await untilIdle(this.#browser);
      const hung = new Promise((_, reject) => {
        timer = setTimeout(reject, 1000 * patience, new Error(`no frame in ${patience} s`));
      });
      page.on("console", () => timer.refresh());
      const call = async ([module, name, argument]) => (await import(module))[name](argument);
      const result = await Promise.race([page.evaluate(call, [module, name, argument]), hung]);
      // The first tab keeps the window open. Another window would cost five times what a tab does.
      if (!isNew) await page.close();
      return result;
    } catch (error) {
      await this.close();
      throw new Error(error.message.replace(/^page\.evaluate: (Error: )?/, ""));
    } finally {
      clearTimeout(timer);
    }
  }

  /** The next call starts a new browser, with a new profile. */
  async close() {
    await this.#browser?.close();
    this.#browser = undefined;
  }
}
