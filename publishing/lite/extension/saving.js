// Save the reader's work as it changes. Jupyter's own autosave waits two minutes, and also saves a
// chapter that was only opened, which would then hide every later edition.

/** @import {App, Context} from "./jupyter.js" */

const DELAY = 200; // milliseconds
const FROM_PYTHON = ["kernelspec", "language_info"];

/**
 * A document, as text, less what Python fills in when it starts.
 * @param {Context} context
 * @returns {string}
 */
function workIn({ model }) {
  if (!model.cells) return model.toString();
  const { cells, metadata } = model.toJSON();
  return JSON.stringify([cells, Object.entries(metadata).filter(([name]) => !FROM_PYTHON.includes(name))]);
}

/**
 * What each open document held when it was last read or saved.
 * @type {Map<Context, string>}
 */
const saved = new Map();
let saving = Promise.resolve();

/** @param {Context} context */
export const markSaved = (context) => saved.set(context, workIn(context));

async function saveEach() {
  for (const [context, before] of saved) {
    const work = workIn(context);
    if (work !== before) await context.save();
    else context.model.dirty = false; // or the browser would ask before leaving
    if (saved.has(context)) saved.set(context, work);
  }
}

/** Save every open document that has changed, once any earlier saving is over. */
export const saveChanges = () => (saving = saving.then(saveEach, saveEach));

/** @param {App} app */
export function keepSaving({ shell }) {
  // Jupyter itself tells the reader of a save that fails.
  const save = () => void saveChanges().catch(() => {});
  let timer = 0;

  function saveSoon() {
    timer ||= setTimeout(() => {
      timer = 0;
      save();
    }, DELAY);
  }

  shell.currentChanged.connect(async () => {
    const context = shell.currentWidget?.context;
    await context?.ready;
    if (!context || context.isDisposed || saved.has(context)) return;
    markSaved(context);
    context.model.contentChanged.connect(saveSoon);
    context.disposed.connect(() => saved.delete(context));
    saveSoon();
  });
  document.addEventListener("visibilitychange", save);
}
