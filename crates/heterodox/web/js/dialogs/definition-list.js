// The part of New game that chooses a definition: a shipped one, or one that was typed here.

/** @import { Catalogue } from '../backend/protocol.js' */
import * as definitions from '../store/definitions.js';
import { definedName } from '../store/variants.js';
import { find, html } from '../board/dom.js';
import { folded } from './gamelist.js';
import { diagramOf, latestReader } from './preview.js';

/** @typedef {{name: string, title: string, about: string, group: string, text: string}} Entry */

const FIRST_CHOICE = 'fischerandom';
/** The heading of those that were typed here. */
export const OWN = 'Yours';

/**
 * All that can be started from: what was typed here, the latest first, and then what ships.
 * @param {Catalogue['definitions']} shipped
 * @returns {Entry[]}
 */
export function entriesOf(shipped) {
  const own = definitions.list().map(({ key, text, changed }) => ({
    name: key,
    title: definedName(text) || 'Unnamed',
    about: new Date(changed).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }),
    group: OWN,
    text,
  }));
  return [...own, ...shipped.map((it) => ({ ...it, text: `[${it.name}:${it.name}]` }))];
}

export class DefinitionList {
  #catalogue;
  #read;
  #search = find('#definitions [type=search]', HTMLInputElement);
  #list = find('#definition-list');
  /** @type {Entry[]} */
  #entries = [];
  #name = FIRST_CHOICE;

  /**
   * @param {Catalogue} catalogue
   * @param {(canShuffle: boolean) => void} onRead
   * @param {(error: unknown) => void} fail
   */
  constructor(catalogue, onRead, fail) {
    this.#catalogue = catalogue;
    this.#read = latestReader((reading) => {
      const isGame = 'variant' in reading;
      find('#definition-art').replaceChildren(isGame ? diagramOf(reading) : 'It has a fault.');
      onRead(isGame && reading.canShuffle);
    }, fail);
    this.#search.addEventListener('input', () => this.#draw());
  }

  get chosen() {
    return this.#entries.find(({ name }) => name === this.#name);
  }

  refresh() {
    this.#entries = entriesOf(this.#catalogue.definitions.filter(({ isCompiled }) => !isCompiled));
    this.#draw();
  }

  /** The choice is always one that the search has left, if it has left any. */
  #draw() {
    const words = folded(this.#search.value).split(/\s+/);
    const found = this.#entries.filter(({ title, about, group }) =>
      words.every((word) => folded(`${title} ${about} ${group}`).includes(word)),
    );
    const chosen = found.find(({ name }) => name === this.#name) ?? found[0];
    const rows = found.flatMap((entry, index) => {
      const { name, title, about, group } = entry;
      const checked = entry === chosen;
      const input = html('input', { type: 'radio', name: 'definition', value: name, checked });
      input.addEventListener('input', () => this.#choose(entry));
      const row = html('label', {}, input, html('strong', {}, title), html('small', {}, about));
      return group === found[index - 1]?.group ? [row] : [html('h3', {}, group), row];
    });
    this.#list.replaceChildren(...rows);
    if (chosen) this.#choose(chosen);
  }

  /** @param {Entry} entry */
  #choose({ name, text }) {
    this.#name = name;
    this.#read(text);
  }
}
