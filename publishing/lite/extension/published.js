// Put the published chapter back in place of the reader's copy, and keep that copy if it differs.

/** @import {App, Panel} from "./jupyter.js" */
import { markSaved, saveChanges } from "./saving.js";

/** @typedef {{cells: {source: string | string[], outputs?: unknown[]}[]}} Notebook */

/** @param {Notebook} notebook */
const writing = (notebook) => JSON.stringify(notebook.cells.map((c) => [c.source].flat().join("")));

/** @param {Notebook} notebook */
export const hasResults = (notebook) => notebook.cells.some((cell) => cell.outputs?.length);

/**
 * @param {App} app
 * @param {string} path
 */
async function unusedName(app, path) {
  for (let number = 1; ; number += 1) {
    const name = path.replace(/\.ipynb$/, `-mine-${number}.ipynb`);
    if (!(await app.serviceManager.contents.get(name).catch(() => null))) return name;
  }
}

/**
 * Returns the name under which the reader's copy is kept, if it had edits.
 * @param {App} app
 * @param {Panel} panel
 * @param {URL} address Where the published notebook is.
 */
export async function restore(app, { context }, address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  const published = await response.json();
  await saveChanges(); // so that none is left to write the copy back
  const content = context.model.toJSON();
  const { contents } = app.serviceManager;
  const kept = writing(content) === writing(published) ? null : await unusedName(app, context.path);
  if (kept) await contents.save(kept, { type: "notebook", format: "json", content });
  // With nothing saved under its name, the site's copy shows through, now and after each update.
  await contents.delete(context.path);
  await context.revert();
  markSaved(context);
  return kept;
}
