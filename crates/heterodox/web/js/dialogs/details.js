// The dialog that shows and edits a game's tags and result.

/** @import { Tags } from '../backend/protocol.js' */
/** @import { Game } from '../store/game.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { joinParts } from '../store/format.js';
import { equal } from '../store/game.js';
import { find, html } from '../board/dom.js';
import { FormDialog } from './dialog.js';

/** The tags that every PGN game has, but for the result. */
const ROSTER = ['White', 'Black', 'Event', 'Site', 'Date', 'Round'];
const PGN_DATE = /^(\d{4}|\?{4})\.(0[1-9]|1[0-2]|\?\?)\.(0[1-9]|[12]\d|3[01]|\?\?)$/;

/** @param {Game} game */
const detailsOf = ({ tags, ending }) => ({ tags, result: ending?.result ?? '*' });

/**
 * A date as PGN has it, from a year with or without a month and a day.
 * @param {string} typed
 */
function dateFrom(typed) {
  const [year, month = '??', day = '??', ...rest] = typed.split(/[./-]/);
  const date = [year, month.padStart(2, '0'), day.padStart(2, '0'), ...rest].join('.');
  if (PGN_DATE.test(date)) return date;
  throw new Refusal(`“${typed}” is not a date. Give the year first, as 1998.03.14, or only 1998.`);
}

export class Details {
  #state;
  #dialog = new FormDialog('#details', () => this.#save());
  #result = find('#details-result', HTMLSelectElement);
  /** @type {{name: HTMLInputElement, value: HTMLInputElement}[]} */
  #rows = [];
  /** What the game had when the person last saw it. */
  #seen;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#seen = detailsOf(state.game);
    find('#add-tag').addEventListener('click', () => this.#addRow('', '').focus());
  }

  open() {
    const { game, latest } = this.#state;
    this.#seen = detailsOf(game);
    this.#rows = [];
    find('#tags').replaceChildren();
    const values = new Map([
      ...ROSTER.map((name) => /** @type {const} */ ([name, ''])),
      ...game.tags,
    ]);
    for (const [name, value] of values) this.#addRow(name, value);
    this.#result.value = latest.ending?.result ?? this.#seen.result;
    this.#result.disabled = latest.ending !== null;
    find('#details-decided').textContent = latest.ending
      ? `Decided on the board: ${latest.ending.reason}.`
      : '';
    this.#dialog.open();
  }

  /**
   * @param {string} tag None for a tag that the person is yet to name.
   * @param {string} text
   */
  #addRow(tag, text) {
    const field = { type: 'text', autocomplete: 'off', spellcheck: 'false' };
    const name = html('input', {
      ...field,
      value: tag,
      placeholder: 'Name',
      'aria-label': 'Name of the new tag',
    });
    const placeholder = tag === 'Date' && 'Year.month.day';
    const value = html('input', {
      ...field,
      value: text,
      placeholder,
      'aria-label': tag || 'Value of the new tag',
    });
    this.#rows.push({ name, value });
    find('#tags').append(
      html(tag ? 'label' : 'div', {}, tag ? html('span', {}, tag) : name, value),
    );
    return name;
  }

  /** @returns {Tags} The game's own in their order, and then the new ones. An emptied one goes. */
  #tags() {
    const tags = new Map(this.#seen.tags);
    const named = new Set();
    for (const row of this.#rows) {
      const [name, value] = [row.name.value.trim(), row.value.value.trim()];
      if (!name && value) throw new Refusal(`The tag with the value “${value}” needs a name.`);
      if (value && named.has(name.toLowerCase()))
        throw new Refusal(`The ${name} tag is given twice.`);
      if (value) named.add(name.toLowerCase());
      if (value === tags.get(name)?.trim()) continue;
      if (value) tags.set(name, name === 'Date' ? dateFrom(value) : value);
      else if (!named.has(name.toLowerCase())) tags.delete(name);
    }
    return [...tags];
  }

  async #save() {
    const tags = this.#tags();
    const { variant, fen } = this.#state.game;
    // The writer of PGN is the one to say which tags a game can have.
    await api.pgn({ variant, fen, tags, comment: '', entries: [], result: '*' });
    const result = this.#result.disabled ? this.#seen.result : this.#result.value;
    await this.#state.edit((game) => {
      const [seen, now] = [this.#seen, detailsOf(game)];
      if (!equal(seen, now)) {
        this.#seen = now;
        const news = [...now.tags, ['Result', now.result]]
          .filter((tag) => ![...seen.tags, ['Result', seen.result]].some((old) => equal(old, tag)))
          .map((tag) => tag.join(': '));
        const change = news.length > 0 ? joinParts(...news) : 'a tag is gone';
        throw new Refusal(
          `These details have changed meanwhile (${change}). Save again to replace them.`,
        );
      }
      game.tags = tags;
      if (result !== now.result) game.settle(result === '*' ? null : { result, reason: '' });
    });
    this.#dialog.close();
  }
}
