// The dialog that opens a FEN, PGN or score sheet, pasted or from a file.

/** @import { Catalogue, GameRecord, Imported } from './protocol.js' */
/** @import { Table } from './table.js' */
import * as api from './api.js';
import { button, find, html } from './dom.js';
import * as library from './library.js';
import { reason } from './notice.js';
import { summary } from './shelf.js';
import { flatten, grow } from './tree.js';

export class Opener {
  #table;
  #dialog = find('#opener', HTMLDialogElement);
  #text = find('#opener-text', HTMLTextAreaElement);
  #variant = find('#opener-variant', HTMLInputElement);
  #found = find('#opener-found');
  #error = find('#opener .error');
  #fail = (/** @type {unknown} */ error) => void (this.#error.textContent = reason(error));

  /**
   * @param {Table} table
   * @param {Catalogue} catalogue
   */
  constructor(table, catalogue) {
    this.#table = table;
    const names = catalogue.games.flatMap(({ ruleSets }) => ruleSets);
    find('#variant-names').replaceChildren(
      ...names.map(({ name }) => html('option', { value: name })),
    );
    find('#opener form').addEventListener('submit', (event) => {
      event.preventDefault();
      this.#read(new Blob([this.#text.value])).catch(this.#fail);
    });
    const chooser = find('#opener-file', HTMLInputElement);
    find('#opener-browse').addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', async () => {
      if (chooser.files?.[0]) await this.#read(chooser.files[0]).catch(this.#fail);
      chooser.value = '';
    });
    document.addEventListener('paste', ({ target, clipboardData }) => {
      const text = clipboardData?.getData('text');
      if (!text || (target instanceof Element && target.closest('input, dialog'))) return;
      this.open();
      this.#text.value = text;
    });
  }

  open() {
    this.#variant.value = this.#table.view.variant;
    this.#found.replaceChildren();
    this.#error.textContent = '';
    this.#dialog.showModal();
    this.#text.select();
  }

  /**
   * @param {Blob} body
   * @param {number} skip How many of its games are listed already.
   */
  async #read(body, skip = 0) {
    if (skip === 0) this.#found.replaceChildren();
    this.#error.textContent = '';
    const variant = this.#variant.value.trim() || this.#table.view.variant;
    const { games, more } = await api.read(body, variant, skip);
    const only = skip === 0 && games.length === 1 ? games[0] : undefined;
    if (only?.record && !only.error && only.warnings.length === 0) return this.#show(only.record);
    this.#found.append(...games.map((game) => this.#row(game)));
    if (more === 0) return;
    const rest = this.#found.appendChild(html('li'));
    const listMore = () => {
      rest.remove();
      this.#read(body, skip + games.length).catch(this.#fail);
    };
    rest.append(button({ class: 'game' }, listMore, `List more (${more} left)`));
  }

  /** @param {Imported} game */
  #row({ record, error, warnings }) {
    const show = () => record && this.#show(record).catch(this.#fail);
    return html(
      'li',
      {},
      record &&
        button(
          { class: 'game' },
          show,
          ...summary(record, error ? 'up to the error' : record.variant),
        ),
      error ? html('p', { class: 'fault' }, error) : null,
      ...warnings.map((warning) => html('p', { class: 'warning' }, warning)),
    );
  }

  /** @param {GameRecord} record */
  async #show(record) {
    const { root } = grow(record.entries);
    const { entries, indices } = flatten(root);
    const game = library.create('analyse', { ...record, entries });
    await this.#table.load({ ...game, cursor: indices.get(root.end()) ?? null });
    this.#dialog.close();
  }
}
