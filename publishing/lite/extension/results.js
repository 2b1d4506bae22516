// Jupyter empties a cell as soon as it is queued, and saves it so. Here a cell keeps its results
// for as long as Python is waiting for a download, and for good if the download fails.

/** @import {Cell, Session} from "./jupyter.js" */
import { named, news } from "./downloads.js";
import { isStarting } from "./jupyter.js";

/** @typedef {{cell: Cell, sessionContext?: Session}} Run */
/** @typedef {{session: Session, outputs: unknown[], count: number | null, shown: boolean}} Earlier */

/**
 * The cells that have been sent to Python and have no reply yet.
 * @type {Map<Cell, Earlier>}
 */
const queued = new Map();

/** @param {Session} session */
const hasFailed = (session) => named(session, "failed").length > 0;

/** Show the earlier results while a download holds the cells up, and clear them when it ends. */
function followDownloads() {
  for (const [cell, earlier] of queued) {
    if (cell.isDisposed) continue;
    const loading = named(earlier.session, "loading").length > 0;
    if (loading && cell.model.outputs.length === 0) {
      cell.model.outputs.fromJSON(earlier.outputs);
      earlier.shown = true;
    } else if (!loading && earlier.shown) {
      cell.model.outputs.clear();
      earlier.shown = false;
    }
  }
}

/**
 * An error, or the end of Python, stops every cell in the queue. Most of them get no reply.
 * @param {Session} session
 * @param {boolean} keepResults
 */
function emptyQueue(session, keepResults) {
  for (const [cell, earlier] of queued) {
    if (earlier.session !== session) continue;
    queued.delete(cell);
    if (!keepResults || cell.isDisposed) continue;
    cell.model.outputs.fromJSON(earlier.outputs);
    Object.assign(cell.model, { executionCount: earlier.count, executionState: "idle" });
  }
}

/**
 * Wait until Python has started, and say whether it did.
 * @param {Cell} cell
 * @param {Session} session
 */
async function started(cell, session) {
  cell.model.executionState = "running";
  while (isStarting(session) && !hasFailed(session)) {
    await new Promise((resolve) => news.addEventListener("change", resolve, { once: true }));
  }
  if (cell.isDisposed) return false;
  cell.model.executionState = "idle";
  return !isStarting(session);
}

/**
 * Wrap Jupyter's way of running a cell.
 * @param {(run: Run) => Promise<boolean>} runCell
 * @returns {(run: Run) => Promise<boolean>}
 */
export function keepingResults(runCell) {
  news.addEventListener("change", followDownloads);
  return async (run) => {
    const { cell, sessionContext: session } = run;
    if (cell.model.type !== "code" || !session) return runCell(run);
    if (isStarting(session) && !(await started(cell, session))) return false;

    const { outputs, executionCount: count } = cell.model;
    const earlier = { outputs: outputs.toJSON(), count, ...queued.get(cell), session, shown: false };
    queued.set(cell, earlier);
    const isLatest = () => queued.get(cell) === earlier;
    try {
      const running = runCell(run);
      followDownloads();
      const ran = await running;
      if (isLatest() && !ran && !cell.isDisposed && !session.pendingInput) emptyQueue(session, true);
      return ran;
    } catch (error) {
      const lacksLibrary = /ModuleNotFoundError|ImportError/.test(String(error));
      emptyQueue(session, lacksLibrary && hasFailed(session));
      throw error;
    } finally {
      if (isLatest()) queued.delete(cell);
    }
  };
}
