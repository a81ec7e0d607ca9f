// The dialog that starts a game.

/** @import { Catalogue, Color, FamilyInfo, Square, Tags } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { capitalise, pgnDate } from '../store/format.js';
import { newGameData, other } from '../store/game.js';
import * as library from '../store/library.js';
import { titlesOf, withTitles } from '../store/variants.js';
import { button, find, html } from '../board/dom.js';
import { Grid } from '../board/grid.js';
import { drawing } from '../board/pieces.js';
import { DefinitionList } from './definition-list.js';
import { FormDialog } from './dialog.js';
import { gameOf } from './preview.js';
import { RulesField } from './rules-field.js';

const FIRST_LEVEL = 2;

/** The tile that stands for all the games by definition. */
const DEFINED = {
  family: 'defined',
  roads: [],
  introduction: {
    name: 'More games',
    summary: 'Chess960 and dozens more, or your own.',
    emblem: '',
  },
};

/**
 * @param {FamilyInfo | typeof DEFINED} info
 * @param {number} index
 */
function tile({ family, roads, introduction: { name, summary, emblem } }, index) {
  const pictures = [...emblem].map((letter) =>
    drawing(letter === letter.toUpperCase() ? 'white' : 'black', { drawing: letter.toUpperCase() }),
  );
  if (!emblem) pictures.push(drawing('white', { drawing: 'camel' }));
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
  #definitions;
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
  /** Whether the chosen definition can start from a shuffled array. */
  #canShuffle = false;
  #onStart = () => {};

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   * @param {(source?: string) => void} define Opens the editor of definitions.
   */
  constructor(state, catalogue, define) {
    this.#state = state;
    this.#catalogue = catalogue;
    this.#rules = new RulesField(find('#new-game .rules'), catalogue);
    const onRead = (/** @type {boolean} */ canShuffle) => {
      if (this.#inherited === null) this.#canShuffle = canShuffle;
      this.#refresh();
    };
    this.#definitions = new DefinitionList(catalogue, onRead, (error) => this.#dialog.fail(error));
    /** @param {string} [source] */
    const edit = (source) => {
      this.#dialog.close();
      define(source);
    };
    find('#write-definition').addEventListener('click', () => edit());
    find('#change-definition').addEventListener('click', () =>
      edit(this.#definitions.chosen?.name),
    );
    find('#new-game .games').replaceChildren(...[...catalogue.games, DEFINED].map(tile));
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
   * @param {{variant: string, fen?: string, canShuffle?: boolean} | null} position The rules, and
   *   where to start unless that is as usual.
   * @param {() => void} onStart
   */
  open(position = null, onStart = () => {}) {
    this.#onStart = onStart;
    this.#inherited = position?.variant ?? null;
    this.#canShuffle = position?.canShuffle ?? false;
    const [title] = titlesOf(this.#catalogue, this.#inherited ?? '');
    const what = position?.fen ? 'from this position' : title;
    find('#new-game-title').textContent = position ? `Play ${what}` : 'New game';
    // The list is drawn afresh, since a definition may have been typed meanwhile.
    find('#definitions').hidden = true;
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
    const isDefined = !info && this.#inherited === null;
    if (isDefined && find('#definitions').hidden) this.#definitions.refresh();
    find('#definitions').hidden = !isDefined;
    find('#new-game .rules').hidden = !info;
    find('#roads').hidden = !info?.roads.length;
    find('#shuffling').hidden =
      !this.#canShuffle || this.#field('fen') !== '' || (!isDefined && this.#inherited === null);
    if (info && info !== this.#info) {
      this.#info = info;
      this.#rules.list([info]);
      this.#roadChosen = false;
      this.#roadBox.value = '';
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
    const chosen = !find('#definitions').hidden && this.#definitions.chosen;
    const rules = chosen ? (await gameOf(chosen.text)).variant : this.#inherited;
    const road = rules ? [] : this.#road();
    const { variant, fen, ending } = await api.position(
      {
        variant: rules ?? this.#rules.variant,
        fen: this.#field('fen') || null,
        road: road.length > 0 ? road : undefined,
        shuffle: this.#field('shuffle') ? Math.floor(Math.random() * 2 ** 32) : null,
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
