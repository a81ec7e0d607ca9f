// What all dialogs share: submitting once, cancelling, showing an error, and asking a question.

import { connection } from '../backend/connection.js';
import { isAbort } from '../backend/errors.js';
import { button, find } from '../board/dom.js';
import { sentence } from '../board/notice.js';

/** Keeps a double click's second half from pressing what the first has opened, uncovered or submitted. */
export function guardDoubleClicks() {
  const openDialogs = () =>
    [...document.querySelectorAll('dialog.sheet[open]')].map(({ id }) => id).join();
  let before = '';
  const guard = (/** @type {MouseEvent} */ event) => {
    const isFooter = event.target instanceof Element && event.target.closest('.sheet footer');
    if (event.detail <= 1) {
      before = openDialogs();
    } else if (isFooter || openDialogs() !== before) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', guard, { capture: true });
}

/**
 * A dialog with a form, and a place for an error above its buttons. Closing it in any way cancels
 * what it is still doing.
 */
export class FormDialog {
  #whileOpen = new AbortController();
  #reword;
  #onDismiss;

  /**
   * @param {string} selector
   * @param {(signal: AbortSignal) => Promise<unknown>} submit
   * @param {object} options
   * @param {(message: string) => string} [options.reword] Applied to each error.
   * @param {() => void} [options.onDismiss] Called when it is closed by Esc or the browser's Back.
   *   Those are easily pressed by mistake, so what was entered should be kept.
   */
  constructor(selector, submit, { reword = String, onDismiss } = {}) {
    this.#reword = reword;
    this.#onDismiss = onDismiss;
    this.element = find(selector, HTMLDialogElement);
    this.form = find(`${selector} form`, HTMLFormElement);
    this.error = find(`${selector} .error`);
    this.#whileOpen.abort();
    // Not on `change`: that comes as a button is pressed, and would move it from under the pointer.
    this.form.addEventListener('input', () => this.clearError());
    this.form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.attempt(submit);
    });
    find(`${selector} .close`).addEventListener('click', () => this.close());
    // Esc fires `cancel` at once. `close` comes later, and the dialog may be open again by then.
    this.element.addEventListener(
      'cancel',
      ({ target }) => target === this.element && this.#dismiss(),
    );
    this.element.addEventListener('close', () => this.element.open || this.#dismiss());
    connection.addEventListener('change', () => this.clearError());
  }

  /** It is set when the dialog closes. */
  get signal() {
    return this.#whileOpen.signal;
  }

  open() {
    this.clearError();
    if (this.signal.aborted) this.#whileOpen = new AbortController();
    if (!this.element.open) this.element.showModal();
  }

  close() {
    this.#stop();
    this.element.close();
  }

  /** A dialog covers the page's banner, so it repeats why the backend does not answer. */
  clearError() {
    this.error.textContent = connection.problem;
  }

  /** @param {unknown} error */
  fail(error) {
    if (!isAbort(error)) this.error.textContent = this.#reword(sentence(error));
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} task It is dropped if another is still going. */
  async attempt(task) {
    if (this.form.ariaBusy) return;
    const { signal } = this;
    this.form.ariaBusy = 'true';
    await task(signal).catch((error) => signal.aborted || this.fail(error));
    if (!signal.aborted) this.form.ariaBusy = null;
  }

  #stop() {
    this.#whileOpen.abort();
    this.form.ariaBusy = null;
  }

  #dismiss() {
    if (this.signal.aborted) return;
    this.#stop();
    this.#onDismiss?.();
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
