// A strip below the notebook, which holds a message and the buttons that go with it.

/** @typedef {Record<string, () => unknown>} Actions What each button does, by its label. */

/**
 * @param {string} label
 * @param {() => unknown} action
 */
export function button(label, action) {
  const element = document.createElement("button");
  element.textContent = label;
  element.addEventListener("click", action);
  return element;
}

export class Notice {
  #strip = document.createElement("div");
  #words = document.createElement("span");
  #figure = document.createElement("span");
  #buttons = document.createElement("div");
  /** @type {Actions} */
  #actions = {};

  /** @param {string} id */
  constructor(id) {
    const message = document.createElement("p");
    this.#words.role = "status"; // The figure changes too often to be read aloud.
    message.append(this.#words, " ", this.#figure);
    Object.assign(this.#strip, { id, className: "book-notice", hidden: true });
    this.#strip.append(message, this.#buttons);
    document.body.append(this.#strip);
  }

  /**
   * @param {string} words
   * @param {{actions?: Actions, figure?: string, trouble?: boolean}} [options]
   */
  show(words, { actions = {}, figure = "", trouble = false } = {}) {
    this.#strip.hidden = false;
    this.#strip.classList.toggle("book-trouble", trouble);
    this.#figure.textContent = figure;
    if (this.#words.textContent !== words) this.#words.textContent = words;
    const labels = Object.keys(actions);
    this.#actions = actions;
    if (this.#buttons.textContent === labels.join("")) return; // A finger may be on one of them.
    const buttons = labels.map((label) => button(label, () => this.#actions[label]()));
    this.#buttons.replaceChildren(...buttons);
  }

  /**
   * Show a message until the reader closes it.
   * @param {string} words
   * @param {Actions} [actions]
   */
  tell(words, actions = {}) {
    this.show(words, { actions: { ...actions, Close: () => this.hide() } });
  }

  hide() {
    this.#strip.hidden = true;
    this.#words.textContent = "";
  }
}
