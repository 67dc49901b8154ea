// Runs the benchmark's code in headless Chromium, and survives a renderer that hangs.
import { launchChromium } from "../../tools/chromium.mjs";

export class Runner {
  #browser;

  constructor(origin, driver) {
    this.origin = origin;
    this.driver = driver;
  }

  get version() {
    return this.#browser.version();
  }

  /**
   * Calls an export of a module of this folder in a new page. It has hung if it is silent on the console for
   * `patience` seconds. A failure or a hang takes the browser with it, and spares the next call.
   */
  async call(module, name, argument, patience) {
    // The watchdog would end the GPU process during a peer's slowest frames.
    this.#browser ??= await launchChromium(this.driver, ["--disable-gpu-watchdog"]);
    const page = await this.#browser.newPage();
    let timer;
    try {
      await page.goto(`${this.origin}/tests/bench/blank.html`);
      const hung = new Promise((_, reject) => {
        timer = setTimeout(reject, 1000 * patience, new Error(`no frame in ${patience} s`));
      });
      page.on("console", () => timer.refresh());
      const call = async ([module, name, argument]) => (await import(module))[name](argument);
      const result = await Promise.race([page.evaluate(call, [module, name, argument]), hung]);
      await page.close();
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
