// The dialog that shows and edits a game's tags and result.

/** @import { Fields } from '../store/changes.js' */
/** @import { Game } from '../store/game.js' */
/** @import { State } from '../store/state.js' */
/** @import { Attributes } from '../board/dom.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { changedFields, refuseClashes } from '../store/changes.js';
import { withTag } from '../store/format.js';
import { find, html } from '../board/dom.js';
import { notify } from '../board/notice.js';
import { FormDialog } from './dialog.js';

/** @typedef {{element: HTMLElement, name: HTMLInputElement, value: HTMLInputElement}} TagRow */

/** The tags that every PGN game has, but for the result. */
const ROSTER = ['White', 'Black', 'Event', 'Site', 'Date', 'Round'];
/** The result's name among the fields. No tag's name has a space. */
const RESULT = 'the result';
const PGN_DATE = /^(\d{4}|\?{4})\.(0[1-9]|1[0-2]|\?\?)\.(0[1-9]|[12]\d|3[01]|\?\?)$/;

/**
 * @param {Game} game
 * @returns {Fields}
 */
function fieldsOf({ tags, ending }) {
  const fields = new Map(tags.map(([name, value]) => [name, value.trim()]));
  return fields.set(RESULT, ending?.result ?? '*');
}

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

/**
 * @param {string} tag Empty for a tag that the user is yet to name.
 * @param {string} text
 * @returns {TagRow}
 */
function tagRow(tag, text) {
  const input = (/** @type {Attributes} */ attributes) =>
    html('input', { type: 'text', autocomplete: 'off', spellcheck: 'false', ...attributes });
  const name = input({ value: tag, placeholder: 'Name', 'aria-label': 'Name of the new tag' });
  const placeholder = tag === 'Date' && 'Year.month.day';
  const value = input({ value: text, placeholder, 'aria-label': tag || 'Value of the new tag' });
  const element = html(tag ? 'label' : 'div', {}, tag ? html('span', {}, tag) : name, value);
  return { element, name, value };
}

export class DetailsDialog {
  #state;
  #dialog = new FormDialog('#details', (signal) => this.#save(signal), {
    onDismiss: () => this.#keepUnsaved(),
  });
  #result = find('#details-result', HTMLSelectElement);
  #id = '';
  /** @type {TagRow[]} */
  #rows = [];
  /** @type {Fields} What the game had when the user last saw it. */
  #seen = new Map();
  /** @type {Map<string, {seen: Fields, rows: TagRow[], result: string}>} By the game's id. */
  #unsaved = new Map();

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    find('#add-tag').addEventListener('click', () => {
      const row = tagRow('', '');
      this.#rows.push(row);
      find('#tags').append(row.element);
      row.name.focus();
    });
  }

  open() {
    const { game, latest, stored } = this.#state;
    const unsaved = this.#unsaved.get(stored.id);
    this.#unsaved.delete(stored.id);
    this.#id = stored.id;
    this.#seen = unsaved?.seen ?? fieldsOf(game);
    const names = new Set([...ROSTER, ...game.tags.map(([name]) => name)]);
    this.#rows =
      unsaved?.rows ?? [...names].map((name) => tagRow(name, this.#seen.get(name) ?? ''));
    find('#tags').replaceChildren(...this.#rows.map(({ element }) => element));
    this.#result.value = latest.ending?.result ?? unsaved?.result ?? game.ending?.result ?? '*';
    this.#result.disabled = latest.ending !== null;
    find('#details-decided').textContent = latest.ending
      ? `Decided on the board: ${latest.ending.reason}.`
      : '';
    this.#dialog.open();
  }

  /** The result that is chosen. One that the board decides is not the user's to change. */
  get #chosenResult() {
    return (this.#result.disabled ? this.#seen.get(RESULT) : this.#result.value) ?? '*';
  }

  #keepUnsaved() {
    const [seen, rows, result] = [this.#seen, this.#rows, this.#chosenResult];
    const inputs = rows.flatMap(({ name, value }) => [name, value]);
    const isEdited = inputs.some(({ value, defaultValue }) => value !== defaultValue);
    if (!isEdited && result === seen.get(RESULT)) return;
    this.#unsaved.set(this.#id, { seen, rows, result });
    notify('The details are not saved. Press Details to go on with them.');
  }

  #typed() {
    /** @type {Fields} */
    const fields = new Map();
    const named = new Set();
    for (const row of this.#rows) {
      const [name, value] = [row.name.value.trim(), row.value.value.trim()];
      if (!value) continue;
      if (!name) throw new Refusal(`The tag with the value “${value}” needs a name.`);
      if (named.has(name.toLowerCase())) throw new Refusal(`The ${name} tag is given twice.`);
      named.add(name.toLowerCase());
      const isNewDate = name === 'Date' && value !== this.#seen.get(name);
      fields.set(name, isNewDate ? dateFrom(value) : value);
    }
    return fields.set(RESULT, this.#chosenResult);
  }

  /** @param {AbortSignal} signal */
  async #save(signal) {
    const changes = changedFields(this.#seen, this.#typed());
    const result = changes.get(RESULT);
    const tags = [...changes].filter(([name]) => name !== RESULT);
    const { variant, fen } = this.#state.game;
    // The PGN writer refuses a tag that a game cannot have.
    await api.pgn({ variant, fen, tags, comment: '', entries: [], result: '*' }, signal);
    await this.#state.merge((game) => {
      refuseClashes(changes, this.#seen, fieldsOf(game));
      for (const [name, value] of tags) game.tags = withTag(game.tags, name, value);
      if (result) game.setEnding(result === '*' ? null : { result, reason: '' });
    }, signal);
    this.#dialog.close();
  }
}
