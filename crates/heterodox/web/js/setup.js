// The dialog that starts a game.

/** @import { Catalogue, Colour, Offer, Square } from './protocol.js' */
/** @import { Table } from './table.js' */
import * as api from './api.js';
import { button, find, html } from './dom.js';
import { Grid } from './grid.js';
import * as library from './library.js';
import { reason } from './notice.js';
import { other } from './table.js';

const OZ_BOARD = new Grid(7, 'white');
const ROAD_LENGTH = 3;
const FIRST_LEVEL = 2;

/** @param {string} name */
const option = (name) => html('option', {}, name);

/** Today, as PGN writes it. */
const today = () => new Date().toLocaleDateString('sv').replaceAll('-', '.');

export class Setup {
  #table;
  #catalogue;
  #dialog = find('#setup', HTMLDialogElement);
  #form = find('#setup form', HTMLFormElement);
  #ruleSet = find('#rule-set', HTMLSelectElement);
  /** @type {Offer | undefined} */
  #offer;
  /** @type {string | null} The rules of a position that is being carried over. */
  #inherited = null;

  /**
   * @param {Table} table
   * @param {Catalogue} catalogue
   */
  constructor(table, catalogue) {
    this.#table = table;
    this.#catalogue = catalogue;
    const levels = Array.from({ length: catalogue.levels }, (_, index) => {
      const value = index + 1;
      const input = html('input', {
        type: 'radio',
        name: 'level',
        value,
        checked: value === FIRST_LEVEL,
      });
      return html('label', {}, input, String(value));
    });
    find('#levels').replaceChildren(...levels);
    find('#random-road').addEventListener('click', () => {
      const roads = this.#offer?.roads ?? [];
      this.#showRoad(roads[Math.floor(Math.random() * roads.length)] ?? []);
    });
    this.#form.addEventListener('change', () => this.#refresh());
    this.#form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#start().catch((error) => (find('#setup .error').textContent = reason(error)));
    });
  }

  /** @param {{variant: string, fen: string} | null} position Where to start, with its rules. */
  open(position = null) {
    this.#inherited = position?.variant ?? null;
    find('#setup-fen', HTMLInputElement).value = position?.fen ?? '';
    find('#setup-title').textContent = position ? 'Play from this position' : 'New game';
    find('#setup-rules').hidden = position !== null;
    this.#refresh();
    this.#dialog.showModal();
  }

  /** @param {string} name */
  #field(name) {
    return String(new FormData(this.#form).get(name) ?? '').trim();
  }

  #road() {
    return this.#field('road')
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
  }

  #refresh() {
    const offer = this.#catalogue.games.find(({ family }) => family === this.#field('family'));
    if (offer && offer !== this.#offer) this.#showOffer(offer);
    else this.#showRoad(this.#road());
    const ruleSet = offer?.ruleSets.find(({ name }) => name === this.#ruleSet.value);
    find('#rule-set-about').textContent = ruleSet?.about ?? '';
    find('#against-engine').hidden = this.#field('opponent') !== 'engine';
    find('#setup .error').textContent = '';
  }

  /** @param {Offer} offer */
  #showOffer(offer) {
    this.#offer = offer;
    this.#ruleSet.replaceChildren(...offer.ruleSets.map(({ name }) => option(name)));
    find('#rule-sets').hidden = offer.ruleSets.length < 2;
    find('#armies').hidden = offer.armies.length === 0;
    for (const select of document.querySelectorAll('#armies select')) {
      select.replaceChildren(
        html('option', { value: '' }, 'as the rule set has it'),
        ...offer.armies.map(option),
      );
    }
    // Where there are rule sets to choose from, each switch has one named for it.
    const switches = (offer.ruleSets.length < 2 ? offer.switches : []).map(({ name, about }) =>
      html(
        'label',
        { class: 'tick' },
        html('input', { type: 'checkbox', name: 'switch', value: name }),
        about,
      ),
    );
    find('#switches').replaceChildren(...switches);
    find('#roads').hidden = offer.roads.length === 0;
    this.#showRoad(offer.roads[0] ?? []);
  }

  /** @param {Square[]} road */
  #showRoad(road) {
    find('#road-squares', HTMLInputElement).value = road.join(', ');
    const map = find('#road-map');
    const pave = (/** @type {Square} */ square) =>
      this.#showRoad(
        [...this.#road().filter((paved) => paved !== square), square].slice(-ROAD_LENGTH),
      );
    if (!map.firstChild) {
      for (const square of OZ_BOARD.rows().flat()) {
        const shade = Grid.isDark(square) ? 'dark' : 'light';
        map.append(
          button({ class: shade, 'aria-label': square, tabindex: -1 }, () => pave(square)),
        );
      }
    }
    for (const cell of map.children) cell.ariaPressed = String(road.includes(cell.ariaLabel ?? ''));
  }

  #variant() {
    const armies = ['white', 'black'].flatMap((side) =>
      this.#field(side) ? `${side}=${this.#field(side)}` : [],
    );
    return [this.#ruleSet.value, ...new FormData(this.#form).getAll('switch'), ...armies].join('+');
  }

  async #start() {
    const fen = this.#field('fen') || null;
    const road = fen || !this.#offer?.roads.length ? undefined : this.#road();
    const start = await api.position({
      variant: this.#inherited ?? this.#variant(),
      fen,
      road,
      moves: [],
    });
    const wish = this.#field('colour');
    /** @type {Colour} */
    const mine = wish === 'black' || (wish === 'random' && Math.random() < 0.5) ? 'black' : 'white';
    const level = Number(this.#field('level'));
    const engine = this.#field('opponent') === 'engine' ? { player: other(mine), level } : null;
    /** @type {[string, string][]} */
    const tags = [['Date', today()]];
    if (engine)
      tags.push([engine.player === 'white' ? 'White' : 'Black', `Heterodox level ${level}`]);
    const result = start.ending?.result ?? '*';
    const game = library.create('play', { variant: start.variant, fen: start.fen, tags, result });
    await this.#table.load({ ...game, engine, bottom: engine ? mine : 'white' });
    this.#dialog.close();
  }
}
