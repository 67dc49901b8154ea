// What every demo page has around its canvas: the navigation, and a place for messages.

export const DEMOS = [
  ["index.html", "Zoom"],
  ["shapes.html", "Shapes"],
  ["melting.html", "Melting"],
  ["blending.html", "Blending"],
  ["city.html", "City"],
  ["paths.html", "Paths"],
  ["map.html", "Map"],
  ["chart.html", "Chart"],
  ["lettering.html", "Lettering"],
  ["glyphs.html", "Glyphs"],
  ["scripts.html", "Scripts"],
  ["metaballs.html", "Metaballs"],
  ["water.html", "Water"],
  ["live.html", "Live shader"],
  ["sprite.html", "Sprites"],
  ["bunnymark.html", "Bunnymark"],
  ["meadow.html", "Meadow"],
  ["element.html", "Element"],
  ["courtyard.html", "Depth"],
  ["blocks.html", "Blocks"],
  ["effects.html", "Effects"],
  ["night.html", "Night"],
  ["c.html", "Plain C"],
];

/** Adds the header, and shows whatever goes wrong from now on. */
export function buildPage() {
  const current = location.pathname.split("/").pop() || "index.html";
  const link = ([file, name]) => `<a href="${file}"${file === current ? ' aria-current="page"' : ""}>${name}</a>`;
  document.body.insertAdjacentHTML(
    "afterbegin",
    `<header>
      <a href="index.html"><img src="shell/icon.svg" alt="" width="22" height="22">isoline</a>
      <nav>${DEMOS.map(link).join("")}</nav>
      <a href="../" class="playground">Playground</a>
    </header>
    <div role="alert"></div>`,
  );
  document.querySelector("[aria-current]")?.scrollIntoView({ inline: "center" });
  addEventListener("error", (event) => showMessage(event.message));
  addEventListener("unhandledrejection", (event) => showMessage(event.reason?.message ?? event.reason));
}

/** An empty message hides the last one. */
export function showMessage(message) {
  document.querySelector("[role=alert]").textContent = message;
}
