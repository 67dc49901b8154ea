// Frameworks assign an element's properties anew each time that they render.
import { test } from "node:test";
import { inPage } from "./harness.mjs";

test("assigning an equal source loads nothing again, and the same object with a change does", () =>
  inPage(async ({ same }) => {
    const { mount, tag } = await import("/tests/browser/element-kit.js");
    const codeOf = (red) => `void mainImage(out vec4 c, vec2 p) { c = vec4(${red}, 0, 0, 1); }`;
    const [element] = await mount(tag(codeOf(0), "paused"));
    const tabs = () => ({ image: { code: codeOf(1), channels: [{ source: "keyboard", wrap: "clamp" }] } });
    const loads = [];
    let count = 0;
    element.addEventListener("load", () => count++);
    async function assign(source) {
      element.source = source;
      await element.ready();
      loads.push(count);
    }
    await assign(tabs());
    await assign(tabs());
    element.source.image.channels[0].wrap = "repeat";
    await assign(element.source);
    same([loads, element.error], [[1, 1, 2], null], "loads");
    element.remove();
  }));
