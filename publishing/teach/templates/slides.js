// Fit every slide to the screen, then start reveal.js. Type shrinks only while it can be read from
// the back of a room, and what is left over goes on to another slide.
const SIZES = [36, 34, 32, 30, 28, 26, 24];
const BREAKS = "p, li, tbody tr, .line, figure, details, .dicebook-slider";
const UNBROKEN = "details, .dicebook-slider, li, tr";

function parts(slide) {
  return [slide.querySelector(".room"), slide.querySelector(".matter")];
}

function fits(slide, size) {
  const [room, matter] = parts(slide);
  matter.style.fontSize = `${size}px`;
  return matter.scrollHeight <= room.clientHeight && matter.scrollWidth <= room.clientWidth;
}

// The first piece that hangs below the slide, or else the piece after one that is too tall itself.
function firstLeftOver(slide) {
  const [room, matter] = parts(slide);
  const floor = matter.getBoundingClientRect().top + room.clientHeight - 24;
  const pieces = [...matter.querySelectorAll(BREAKS)].filter(
    (piece) => !piece.parentElement.closest(UNBROKEN),
  );
  if (matter.scrollHeight <= room.clientHeight) return undefined;
  const index = pieces.findIndex((piece, i) => i && piece.getBoundingClientRect().bottom > floor);
  if (index < 0) return undefined;
  // A short output is moved whole, since half a table is little use.
  const output = pieces[index].closest(".output_area");
  if (output && !output.contains(pieces[0]) && output.offsetHeight < room.clientHeight) return output;
  // A line or two of code would be lost on a slide of their own.
  const lines = [...(pieces[index].closest("pre")?.children ?? [])];
  const third = pieces.indexOf(lines.at(-3));
  return pieces[third > 0 ? Math.min(index, third) : index];
}

function continueFrom(slide, piece) {
  const [, matter] = parts(slide);
  const table = piece.closest("table");
  const list = piece.closest("ol");
  let start = piece;
  // Take along any wrapper that would be left empty, and the head of a table that would be.
  while (start.parentElement !== matter && !start.previousElementSibling) start = start.parentElement;
  if (start.matches("tbody")) start = table;

  const rest = new Range();
  rest.selectNodeContents(matter);
  rest.setStartBefore(start);
  const leftOver = rest.extractContents();
  if (table?.isConnected && table.tHead) {
    leftOver.querySelector("table").prepend(table.tHead.cloneNode(true));
  }
  if (list?.isConnected) leftOver.querySelector("ol").start = list.start + list.children.length;

  const next = slide.cloneNode(true);
  parts(next)[1].replaceChildren(leftOver);
  const heading = next.querySelector("header > *");
  const again = document.createElement("h2");
  again.innerHTML = heading.innerHTML + (heading.querySelector("small") ? "" : " <small>continued</small>");
  heading.replaceWith(again);
  slide.after(next);
}

function fit(slide) {
  if (SIZES.some((size) => fits(slide, size))) return;
  const piece = firstLeftOver(slide);
  if (piece) continueFrom(slide, piece);
  if (SIZES.some((size) => fits(slide, size))) return;
  // One piece may still be too big, such as a very wide formula, and can only be scaled.
  const [room, matter] = parts(slide);
  const scale = Math.min(room.clientHeight / matter.scrollHeight, room.clientWidth / matter.scrollWidth);
  const spare = (room.clientHeight - scale * matter.scrollHeight) / 2;
  Object.assign(matter.style, { margin: `${spare}px 0 auto`, transform: `scale(${scale})` });
}

async function start() {
  await Promise.allSettled([...document.images].map((image) => image.decode()));
  for (const pre of document.querySelectorAll(".matter pre")) {
    const lines = pre.innerHTML.trimEnd().split("\n");
    pre.innerHTML = lines.map((line) => `<span class="line">${line}</span>`).join("");
    pre.style.setProperty("--columns", Math.max(1, ...[...pre.children].map((line) => line.textContent.length)));
  }
  // A browser would happily start a line with the comma that follows a formula.
  for (const maths of document.querySelectorAll("mjx-container:not([display])")) {
    const text = maths.nextSibling;
    if (!/^[.,;:?!)]/.test(text?.data ?? "")) continue;
    const together = Object.assign(document.createElement("span"), { style: "white-space: nowrap" });
    text.splitText(1).before(together);
    together.append(maths, text);
  }
  // Hints are measured open, so that there is room to open them.
  const unfold = (open) => document.querySelectorAll("details").forEach((hint) => (hint.open = open));
  unfold(true);
  for (let slide = document.querySelector("section"); slide; slide = slide.nextElementSibling) fit(slide);
  unfold(false);
  document.querySelectorAll("footer .number").forEach((number, index, all) => {
    number.textContent = `${index + 1} / ${all.length}`;
  });

  for (const slider of document.querySelectorAll(".dicebook-slider input")) {
    slider.dataset.preventSwipe = "";
    // reveal.js ignores keys while an input has the focus, which would strand a presenter's clicker.
    slider.addEventListener("pointerup", () => setTimeout(() => slider.blur()));
    slider.addEventListener("keydown", ({ key }) => {
      if ([" ", "PageDown", "PageUp", "Escape"].includes(key)) slider.blur();
    });
  }

  document.querySelector(".deck").classList.add("reveal");
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0.02,
    center: false,
    hash: true,
    controlsLayout: "edges",
    controlsTutorial: false,
    transition: "none",
    scrollActivationWidth: null,
    pdfMaxPagesPerSlide: 1,
  });
}

window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(start) },
};
