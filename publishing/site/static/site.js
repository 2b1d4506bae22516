// Fits wide content to the page, and mends small faults of the theme.

(() => {
  const SCROLLERS = "pre, div.math, span.math.wide, .dicebook-table, .pst-scrollable-table-container";
  const SMALLEST = 0.75;

  function fit() {
    const main = document.querySelector("main");

    // MathJax cannot break a formula. A displayed one shrinks to fit, while it stays legible.
    const displays = [...main.querySelectorAll("div.math:has(mjx-math)")];
    for (const box of displays) box.style.removeProperty("--shrink");
    const room = (box) => (box.clientWidth - 8) / box.querySelector("mjx-math").offsetWidth;
    displays.map(room).forEach((scale, i) => {
      if (scale < 1) displays[i].style.setProperty("--shrink", Math.max(scale, SMALLEST));
    });

    // An inline one that is longer than a line gets a line of its own, which scrolls.
    const formulas = [...main.querySelectorAll("span.math > mjx-container")];
    const tooWide = (formula) =>
      formula.offsetWidth > formula.closest("p, li, div").clientWidth && !formula.closest("table");
    formulas.map(tooWide).forEach((wide, i) => formulas[i].parentNode.classList.toggle("wide", wide));

    // Whatever scrolls must take the focus, or a keyboard could not scroll it.
    for (const box of main.querySelectorAll(SCROLLERS)) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }

  const BUTTONS = {
    ".primary-toggle": "Chapters",
    ".secondary-toggle": "On this page",
  };
  for (const [selector, name] of Object.entries(BUTTONS)) {
    for (const button of document.querySelectorAll(selector)) {
      button.removeAttribute("title");
      button.ariaLabel = button.dataset.bsTitle = name;
    }
  }
  // A tip belongs inside a landmark, like everything else that a screen reader may be led to.
  for (const button of document.querySelectorAll("[data-bs-toggle=tooltip]")) button.dataset.bsContainer = "main";
  // Voice control needs a button's name to agree with the words that it holds.
  document.querySelector(".search-button-field").removeAttribute("aria-label");

  // On a narrow screen each menu is a dialog, which the theme leaves open over the chosen section.
  for (const menu of document.querySelectorAll("dialog[id$='sidebar-modal']")) {
    menu.addEventListener("click", ({ target }) => target.closest("a") && menu.close());
  }

  // Paper is light, whatever the screen is.
  addEventListener("beforeprint", () => {
    const { dataset } = document.documentElement;
    const theme = dataset.theme;
    dataset.theme = "light";
    addEventListener("afterprint", () => (dataset.theme = theme), { once: true });
  });

  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    fit();
    addEventListener("resize", fit);
    addEventListener("toggle", fit, { capture: true });
  });
})();
