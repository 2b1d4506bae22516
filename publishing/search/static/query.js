// Reads a query in the light of what the book holds.

import { speller } from "./spelling.js";
import { hits, spell, terms } from "./words.js";

/** @typedef {import("./words.js").Term} Term */
/** @typedef {{typed: Term[], changes: Map<string, string>, loosened: boolean}} Reading */

/**
 * @param {import("./words.js").Word[]} book every word, in order
 * @returns {(query: string) => Reading}
 */
export function reader(book) {
  const respell = speller(book);
  return (query) => {
    const changes = new Map();
    const spelt = terms(query).map((term) =>
      term.flatMap((word) => {
        const meant = respell(word);
        if (meant[0] !== word) changes.set(word.text, meant.map(({ text }) => text).join(" "));
        return meant;
      }),
    );
    // If the book lacks d8+7 it may help to see d8, but the 5 of 5/17 is no help.
    const typed = spelt.flatMap((term) => {
      const parts = term.filter((word) => /[a-z]/.test(word.text)).map((word) => [word]);
      return parts.length && !hits(term, book).length ? parts : [term];
    });
    return { typed, changes, loosened: typed.map(spell).join() !== spelt.map(spell).join() };
  };
}
