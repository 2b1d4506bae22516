// What each notebook's Python is downloading, as loader.js reports it.

/** @import {Session} from "./jupyter.js" */
/** @import {Download} from "./loader.js" */

/** @type {Map<string, Map<string, Download>>} */
const byKernel = new Map();

/**
 * @param {Session} session
 * @returns {Map<string, Download>}
 */
const filesOf = (session) => byKernel.get(session?.session?.kernel?.id) ?? new Map();

/** Fires "change" at any news of Python. */
export const news = new EventTarget();
export const announce = () => void news.dispatchEvent(new Event("change"));

/**
 * @param {Session} session
 * @param {Download["state"]} state
 */
export function named(session, state) {
  const files = [...filesOf(session).values()].filter((file) => file.state === state);
  return [...new Set(files.map((file) => file.name))];
}

/** @param {Session} session */
export const bytesSoFar = (session) =>
  [...filesOf(session).values()].reduce((sum, file) => sum + file.bytes, 0);

/**
 * Forget the downloads that are over, so that the next are counted from nothing.
 * @param {Session} session
 */
export function forgetFinished(session) {
  const files = filesOf(session);
  for (const [url, file] of files) if (file.state !== "loading") files.delete(url);
}

/** Listen to every worker from now on. The kernel gives no other way to reach its own. */
export function listenToWorkers() {
  window.Worker = class extends Worker {
    /** @type {Map<string, Download>} */
    #files = new Map();
    #greeted = false;

    /** @param {ConstructorParameters<typeof Worker>} parameters */
    constructor(...parameters) {
      super(...parameters);
      this.addEventListener("message", ({ data }) => {
        if (!data?.download) return;
        this.#files.set(data.url, data.download);
        announce();
      });
      this.addEventListener("error", (event) => {
        if (event instanceof ErrorEvent) return; // A plain event means that its script never came.
        this.#files.set("", { name: "Python", state: "failed", bytes: 0 });
        announce();
      });
    }

    /**
     * The first message tells a worker whose kernel it is.
     * @param {unknown} message
     * @param {any} [transfer]
     */
    postMessage(message, transfer) {
      const kernel = !this.#greeted && /"kernelId":"(.+?)"/.exec(JSON.stringify(message));
      if (kernel) byKernel.set(kernel[1], this.#files);
      this.#greeted = true;
      super.postMessage(message, transfer);
    }

    terminate() {
      super.terminate();
      this.#files.clear();
      announce();
    }
  };
}
