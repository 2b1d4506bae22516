// On a page opened from a search result, marks the passage and brings it into view.

import { mark } from "./marks.js";
import { terms } from "./words.js";

/** Resolves when pictures, formulas and fonts have stopped moving the text. */
async function settled() {
  await new Promise((done) => addEventListener("load", done));
  await Reflect.get(window, "MathJax")?.startup?.promise;
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}

/** Keep `target` in mid-screen until the page is still, or the reader takes over. @param {Element} target */
function hold(target) {
  let held = true;
  const centre = () => {
    if (held) target.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  };
  const watcher = new ResizeObserver(centre);
  const release = () => {
    held = false;
    watcher.disconnect();
  };
  watcher.observe(document.body);
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, release, { once: true });
  settled().then(centre).finally(release);
}

const query = new URLSearchParams(location.search).get("mark");
const passage = document.querySelector(`article [id="${CSS.escape(location.hash.slice(1))}"]`);
if (query !== null && passage) {
  passage.classList.add("search-passage");
  const target = mark(passage, terms(query)) ?? passage;
  // After Back or a reload, the browser returns to where the reader was.
  const [arrival] = performance.getEntriesByType("navigation");
  if (Reflect.get(arrival ?? {}, "type") === "navigate") hold(target);
}
