// Loads the index that the build writes, and splits its passages into words.

import { words } from "./words.js";

/** @typedef {import("./words.js").Word} Word */
/** @typedef {{id: string, kind: "heading" | "name" | "prose" | "row" | "code", text: string, bold: string[]}} Stored */
/** @typedef {{address: string, sections: {title: string, passages: Stored[]}[]}} Page */
/** @typedef {Stored & {words: Word[]}} Passage */
/** @typedef {{address: string, page: string, title: string, passages: Passage[]}} Section */

/** @param {Page} page @returns {Section[]} */
function sectionsOf({ address, sections }) {
  return sections.map(({ title, passages }) => ({
    address,
    page: sections[0].title,
    title,
    passages: passages.map((passage) => ({ ...passage, words: words(passage.text) })),
  }));
}

/** Rejects if the index is missing or damaged. @returns {Promise<Section[]>} */
export async function loadBook() {
  const response = await fetch("search-index.json");
  return (await response.json()).flatMap(sectionsOf);
}
