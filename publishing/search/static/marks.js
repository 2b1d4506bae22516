// Marks a query's words, in a snippet or in the passage that a result leads to.

import { fullest, stretches } from "./words.js";

/** @param {Node} node @returns {Text[]} */
function textsIn(node) {
  if (node instanceof Text) return [node];
  // MathJax must find its formulas whole.
  if (node instanceof Element && node.matches(".math, .headerlink")) return [];
  return [...node.childNodes].flatMap(textsIn);
}

/**
 * @param {Element} element
 * @param {import("./words.js").Term[]} wanted
 * @returns {Element | undefined} the mark that holds most of the query
 */
export function mark(element, wanted) {
  let text = "";
  const pieces = textsIn(element).map((node) => {
    if (node.parentElement?.matches("td, th")) text += " "; // cells may have nothing between them
    const from = text.length;
    text += node.data;
    return { node, from };
  });
  const found = stretches(wanted, text);
  const best = fullest(found);
  let chosen;
  // Backwards, so that each mark leaves the offsets before it as they were.
  for (const stretch of found.toReversed()) {
    for (const { node, from } of pieces.toReversed()) {
      const start = Math.max(stretch.start - from, 0);
      const end = Math.min(stretch.end - from, node.length);
      if (start >= end || node.parentElement?.matches("tr")) continue;
      const range = new Range();
      range.setStart(node, start);
      range.setEnd(node, end);
      const marked = document.createElement("mark");
      range.surroundContents(marked);
      if (stretch === best) chosen = marked;
    }
  }
  return chosen;
}
