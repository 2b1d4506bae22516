// Chooses the words that a result quotes.

import { fullest, stretches } from "./words.js";

/** @typedef {import("./book.js").Passage} Passage */

const LENGTH = 220;
const SENTENCE_END = /[.?!][”)]?(?= [^a-z]|$)/g;

/** A passage, with the rest of any sentence that a displayed formula cuts. @param {Passage[]} all @param {number} at */
function withNeighbours(all, at) {
  /** @param {number} i */
  const runsOn = (i) => all[i]?.kind === "prose" && all[i + 1]?.kind === "prose" && !/[.?!][”)]?$/.test(all[i].text);
  let [first, last] = [at, at];
  while (runsOn(first - 1)) first--;
  while (runsOn(last)) last++;
  return all.slice(first, last + 1).map((passage) => passage.text).join(" ");
}

/** Whole sentences around a stretch, unless they are long. @param {string} text @param {number} start @param {number} end */
function sentences(text, start, end) {
  const stops = [...text.matchAll(SENTENCE_END)].map((stop) => stop.index + stop[0].length);
  const openings = [0, ...stops].filter((stop) => stop <= start);
  // Near the end of a paragraph, there is room for what leads up to the sentence.
  const opening = openings.find((stop) => text.length - stop <= LENGTH) ?? Math.max(...openings);
  const from = start - opening > LENGTH ? text.lastIndexOf(" ", start - LENGTH / 2) + 1 : opening;
  const limit = Math.max(from + LENGTH, end + LENGTH / 3);
  const closing = [...stops, text.length].findLast((stop) => stop >= end && stop <= limit);
  const to = closing ?? Math.max(end, text.lastIndexOf(" ", limit));
  return `${from === opening ? "" : "… "}${text.slice(from, to).trim()}${closing ? "" : " …"}`;
}

/**
 * @param {import("./ranking.js").Result} result
 * @param {import("./words.js").Term[]} wanted
 * @returns {{text: string, isCode: boolean}}
 */
export function snippet({ section: { passages }, passage }, wanted) {
  // A heading is the result's title already, so quote what it introduces.
  const quoted = passage === passages[0] ? passages.find(({ kind }) => kind === "prose") : passage;
  if (!quoted) return { text: "", isCode: false };
  const text = withNeighbours(passages, passages.indexOf(quoted));
  const { start = 0, end = 0 } = (quoted === passage && fullest(stretches(wanted, text))) || {};
  if (quoted.kind !== "code") return { text: sentences(text, start, end), isCode: false };
  const [line] = text.slice(text.lastIndexOf("\n", start) + 1).split("\n");
  return { text: line.trim().replace(/\s+/g, " "), isCode: true };
}
