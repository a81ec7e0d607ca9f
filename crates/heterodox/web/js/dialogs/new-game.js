// The dialog that starts a game.

/** @import { Catalogue, Color, FamilyInfo, Square, Tags } from '../backend/protocol.js' */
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

const FIRST_LEVEL = 2;

/**
 * @param {FamilyInfo} info
 * @param {number} index
 */
function tile({ family, roads, introduction: { name, summary, emblem } }, index) {
  const pictures = [...emblem].map((letter) =>
    piece(letter === letter.toUpperCase() ? 'white' : 'black', letter.toUpperCase()),
  );
  return html(
    'label',
    {},
    html('input', { type: 'radio', name: 'family', value: family, checked: index === 0 }),
    html('span', { class: roads.length > 0 ? 'art yellow' : 'art' }, ...pictures),
    html('strong', {}, name),
    html('small', {}, summary),
  );
}

export class NewGameDialog {
  #state;
  #catalogue;
  #rules;
  #dialog = new FormDialog('#new-game', (signal) => this.#start(signal), {
    reword: (message) => withTitles(this.#catalogue, message),
    onDismiss: () => (this.#isUnfinished = this.#inherited === null),
  });
  #fen = find('#new-game-fen', HTMLInputElement);
  #roadBox = find('#road-squares', HTMLInputElement);
  /** Whether the Road is the person's choice. Otherwise it gives way to a FEN's. */
  #roadChosen = false;
  /** @type {FamilyInfo | undefined} */
  #info;
  /** @type {string | null} The rules of a position that is being carried over. */
  #inherited = null;
  /** Whether the form holds a FEN and a Road that were entered and not used. */
  #isUnfinished = false;
  #onStart = () => {};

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
    find('#random-road').addEventListener('click', () => {
      const roads = this.#info?.roads ?? [];
      this.#chooseRoad(roads[Math.floor(Math.random() * roads.length)] ?? []);
    });
    this.#roadBox.addEventListener('input', () => (this.#roadChosen = true));
    this.#dialog.form.addEventListener('input', () => this.#refresh());
  }

  /**
   * @param {{variant: string, fen: string} | null} position Where to start, with its rules.
   * @param {() => void} onStart
   */
  open(position = null, onStart = () => {}) {
    this.#onStart = onStart;
    this.#inherited = position?.variant ?? null;
    find('#new-game-title').textContent = position ? 'Play from this position' : 'New game';
    find('#new-game-rules').hidden = position !== null;
    if (position || !this.#isUnfinished) {
      this.#fen.value = position?.fen ?? '';
      // The last game's Road stays in its box, but must give way if this one starts from a FEN.
      this.#roadChosen = false;
    }
    this.#isUnfinished = false;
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
    const info = this.#catalogue.games.find(({ family }) => family === this.#field('family'));
    if (info && info !== this.#info) {
      this.#info = info;
      this.#rules.list([info]);
      this.#roadChosen = false;
      this.#roadBox.value = '';
      find('#roads').hidden = info.roads.length === 0;
      this.#buildMap(new Grid(info, 'white'));
    }
    if (!this.#roadChosen) {
      const usual = this.#roadBox.value || (info?.roads[0] ?? []).join(', ');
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

  /** @param {Grid} grid */
  #buildMap(grid) {
    const cells = grid
      .rows()
      .flat()
      .map((square) => {
        const look = Grid.isDark(square) ? 'square dark' : 'square light';
        const attributes = { class: look, 'aria-label': square, tabindex: -1 };
        return button(attributes, () => this.#addToRoad(square), ...grid.coordinates(square));
      });
    grid.shape(find('#road-map'));
    find('#road-map').replaceChildren(...cells);
  }

  /** @param {Square} square It replaces the square that was chosen first. */
  #addToRoad(square) {
    const road = [...this.#road().filter((chosen) => chosen !== square), square];
    this.#chooseRoad(road.slice(-(this.#info?.roads[0]?.length ?? 0)));
  }

  /** @param {Square[]} road */
  #chooseRoad(road) {
    this.#roadBox.value = road.join(', ');
    this.#roadBox.dispatchEvent(new Event('input', { bubbles: true }));
  }

  /** @param {AbortSignal} signal */
  async #start(signal) {
    const road = this.#inherited ? [] : this.#road();
    const { variant, fen, ending } = await api.position(
      {
        variant: this.#inherited ?? this.#rules.variant,
        fen: this.#field('fen') || null,
        road: road.length > 0 ? road : undefined,
        moves: [],
      },
      signal,
    );
    const colour = this.#field('colour');
    /** @type {Color} */
    const mine =
      colour === 'black' || (colour === 'random' && Math.random() < 0.5) ? 'black' : 'white';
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
    await this.#state.load(library.create(sheet), { signal });
    this.#dialog.close();
    this.#onStart();
  }
}
