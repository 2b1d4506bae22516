// Say what Python is loading, what has failed or stalled, and what the reader can do about it.

/** @import {Service} from "./jupyter.js" */
/** @import {Actions} from "./notice.js" */
import { announce, bytesSoFar, forgetFinished, named, news } from "./downloads.js";
import { isStarting } from "./jupyter.js";
import { Notice } from "./notice.js";

const STALL_SECONDS = 30;
const ADVICE =
  "Check your connection, or try another network if this one blocks downloads. " +
  "Your edits and the earlier results are kept.";

/** @param {string[]} names */
function listed(names) {
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/**
 * @param {Service} notebooks Jupyter's tracker of open notebooks.
 * @param {Actions} remedies
 */
export function showProgress(notebooks, remedies) {
  const notice = new Notice("book-python");
  let timer = 0;

  function update() {
    clearTimeout(timer);
    const session = notebooks.currentWidget?.sessionContext;
    const [failed, loading] = [named(session, "failed"), named(session, "loading")];
    const starting = Boolean(session) && isStarting(session);

    if (failed.length) {
      // A Python that has started can still run the cells that do without the library.
      const Close = () => {
        forgetFinished(session);
        announce();
      };
      const actions = starting ? remedies : { ...remedies, Close };
      notice.show(`Could not download ${listed(failed)}. ${ADVICE}`, { actions, trouble: true });
    } else if (loading.length || starting) {
      const doing = loading.length ? `Downloading ${listed(loading)}.` : "Starting Python.";
      const megabytes = (bytesSoFar(session) / 1e6).toFixed(1);
      notice.show(`${doing} Cells that you run will wait.`, {
        figure: loading.length ? `${megabytes} MB so far.` : "",
      });
      const stalled = loading.length
        ? `The download of ${listed(loading)} has stalled, but may yet finish. ${ADVICE}`
        : "Python is slow to start. Give it another minute, then try again or use a newer browser.";
      const warn = () => notice.show(stalled, { actions: remedies, trouble: true });
      timer = setTimeout(warn, STALL_SECONDS * 1000);
    } else {
      forgetFinished(session);
      notice.hide();
    }
  }

  news.addEventListener("change", update);
  notebooks.currentChanged.connect(announce);
  notebooks.widgetAdded.connect((/** @type {Service} */ _, /** @type {Service} */ panel) => {
    const session = panel.sessionContext;
    session.statusChanged.connect(announce);
    session.kernelChanged.connect(announce);
    session.ready.then(announce);
  });
}
