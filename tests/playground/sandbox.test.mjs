// What a link's JavaScript cannot do, and what happens when it hangs or resets the GPU.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linkTo, newProfile, open, picture, replaceCode, requests, settled, site } from "./harness.mjs";

const GREEN = `export default (draw) => () => {
  draw.color = "#00ff00";
  draw.fillRect(-1000, -1000, 2000, 2000);
};`;
const linkToScene = (code, title = "") => linkTo({ title, sources: { "scene.js": code } });
const frames = (page) => page.locator("#stage iframe").count();

test("a sketch reaches neither the page, nor its storage, nor the network, nor the next sketch", async (t) => {
  const profile = await newProfile(t);
  const page = await open(profile, linkToScene(GREEN));
  await replaceCode(page, `${GREEN} // a private draft`);
  const attempts = {
    page: "parent.document.title",
    address: "top.location.href",
    localStorage: "localStorage.length",
    indexedDB: 'indexedDB.open("isoline-playground:files")',
    cookie: "document.cookie",
    navigation: `top.location = "${site}from-a-sketch"`,
    popup: `open("${site}from-a-sketch").name`,
    fetch: `fetch("${site}from-a-sketch", { mode: "no-cors" })`,
    request: `{ const request = new XMLHttpRequest(); request.open("GET", "${site}from-a-sketch", false); request.send(); }`,
    "the site's files": 'fetch("index.html").then((response) => response.ok || Promise.reject())',
    "its own file": 'fetch("scene.js").then((response) => response.ok || Promise.reject())',
  };
  const code = `const reached = [];
    ${Object.entries(attempts)
      .map(([name, attempt]) => `try { await (async () => ${attempt})(); reached.push("${name}"); } catch {}`)
      .join("\n")}
    globalThis.leftBehind = true;
    throw new Error("<b>reached</b> " + reached + " from " + origin);`;
  await page.evaluate((link) => location.assign(link), linkToScene(code));
  assert.match(await page.textContent("#problems button"), /<b>reached<\/b> its own file from null$/);

  await page.evaluate(
    (link) => location.assign(link),
    linkToScene('throw new Error("left: " + globalThis.leftBehind);'),
  );
  assert.match(await page.locator("#problems button", { hasText: "left:" }).textContent(), /left: undefined/);

  const refused = page.evaluate(() => new Promise((done) => addEventListener("securitypolicyviolation", () => done())));
  await page.evaluate((link) => location.assign(link), linkToScene(`location.href = "${site}from-a-sketch";`));
  await refused;
  assert.ok(!requests.some((path) => path.includes("from-a-sketch")));
  const refusals = profile.errors.splice(0);
  assert.deepEqual(
    refusals.filter((message) => !/sandbox|Content Security Policy/.test(message)),
    [],
  );
});

test("a sketch that never returns is stopped, and waits to be asked, also after an edit and a reload", async (t) => {
  const profile = await newProfile(t);
  const link = linkToScene(`export default () => { console.log("looping"); for (;;); };`);
  const page = await profile.newPage();
  await page.addInitScript(() => {
    // The page counts its seconds by this timer, so the test can make them pass.
    if (window === top) window.setInterval = (tick) => Object.assign(window, { tick });
  });
  await Promise.all([page.waitForEvent("console"), page.goto(site + link)]);
  await page.waitForFunction(() => window.tick() ?? document.querySelector("#stage[data-state=stopped]"));
  assert.match(await page.textContent("#stopped-reason"), /stopped answering/);

  const again = await open(profile, link);
  assert.deepEqual([await settled(again), await frames(again)], ["stopped", 0]);
  await replaceCode(again, GREEN);
  await again.waitForURL(/#draft=/);
  await again.reload();
  assert.deepEqual([await settled(again), await frames(again)], ["stopped", 0]);
  await again.click("#run-anyway");
  assert.deepEqual((await picture(again)).at(), [0, 255, 0]);
  await again.reload();
  assert.equal(await settled(again), "drawing");
});

test("a sketch that took the whole page with it is not run by the next visit", async (t) => {
  const link = linkToScene(GREEN);
  const first = await open(await newProfile(t), link);
  // A hung page leaves its storage as it was while the sketch ran.
  const storageState = await first.context().storageState();
  const next = await open(await newProfile(t, { storageState }), link);
  assert.deepEqual([await settled(next), await frames(next)], ["stopped", 0]);
  assert.equal(await settled(await open(next.context(), linkToScene(`${GREEN} // another`))), "drawing");
});

test("a sketch under which the GPU was reset is stopped, and stays so after a reload", async (t) => {
  const page = await open(await newProfile(t), linkToScene(GREEN));
  const canvas = page.frameLocator("#stage iframe").locator("canvas");
  await canvas.evaluate((canvas) => {
    setTimeout(() => canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext(), 100);
  });
  await page.waitForSelector("#stage[data-state=stopped]");
  await page.reload();
  assert.deepEqual([await settled(page), await frames(page)], ["stopped", 0]);
  assert.match(await page.textContent("#stopped-reason"), /GPU was reset/);
  await page.click("#run-anyway");
  assert.deepEqual((await picture(page)).at(), [0, 255, 0]);
});

test("with localStorage full, a reload still knows a sketch that took the page with it", async (t) => {
  const profile = await newProfile(t);
  await profile.addInitScript(() => {
    if (window !== top) return;
    for (let size = 2 ** 23; size >= 1; ) {
      try {
        localStorage.setItem("ballast", (localStorage.getItem("ballast") ?? "") + "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
    // A hung page is told of nothing as it goes.
    for (const type of ["pagehide", "visibilitychange"])
      addEventListener(type, (event) => event.stopImmediatePropagation(), true);
  });
  const page = await open(profile, linkToScene(GREEN));
  assert.equal(await page.evaluate(() => localStorage.length), 1);
  for (let reloads = 0; reloads < 2; reloads++) {
    await page.reload();
    assert.deepEqual([await settled(page), await frames(page)], ["stopped", 0]);
  }
  await page.click("#run-anyway");
  assert.deepEqual((await picture(page)).at(), [0, 255, 0]);
});

test("a circle of imports is named, even when it is entered from both sides at once", async (t) => {
  const sources = {
    "scene.js": 'await Promise.all([import("./a.js"), import("./b.js")]);',
    "a.js": 'import "./b.js";',
    "b.js": 'import "./a.js";',
  };
  const page = await open(await newProfile(t), linkTo({ title: "", sources }));
  assert.match(await page.textContent("#problems button"), /imports may not form a circle/);
});

test("a fetched name may hold a percent sign", async (t) => {
  const code = 'throw new Error("status " + (await fetch("100%.png")).status);';
  const page = await open(await newProfile(t), linkToScene(code));
  assert.match(await page.textContent("#problems button"), /status 404/);
});
