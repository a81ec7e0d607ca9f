// The dialog that starts a game.

/** @import { Catalogue, Colour, FamilyInfo, Square, Tags } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { capitalise, pgnDate } from '../store/format.js';
import { newGameData, other } from '../store/game.js';
import * as library from '../store/library.js';
import { withTitles } from '../store/variants.js';
import { button, find, html } from '../board/dom.js';
import { Grid } from '../board/grid.js';
import { piece } from '../board/pieces.js';
import { FormDialog } from './dialog.js';
import { RulesField } from './rules-field.js';

const OZ_BOARD = new Grid(7, 'white');
const FIRST_LEVEL = 2;

/**
 * @param {FamilyInfo} offer
 * @param {number} index
 */
function tile({ family, roads, introduction: { name, summary, emblem } }, index) {
  const figures = [...emblem].map((letter) =>
    piece(letter === letter.toUpperCase() ? 'white' : 'black', letter.toUpperCase()),
  );
  return html(
    'label',
    {},
    html('input', { type: 'radio', name: 'family', value: family, checked: index === 0 }),
    html('span', { class: roads.length > 0 ? 'art yellow' : 'art' }, ...figures),
    html('strong', {}, name),
    html('small', {}, summary),
  );
}

export class NewGameDialog {
  #state;
  #catalogue;
  #rules;
  #dialog = new FormDialog(
    '#new-game',
    () => this.#start(),
    (message) => withTitles(this.#catalogue, message),
  );
  #fen = find('#new-game-fen', HTMLInputElement);
  #roadBox = find('#road-squares', HTMLInputElement);
  /** Whether the Road is the person's choice. Otherwise it gives way to a FEN's. */
  #roadChosen = false;
  /** @type {FamilyInfo | undefined} */
  #offer;
  /** @type {string | null} The rules of a position that is being carried over. */
  #inherited = null;

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   */
  constructor(state, catalogue) {
    this.#state = state;
    this.#catalogue = catalogue;
    this.#rules = new RulesField(find('#new-game .rules'), catalogue);
    find('#new-game .games').replaceChildren(...catalogue.games.map(tile));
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
    const squares = OZ_BOARD.rows()
      .flat()
      .map((square) => {
        const shade = Grid.isDark(square) ? 'dark' : 'light';
        return button({ class: shade, 'aria-label': square, tabindex: -1 }, () =>
          this.#pave(square),
        );
      });
    find('#road-map').replaceChildren(...squares);
    find('#random-road').addEventListener('click', () => {
      const roads = this.#offer?.roads ?? [];
      this.#chooseRoad(roads[Math.floor(Math.random() * roads.length)] ?? []);
    });
    this.#roadBox.addEventListener('input', () => (this.#roadChosen = true));
    this.#dialog.form.addEventListener('input', () => this.#refresh());
  }

  /** @param {{variant: string, fen: string} | null} position Where to start, with its rules. */
  open(position = null) {
    this.#inherited = position?.variant ?? null;
    this.#fen.value = position?.fen ?? '';
    find('#new-game-title').textContent = position ? 'Play from this position' : 'New game';
    find('#new-game-rules').hidden = position !== null;
    // An earlier game's Road is no choice for this one, should it start from a FEN.
    this.#roadChosen = false;
    this.#refresh();
    this.#dialog.open();
  }

  /** @param {string} name */
  #field(name) {
    return String(new FormData(this.#dialog.form).get(name) ?? '').trim();
  }

  #road() {
    return this.#field('road')
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
  }

  #refresh() {
    const offer = this.#catalogue.games.find(({ family }) => family === this.#field('family'));
    if (offer && offer !== this.#offer) {
      this.#offer = offer;
      this.#rules.offer([offer]);
      this.#roadChosen = false;
      this.#roadBox.value = '';
      find('#roads').hidden = offer.roads.length === 0;
    }
    if (!this.#roadChosen) {
      const usual = this.#roadBox.value || (offer?.roads[0] ?? []).join(', ');
      this.#roadBox.value = this.#field('fen') ? '' : usual;
    }
    this.#roadBox.placeholder = this.#field('fen') ? 'As the FEN has it' : 'The usual one';
    const road = this.#road();
    for (const cell of find('#road-map').children) {
      cell.ariaPressed = String(road.includes(cell.ariaLabel ?? ''));
    }
    find('#sides').hidden = this.#field('opponent') === 'friend';
    find('#strength').hidden = this.#field('opponent') !== 'engine';
  }

  /** @param {Square} square It takes the place of the square that was paved first. */
  #pave(square) {
    const road = [...this.#road().filter((paved) => paved !== square), square];
    this.#chooseRoad(road.slice(-(this.#offer?.roads[0]?.length ?? 0)));
  }

  /** @param {Square[]} road */
  #chooseRoad(road) {
    this.#roadBox.value = road.join(', ');
    this.#roadBox.dispatchEvent(new Event('input', { bubbles: true }));
  }

  async #start() {
    const road = this.#inherited ? [] : this.#road();
    const { variant, fen, ending } = await api.position({
      variant: this.#inherited ?? this.#rules.variant,
      fen: this.#field('fen') || null,
      road: road.length > 0 ? road : undefined,
      moves: [],
    });
    const wish = this.#field('colour');
    /** @type {Colour} */
    const mine = wish === 'black' || (wish === 'random' && Math.random() < 0.5) ? 'black' : 'white';
    const level = Number(this.#field('level'));
    const engine = this.#field('opponent') === 'engine' ? { player: other(mine), level } : null;
    /** @type {Tags} */
    const tags = [['Date', pgnDate(Date.now())]];
    if (engine) tags.push([capitalise(engine.player), `Heterodox level ${level}`]);
    const sheet = newGameData({
      variant,
      fen,
      seats: this.#field('opponent') === 'remote' ? { engine, remote: other(mine) } : { engine },
      tags,
      played: { plies: [], ending },
    });
    await this.#state.load(await library.put(library.label(sheet)));
    this.#dialog.close();
  }
}
