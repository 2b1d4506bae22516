// The reader's tallies, one for each size of die, kept in the browser if it allows.
// Whatever a tally replaces is kept with it, so that each change can be undone on a later visit.

const KEY = "probability-with-dice:tally";
const VERSION = 1;
const MOST_STEPS = 500;

/** @typedef {{undo: string[], redo: string[]}} Steps Other tallies, with the nearest last. */
/**
 * @typedef {object} Saved
 * @property {number} version
 * @property {number} sides The die that the next visit opens on.
 * @property {Record<string, string>} counts
 * @property {Record<string, Steps>} [steps]
 */

/** @type {Saved} */
let saved = { version: VERSION, sides: 0, counts: {} };
/** Once this is false, the tallies last only as long as the page. */
export let keeping = true;

/** Read afresh each time, since another tab may have written. */
export function load() {
  try {
    const found = keeping ? (JSON.parse(localStorage.getItem(KEY) ?? "null") ?? saved) : saved;
    const known = found.version === VERSION && Object.values(found.counts).every((text) => typeof text === "string");
    // What another version wrote is left as it is.
    if (known) saved = found;
    else keeping = false;
  } catch {
    keeping = false;
  }
  return saved;
}

/** @type {(sides: number) => Steps & {counts: string}} */
function read(sides) {
  const { counts, steps } = load();
  return { undo: [], redo: [], ...steps?.[sides], counts: counts[sides] ?? "" };
}

/** @type {(sides: number, counts: string, steps: Steps) => void} */
function write(sides, counts, steps) {
  saved = {
    version: VERSION,
    sides,
    counts: { ...saved.counts, [sides]: counts },
    steps: { ...saved.steps, [sides]: steps },
  };
  try {
    if (keeping) localStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    keeping = false;
  }
}

/** @type {(sides: number, text: string) => void} */
export function save(sides, text) {
  const { counts, undo, redo } = read(sides);
  const steps = text === counts ? { undo, redo } : { undo: [...undo, counts].slice(-MOST_STEPS), redo: [] };
  write(sides, text, steps);
}

/**
 * Take one step back or forward, and say whether there was one to take.
 * @type {(sides: number, way: keyof Steps) => boolean}
 */
export function step(sides, way) {
  const { counts, ...steps } = read(sides);
  const text = steps[way].pop();
  if (text === undefined) return false;
  steps[way === "undo" ? "redo" : "undo"].push(counts);
  write(sides, text, steps);
  return true;
}
