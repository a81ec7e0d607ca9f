// A list of games that can be searched: those of a file, or those kept in this browser.

/** @import { Tags } from '../backend/protocol.js' */
/** @import { FormDialog } from './dialog.js' */
import { Refusal } from '../backend/errors.js';
import { dateOf, joinParts, nameOf, plural, prettyResult, tag } from '../store/format.js';
import { button, find, html } from '../board/dom.js';

/**
 * @typedef {object} Listed
 * @property {Tags} tags
 * @property {string} result
 * @property {string} note What else there is to say, such as its rules.
 * @property {'error' | 'warning' | null} flaw The worst that reading it met with.
 * @property {((signal: AbortSignal) => Promise<unknown>) | null} open None if nothing of it could be read.
 * @property {() => boolean} isOnBoard
 * @property {() => Node[]} extras What follows it in its row.
 */

/** More rows are drawn only on request, since a file may hold many thousands. */
const PAGE = 100;

/** @param {string} text Without case and accents. */
export const folded = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export class GameList {
  #search;
  #count;
  #list;
  /** @type {{game: Listed, number: number, text: string}[]} */
  #rows = [];
  #limit = PAGE;
  #pending = 0;
  /** @type {Map<Listed['flaw'], HTMLElement>} Each counts the games with a flaw, and lists only those. */
  #filters = new Map();
  /** @type {Listed['flaw']} */
  #flaw = null;
  #dialog;

  /** @param {FormDialog} dialog One with a search box, a count and a list. */
  constructor(dialog) {
    const selector = `#${dialog.element.id}`;
    this.#dialog = dialog;
    this.#search = find(`${selector} [type="search"]`, HTMLInputElement);
    this.#count = find(`${selector} .count`);
    this.#list = find(`${selector} .records`);
    this.#search.addEventListener('input', () => {
      this.#limit = PAGE;
      this.draw();
    });
    for (const flaw of /** @type {const} */ (['error', 'warning'])) {
      const toggle = () => {
        this.#flaw = this.#flaw === flaw ? null : flaw;
        this.draw();
      };
      this.#filters.set(flaw, button({ class: `button ${flaw}s`, hidden: true }, toggle));
    }
    this.#count.after(...this.#filters.values());
  }

  /** @param {AbortSignal} signal */
  async openFirst(signal) {
    const open = this.#matches().find(({ game }) => game.open)?.game.open;
    if (!open) throw new Refusal('The list has no game to open.');
    await open(signal);
  }

  /** The games that the search and the filter leave. */
  #matches() {
    const words = folded(this.#search.value).split(/\s+/);
    return this.#rows.filter(
      ({ game, text }) =>
        (!this.#flaw || game.flaw === this.#flaw) && words.every((word) => text.includes(word)),
    );
  }

  /** @param {Listed[]} games */
  show(games) {
    this.#rows = [];
    this.add(games, 0);
  }

  /** Empties the list, and forgets the search. */
  clear() {
    this.#search.value = '';
    this.#flaw = null;
    this.#limit = PAGE;
    this.show([]);
  }

  /**
   * @param {Listed[]} games
   * @param {number} pending How many are still being read.
   */
  add(games, pending) {
    const first = this.#rows.length === 0;
    const shown = Math.min(this.#matches().length, this.#limit + 1);
    for (const game of games) {
      const number = this.#rows.length + 1;
      const { tags, result, note } = game;
      const words = [
        `#${number}`,
        ...tags.map(([, value]) => value),
        result,
        prettyResult(result),
        note,
      ];
      this.#rows.push({ game, number, text: folded(words.join(' ')) });
    }
    this.#pending = pending;
    // Redrawing would lose a click in progress, so it is done only if the visible rows change.
    if (first || shown !== Math.min(this.#matches().length, this.#limit + 1)) this.draw();
    else this.#showCounts();
  }

  draw() {
    const matches = this.#matches();
    const rows = matches.slice(0, this.#limit).map(({ game, number }) => this.#row(game, number));
    const showMore = () => {
      this.#limit += PAGE;
      this.draw();
    };
    if (matches.length > rows.length)
      rows.push(html('li', {}, button({ class: 'more' }, showMore, 'Show more')));
    this.#list.replaceChildren(...rows);
    this.#search.parentElement?.toggleAttribute(
      'hidden',
      this.#rows.length < 2 && !this.#search.value,
    );
    this.#showCounts();
  }

  #showCounts() {
    const all = plural(this.#rows.length + this.#pending, 'game');
    const found =
      this.#search.value.trim() || this.#flaw ? `${this.#matches().length} of ${all}` : all;
    this.#count.textContent = joinParts(found, this.#pending > 0 && `${this.#pending} to read`);
    for (const [flaw, filter] of this.#filters) {
      const count = this.#rows.filter(({ game }) => game.flaw === flaw).length;
      filter.hidden = count === 0;
      filter.textContent = `${count} with ${flaw}s`;
      filter.ariaPressed = String(flaw === this.#flaw);
    }
  }

  /**
   * @param {Listed} game
   * @param {number} number
   */
  #row({ tags, result, note, open, isOnBoard, extras }, number) {
    const players = `${nameOf(tags, 'white')} – ${nameOf(tags, 'black')}`;
    const round = tag(tags, 'Round');
    const summary = button(
      { class: 'game', disabled: !open, 'aria-current': isOnBoard() && 'true' },
      () => open && this.#dialog.attempt(open),
      html('span', { class: 'ordinal' }, String(number)),
      html('strong', {}, open ? players : 'Not read'),
      html('b', {}, result === '*' ? '' : prettyResult(result)),
      html(
        'small',
        {},
        joinParts(tag(tags, 'Event'), round && `round ${round}`, dateOf(tags), note),
      ),
    );
    return html('li', {}, summary, ...extras());
  }
}
