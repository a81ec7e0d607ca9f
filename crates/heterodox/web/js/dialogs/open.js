// The dialog that opens a FEN, PGN, score sheet or link, pasted or from a file.

/** @import { Catalogue, GameRecord, Imported, Place } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
/** @import { Listed } from './gamelist.js' */
import * as api from '../backend/api.js';
import { joinParts, numbered } from '../store/format.js';
import * as library from '../store/library.js';
import { openStored } from '../store/lookup.js';
import { findOrCreate } from '../store/records.js';
import { mainLine } from '../store/tree.js';
import { titlesOf, withTitles } from '../store/variants.js';
import { button, find, html } from '../board/dom.js';
import { notify, sentence } from '../board/notice.js';
import { FormDialog } from './dialog.js';
import { followLink } from './follow.js';
import { GameList } from './gamelist.js';
import { jumpTo, located } from './places.js';
import { RulesField } from './rules-field.js';

/** @typedef {{body: Blob, variant: string}} Reading A text, and the rules for games that name none. */

/**
 * A file's text, for display only. The backend reads the bytes, and finds their encoding itself.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

export class OpenDialog {
  #state;
  #catalogue;
  #rules;
  /** @type {FormDialog} */
  #dialog = new FormDialog(
    '#opener',
    (signal) => (this.#reading ? this.#list.openFirst(signal) : this.#read(signal)),
    { reword: (message) => withTitles(this.#catalogue, message) },
  );
  #list = new GameList(this.#dialog);
  #text = find('#opener-text', HTMLTextAreaElement);
  /** @type {File | null} What is read in place of the box's text. */
  #file = null;
  /** @type {Reading | null} The text whose games are listed. */
  #reading = null;
  /** The pasted text, which comes back when the file is closed. */
  #paste = '';
  /** Resumes the reading of a long file, which pauses while the dialog is closed. */
  #wake = () => {};

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   */
  constructor(state, catalogue) {
    this.#state = state;
    this.#catalogue = catalogue;
    this.#rules = new RulesField(
      find('#opener .rules'),
      catalogue,
      html('option', { value: api.NO_CHOICE }, 'No choice'),
    );
    find('#opener .rules').addEventListener('input', () => this.#forget());
    this.#text.addEventListener('input', () => this.#use(null, this.#text.value));
    find('#opener-drop').addEventListener('click', () => this.#use(null, this.#paste));
    const chooser = find('#opener-file', HTMLInputElement);
    find('#opener-browse').addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', () => {
      const file = chooser.files?.[0];
      chooser.value = '';
      if (!file) return;
      if (!this.#file) this.#paste = this.#text.value;
      this.#use(file, '');
      this.#dialog.attempt((signal) => this.#read(signal));
    });
    document.addEventListener('paste', ({ target, clipboardData }) => {
      const text = clipboardData?.getData('text');
      const typing = target instanceof Element && target.closest('input:not([readonly])');
      if (!text || typing || document.querySelector('dialog[open]')) return;
      this.#use(null, text);
      this.open();
    });
  }

  open() {
    this.#rules.offer(this.#state.view.variant);
    if (this.#reading) this.#list.draw();
    else this.#forget();
    this.#dialog.open();
    this.#wake();
    const current = this.#dialog.element.querySelector('[aria-current]');
    if (current instanceof HTMLElement) current.focus();
    else this.#text.select();
  }

  /**
   * @param {File | null} file
   * @param {string} text
   */
  #use(file, text) {
    this.#file = file;
    if (this.#text.value !== text) this.#text.value = text;
    this.#text.readOnly = false;
    this.#text.placeholder = file ? 'Paste here to read that instead of the file' : 'Paste it here';
    find('#opener-source').hidden = file === null;
    find('#opener-source strong').textContent = file?.name ?? '';
    this.#forget();
  }

  #forget() {
    this.#reading = null;
    this.#list.clear();
    this.#dialog.clearError();
    const { variant } = this.#rules;
    find('#opener-rules').textContent =
      variant === api.NO_CHOICE
        ? 'Chess, or Progressive if its series are starred'
        : titlesOf(this.#catalogue, variant).join(', ');
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  async #read(signal) {
    const [file, text, variant] = [this.#file, this.#text.value, this.#rules.variant];
    const source = file ?? new Blob([text]);
    if (await followLink(this.#state, source, signal)) {
      if (file) this.#use(null, this.#paste);
      return this.#dialog.close();
    }
    const { games, more } = await api.read(source, variant, 0, 100, signal);
    // A copy, since the file may change on disk while its games are listed.
    const reading = { body: new Blob([file ? await file.arrayBuffer() : text]), variant };
    const overtaken =
      file !== this.#file || text !== this.#text.value || variant !== this.#rules.variant;
    if (overtaken) return this.#read(signal);
    const only = games.length === 1 ? games[0] : undefined;
    if (only?.record && !only.error && only.warnings.length === 0) {
      await this.#show(only.record, signal);
      if (this.#file) this.#use(null, this.#paste);
      return;
    }
    this.#reading = reading;
    this.#list.clear();
    this.#list.add(
      games.map((game, index) => this.#listed(game, reading, index)),
      more,
    );
    if (only?.place) await this.#jump(only.place);
    this.#readOn(reading, games.length, more).catch((error) => this.#dialog.fail(error));
  }

  /**
   * Lists the rest of a long file, for as long as it is the one wanted.
   * @param {Reading} reading
   * @param {number} skip
   * @param {number} left
   */
  async #readOn(reading, skip, left) {
    while (left > 0) {
      if (!this.#dialog.element.open) await new Promise((wake) => (this.#wake = () => wake(null)));
      // Each request sends the whole file, so the batches double in size, to keep the requests few.
      const { games, more } = await api.read(reading.body, reading.variant, skip, skip);
      if (this.#reading !== reading) return;
      this.#list.add(
        games.map((game, index) => this.#listed(game, reading, skip + index)),
        more,
      );
      [skip, left] = [skip + games.length, more];
    }
  }

  /**
   * A row keeps no moves, which take many times the room of their text. They are read again.
   * @param {Imported} game
   * @param {Reading} reading
   * @param {number} index
   * @returns {Listed}
   */
  #listed({ record, error, place, warnings }, { body, variant }, index) {
    const last = record && mainLine(record.entries).at(-1);
    /** @type {string | null} The game that this one is stored as. */
    let id = null;
    const open = async (/** @type {AbortSignal} */ signal) => {
      if (id && (await library.get(id).catch(() => null))) {
        await openStored(this.#state, id, signal);
        return this.#dialog.close();
      }
      const again = (await api.read(body, variant, index, 1, signal)).games[0]?.record;
      if (again) id = await this.#show(again, signal);
    };
    return {
      tags: record?.tags ?? [],
      result: record?.result ?? '*',
      note: joinParts(
        record && titlesOf(this.#catalogue, record.variant).join(', '),
        last && `to ${numbered(last)}`,
        record && error && 'opens up to the error',
      ),
      flaw: error ? 'error' : warnings.length > 0 ? 'warning' : null,
      open: record && open,
      isOnBoard: () => id === this.#state.stored.id,
      extras: () => [
        ...(error ? [this.#message('fault', error, place)] : []),
        ...warnings.map((warning) => this.#message('warning', warning, located(warning).place)),
      ],
    };
  }

  /**
   * @param {'fault' | 'warning'} kind
   * @param {string} message
   * @param {Place | null} place
   */
  #message(kind, message, place) {
    const titled = withTitles(this.#catalogue, message);
    if (!place) return html('p', { class: kind }, sentence(titled));
    const jump = () => this.#jump(place).catch((error) => this.#dialog.fail(error));
    const link = button({ class: 'link' }, jump, `Line ${place.line}, column ${place.column}`);
    return html('p', { class: kind }, link, `: ${located(titled).text}`);
  }

  /** @param {Place} place */
  async #jump(place) {
    if (this.#file && this.#reading && !this.#text.value) {
      this.#text.value = await readText(this.#reading.body);
      // After an edit the box is read in place of the file, so no edit is allowed if letters were lost.
      this.#text.readOnly = ['\0', '\uFFFD'].some((lost) => this.#text.value.includes(lost));
    }
    jumpTo(this.#text, place);
  }

  /**
   * @param {GameRecord} record
   * @param {AbortSignal} signal
   */
  async #show(record, signal) {
    const stored = await findOrCreate(record, signal);
    await this.#state.load(stored, { bookmark: { mode: 'analyse' }, signal });
    this.#dialog.close();
    if (stored.stamp !== null) notify('This game was here already, so no copy was made.');
    return stored.id;
  }
}
