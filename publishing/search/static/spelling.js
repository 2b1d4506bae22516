// Finds what a reader meant by a word that the book does not have.

import { hits, words } from "./words.js";

/** @typedef {import("./words.js").Word} Word */

/** The fewest letters to add, drop, change or swap. @param {string} a @param {string} b */
function slips(a, b) {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const [above, row] = [rows[i - 1], [i]];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + Number(a[i - 1] !== b[j - 1]));
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/**
 * @param {Word[]} book every word, in order
 * @returns {(word: Word) => Word[]} gives the word itself, unless it is unknown and something is near
 */
export function speller(book) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { text } of book) counts.set(text, (counts.get(text) ?? 0) + 1);
  const commonestFirst = [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text);

  /** @param {string} text @param {number} most */
  const within = (text, most) =>
    commonestFirst.find((known) => Math.abs(known.length - text.length) <= most && slips(known, text) <= most);

  /** "hitpoints" is "hit points". @param {string} text */
  function split(text) {
    const at = book.findIndex((word, i) => text.startsWith(word.text) && word.text + book[i + 1]?.text === text);
    return at < 0 ? undefined : `${book[at].text} ${book[at + 1].text}`;
  }

  return (word) => {
    const { text } = word;
    // Nearly the same number, or die, is another one. So is nearly the same short word.
    if (!/^[a-z]{4,}$/.test(text) || hits([word], book).length) return [word];
    const meant = split(text) ?? within(text, 1) ?? (text.length > 7 ? within(text, 2) : undefined);
    return meant ? words(meant) : [word];
  };
}
