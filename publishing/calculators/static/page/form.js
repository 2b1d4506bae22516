// Runs one form: reads its fields at every change, and shows the answer or what is wrong.

import { Refusal } from "../reading/fields.js";
import { address, inputs, MOST_TEXT, rewrite, valueOf } from "./address.js";
import { draw } from "./chart.js";
import { element, field, mark, part } from "./dom.js";

/** @import { Answer, Read, Words } from "../forms/answer.js" */

/** @type {(words: Words) => HTMLElement} */
function paragraph(words) {
  const parts = words.map((word) =>
    typeof word === "string" ? word : Object.assign(element("data", word.text), { value: word.value }),
  );
  return element("p", ...parts);
}

/** @type {(tag: string) => (cells: string[]) => HTMLElement} */
const row = (tag) => (cells) => element("tr", ...cells.map((cell) => element(tag, cell)));

/** @type {(form: HTMLFormElement, solve: (read: Read) => Answer) => Answer} */
function answer(form, solve) {
  for (const input of inputs(form)) mark(input);
  let input = inputs(form)[0];
  try {
    return solve((name, reader) => {
      input = field(form, name);
      if (input.value.length > MOST_TEXT) throw new Refusal(`Give up to ${MOST_TEXT} characters.`);
      return reader(valueOf(input));
    });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    mark(input, refusal);
    return { words: [[`No answer yet. See the message under “${input.labels?.[0].textContent}”.`]] };
  }
}

/** @type {(form: HTMLFormElement, solve: (read: Read) => Answer) => void} */
export function run(form, solve) {
  /** @type {Answer} */
  let shown = { words: [] };
  let width = 0;
  const charts = part(form, ".charts");
  const drawCharts = () =>
    charts.replaceChildren(...(shown.charts ?? []).map((chart) => draw(chart, width || 300)));

  function update() {
    for (const group of form.querySelectorAll("[data-if]")) {
      group.toggleAttribute("hidden", !field(form, `${group.getAttribute("data-if")}`).checked);
    }
    shown = answer(form, solve);
    const [headings = [], ...rows] = shown.table ?? [];
    part(form, ".words").replaceChildren(...shown.words.map(paragraph));
    part(form, "thead").replaceChildren(row("th")(headings));
    part(form, "tbody").replaceChildren(...rows.map(row("td")));
    part(form, "code").replaceChildren(...(shown.python ?? []).map((line) => element("span", line)));
    part(form, ".chances").hidden = !shown.table;
    part(form, ".python").hidden = !shown.python;
    part(form, ".copied").replaceChildren();
    drawCharts();
  }

  /** @type {(text: string) => Promise<void>} */
  async function copy(text) {
    // The clipboard is closed to a page that is not served securely.
    const done = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    part(form, ".copied").textContent = done ? "Copied." : `Copy this by hand: ${text}`;
  }

  form.addEventListener("input", update);
  form.addEventListener("input", () => rewrite(history.state, address(form, location.search)));
  form.addEventListener("submit", (event) => event.preventDefault());
  part(form, ".copy-link").addEventListener("click", () => copy(address(form, "")));
  part(form, ".copy-python").addEventListener("click", () => copy((shown.python ?? []).join("\n")));
  new ResizeObserver(() => {
    if (width === charts.clientWidth) return;
    width = charts.clientWidth;
    requestAnimationFrame(drawCharts);
  }).observe(charts);
  width = charts.clientWidth;
  update();
}
