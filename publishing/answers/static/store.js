// Keeps the reader's work in the browser. Each exercise has a key of its own, which is read afresh
// before every change, so that two tabs do not undo each other.
/* exported answerStore */

/**
 * @typedef {object} AnswerWork
 * @property {string} text What is in the box.
 * @property {"" | "right" | "wrong"} verdict Empty until that text has been checked.
 * @property {string[]} open The names of the hints and solutions that are unfolded.
 */

const answerStore = (() => {
  const PREFIX = "probability-with-dice:exercise:";
  const VERSION = 1;
  /** @type {AnswerWork} */
  const BLANK = { text: "", verdict: "", open: [] };

  /**
   * Work that could not be stored. It lasts as long as the page.
   * @type {Map<string, AnswerWork>}
   */
  const unsaved = new Map();
  /** @type {(() => void)[]} */
  const watchers = [];
  const announce = () => watchers.forEach((watcher) => watcher());

  /**
   * Storage that is blocked or full throws, even when it is only named. That gives undefined here.
   * @template T
   * @param {() => T} action
   */
  function attempt(action) {
    try {
      return action();
    } catch {
      return undefined;
    }
  }

  /**
   * Null if what is stored is damaged or of another version. Only `clear` ever replaces that.
   * @type {(number: string) => AnswerWork | null}
   */
  function stored(number) {
    const json = attempt(() => localStorage.getItem(PREFIX + number));
    if (typeof json !== "string") return BLANK;
    const { version, text, verdict, open } = attempt(() => JSON.parse(json)) ?? {};
    const sound = typeof text === "string" && ["", "right", "wrong"].includes(verdict) && Array.isArray(open);
    return version === VERSION && sound ? { text, verdict, open } : null;
  }

  /** @type {(number: string, work: AnswerWork) => boolean} */
  function write(number, work) {
    if (!work.text && !work.verdict && !work.open.length) localStorage.removeItem(PREFIX + number);
    else localStorage.setItem(PREFIX + number, JSON.stringify({ version: VERSION, ...work }));
    return true;
  }

  /** @type {(number: string) => AnswerWork} */
  const get = (number) => unsaved.get(number) ?? stored(number) ?? BLANK;

  /** @type {(number: string, change: Partial<AnswerWork>) => void} */
  function update(number, change) {
    const old = get(number);
    const work = { ...old, ...change };
    if (JSON.stringify(work) === JSON.stringify(old) && !unsaved.has(number)) return;
    if (stored(number) && attempt(() => write(number, work))) unsaved.delete(number);
    else unsaved.set(number, work);
    announce();
  }

  /** @returns {string[]} The number of every exercise with any work, in any chapter. */
  function numbers() {
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
    return [...unsaved.keys(), ...keys.map((key) => key.slice(PREFIX.length))];
  }

  /** @type {(chosen: string[]) => void} */
  function clear(chosen) {
    for (const number of chosen) {
      unsaved.delete(number);
      attempt(() => localStorage.removeItem(PREFIX + number));
    }
    announce();
  }

  /** @type {(number: string) => "unreadable" | "unsaved" | undefined} */
  function trouble(number) {
    if (!stored(number)) return "unreadable";
    return unsaved.has(number) ? "unsaved" : undefined;
  }

  /**
   * Call `watcher` now, and whenever the work may have changed, here or in another tab.
   * @type {(watcher: () => void) => void}
   */
  function watch(watcher) {
    watchers.push(watcher);
    watcher();
  }

  addEventListener("storage", ({ key }) => (key ?? PREFIX).startsWith(PREFIX) && announce());
  // A page that Back brings out of the browser's memory has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && announce());

  return { get, update, numbers, clear, trouble, watch };
})();
