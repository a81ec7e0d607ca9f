// What all dialogs do alike: close, submit once, show an error, and ask a question.

import { button, find } from '../board/dom.js';
import { sentence } from '../board/notice.js';

export function wireDialogs() {
  for (const closer of document.querySelectorAll('dialog .close')) {
    closer.addEventListener('click', () => closer.closest('dialog')?.close());
  }
  // A double click's second half must not press what the first has opened, uncovered or submitted.
  const layer = () =>
    [...document.querySelectorAll('dialog.sheet[open]')].map(({ id }) => id).join();
  let before = '';
  const guard = (/** @type {MouseEvent} */ event) => {
    const once = event.target instanceof Element && event.target.closest('.sheet footer');
    if (event.detail <= 1) {
      before = layer();
    } else if (once || layer() !== before) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', guard, { capture: true });
}

/** A dialog with a form, and a place for an error above its buttons. */
export class FormDialog {
  #busy = false;
  #reword;

  /**
   * @param {string} selector
   * @param {() => Promise<unknown>} submit
   * @param {(message: string) => string} reword Applied to each error.
   */
  constructor(selector, submit, reword = String) {
    this.#reword = reword;
    this.element = find(selector, HTMLDialogElement);
    this.form = find(`${selector} form`, HTMLFormElement);
    this.error = find(`${selector} .error`);
    // Not on `change`: that comes as a button is pressed, and would move it from under the pointer.
    this.form.addEventListener('input', () => this.error.replaceChildren());
    this.form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.attempt(submit);
    });
  }

  open() {
    this.error.replaceChildren();
    if (!this.element.open) this.element.showModal();
  }

  close() {
    this.element.close();
  }

  /** @param {unknown} error */
  fail(error) {
    this.error.textContent = this.#reword(sentence(error));
  }

  /** @param {() => Promise<unknown>} task It is dropped if another is still going. */
  async attempt(task) {
    if (this.#busy) return;
    this.#busy = true;
    this.form.ariaBusy = 'true';
    await task().catch((error) => this.fail(error));
    this.#busy = false;
    this.form.ariaBusy = null;
  }
}

/**
 * @template {string} Answer
 * @param {string} question
 * @param {Record<Answer, string>} answers Their labels. The last is the usual one.
 * @returns {Promise<Answer | null>} None if the question was dismissed.
 */
export function ask(question, answers) {
  const dialog = find('#confirm', HTMLDialogElement);
  return new Promise((resolve) => {
    /** @type {[Answer | null, string][]} */
    const choices = [
      [null, 'Cancel'],
      .../** @type {[Answer, string][]} */ (Object.entries(answers)),
    ];
    const buttons = choices.map(([answer, label], index) => {
      const choose = () => {
        resolve(answer);
        dialog.close();
      };
      return button(
        { class: index === choices.length - 1 ? 'button primary' : 'button' },
        choose,
        label,
      );
    });
    find('#confirm-question').textContent = question;
    find('#confirm footer').replaceChildren(...buttons);
    // The event of an earlier closing may come after this question has opened.
    dialog.onclose = () => dialog.open || resolve(null);
    dialog.showModal();
  });
}
