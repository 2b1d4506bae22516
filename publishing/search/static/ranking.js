// Chooses the sections that answer a query, and the best passage in each.

import { hits, spell, words } from "./words.js";

/** @typedef {import("./book.js").Passage} Passage */
/** @typedef {import("./book.js").Section} Section */
/** @typedef {import("./words.js").Term} Term */
/** @typedef {{section: Section, passage: Passage, score: number, has: number}} Result */

const WEIGHTS = { heading: 1.3, prose: 1, name: 0.7, row: 0.6, code: 0.5 };
const SMALL_WORDS = new Set(
  `a an and are at be by can do does for how i in is it me my of on or that the this to was what
   when which why with you your`.split(/\s+/),
);

/** The terms to look for, once each: "what is a p-value" is about its last. @param {Term[]} typed */
export function telling(typed) {
  const kept = typed.filter((term) => !SMALL_WORDS.has(spell(term)));
  return kept.length ? [...new Map(kept.map((term) => [spell(term), term])).values()] : [typed.flat()];
}

/** @param {Term} term @param {import("./words.js").Word[]} text */
function presence(term, text) {
  return hits(term, text).reduce((most, hit) => Math.max(most, hit.likeness), 0);
}

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((a, b) => a + b, 0);
}

/**
 * The sections that hold the most terms, best first.
 * @param {Section[]} book
 * @param {Term[]} typed
 * @param {boolean} isCode whether the query is written as Python, and so is after the reference
 * @returns {Result[]}
 */
export function rank(book, typed, isCode) {
  const weights = isCode ? { ...WEIGHTS, name: WEIGHTS.heading } : WEIGHTS;
  const wanted = telling(typed);
  const phrase = typed.flat();
  // For each section, passage and term.
  const found = book.map(({ passages }) => passages.map((p) => wanted.map((term) => presence(term, p.words))));
  const holds = found.map((section) => wanted.map((_, t) => section.some((passage) => passage[t])));
  const rarity = wanted.map((_, t) => Math.log(1 + book.length / (1 + holds.filter((has) => has[t]).length)));

  /** How much of the query a text holds, from 0 to 1. @param {number[]} present */
  const share = (present) => sum(present.map((likeness, t) => likeness * rarity[t])) / sum(rarity);

  /** How nearly a title or a bold term is the query and no more, from 0 to 1. @param {string} name */
  function naming(name) {
    const text = words(name).filter((word) => !SMALL_WORDS.has(word.text));
    const held = share(wanted.map((term) => presence(term, text)));
    return held ** 2 * Math.min(1, wanted.flat().length / text.length) ** 0.5;
  }

  /** @param {Section} section @param {Passage} passage @param {number[]} present */
  function worth(section, passage, present) {
    if (!present.some(Boolean)) return 0;
    const together = phrase.length > 1 ? presence(phrase, passage.words) : 0;
    const names = passage === section.passages[0] ? [section.title] : passage.bold;
    const named = Math.max(0, ...names.map(naming));
    return weights[passage.kind] * (share(present) ** 2 + together / 2 + 2 * named);
  }

  const results = book.map((section, s) => {
    const worths = section.passages.map((passage, p) => worth(section, passage, found[s][p]));
    const best = Math.max(...worths);
    // A section that keeps to the subject, in a chapter named after it, beats a passing mention.
    const score = best && best + Math.log1p(sum(worths) - best) / 3 + naming(section.page) / 2;
    // The glossary only points to where a term is taught, so that place comes first.
    const place = section.page === "Glossary" ? score * 0.6 : score;
    return { section, passage: section.passages[worths.indexOf(best)], score: place, has: holds[s].filter(Boolean).length };
  });
  const most = Math.max(1, ...results.map((result) => result.has));
  return results.filter((result) => result.has === most).sort((a, b) => b.score - a.score);
}
