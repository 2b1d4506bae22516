// Splits a text or a query into words, and finds the one in the other.

/** @typedef {{text: string, stem: string, start: number, end: number}} Word */
/** @typedef {Word[]} Term Words that must stand together, as in p-value, 2d6+3 or "hit points". */
/** @typedef {{start: number, end: number, likeness: number}} Hit */

// A number keeps its point and its thousands, so that 4.2 is not 42 and 2,500 is not 500.
const WORD =
  /\d+(?:,\d{3}\b)*\.\d+|\d+(?:,\d{3}\b)+|(?<![\w.])\.\d+|[α-ωΑ-Ω]|[\p{sc=Latin}\d][\p{sc=Latin}\p{M}\d]*(?:['’][a-z]+)?|\p{L}+/gu;
const ENDING = /(?<=[a-z]{3})(?:ies|ied|y|ions?|ings?|ed|ly|en(?:ces?|ts?|tly)|es?|(?<![su])s)$|(?<=\d|^die)s$/;
const GREEK = new Map(Object.entries({
  α: "alpha", β: "beta", ε: "epsilon", θ: "theta", λ: "lambda",
  μ: "mu", π: "pi", σ: "sigma", φ: "phi", χ: "chi",
}));

/** One spelling for all the ways to write a word. @param {string} written */
function standard(written) {
  const text = written.toLowerCase().normalize("NFD").replace(/['’]s$|[\p{M},'’]/gu, "");
  return GREEK.get(text) ?? text.replace(/^\./, "0.").replace(/^1(?=d\d)/, "");
}

/** @param {string} text @returns {Word[]} */
export function words(text) {
  return [...text.matchAll(WORD)].map(({ 0: written, index: start }) => {
    const word = standard(written);
    return { text: word, stem: word.replace(ENDING, ""), start, end: start + written.length };
  });
}

/** @param {string} query @returns {Term[]} */
export function terms(query) {
  const parts = query.replace(/(?<=d\d+)\s*([+-])\s*(?=\d)/gi, "$1").match(/["“][^"”]+["”]|\S+/g) ?? [];
  return parts.map(words).filter((term) => term.length);
}

/** The text that `terms` reads as this term. @param {Term} term */
export function spell(term) {
  return term.map((word) => word.text).join("-");
}

/** From 1 for the same word, down to 0 for another. @param {Word} wanted @param {Word} word */
function alike(wanted, word) {
  if (word.text === wanted.text) return 1;
  if (word.stem === wanted.stem) return 0.8;
  // A word or a decimal may be the start of a longer one. A whole number or a die may not.
  return word.text.startsWith(wanted.text) && /^[a-z]{4}|\.\d{3}|\d[a-z]{2}$/.test(wanted.text) ? 0.4 : 0;
}

/** @param {Term} term @param {Word[]} text @returns {Hit[]} */
export function hits(term, text) {
  const found = [];
  for (let at = 0; at + term.length <= text.length; at++) {
    let likeness = 1;
    for (let i = 0; likeness && i < term.length; i++) likeness *= alike(term[i], text[at + i]);
    if (likeness) found.push({ start: text[at].start, end: text[at + term.length - 1].end, likeness });
  }
  return found;
}

/** The stretches of `text` to mark, in order and apart. @param {Term[]} wanted @param {string} text */
export function stretches(wanted, text) {
  const all = words(text);
  /** @type {Hit[]} */
  const joined = [];
  for (const hit of wanted.flatMap((term) => hits(term, all)).sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && hit.start <= last.end + 1) {
      last.end = Math.max(last.end, hit.end);
      last.likeness += hit.likeness;
    } else joined.push(hit);
  }
  return joined;
}

/** The stretch that holds most of the query. @param {Hit[]} found @returns {Hit | undefined} */
export function fullest(found) {
  return found.toSorted((a, b) => b.likeness - a.likeness)[0];
}
