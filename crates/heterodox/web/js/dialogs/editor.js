// The dialog that sets up a position. The server judges it after every change.

/** @import { Catalogue, View } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { reason } from '../backend/errors.js';
import { capitalise, plural } from '../store/format.js';
import { newGameData } from '../store/game.js';
import * as library from '../store/library.js';
import { openStored } from '../store/lookup.js';
import { titlesOf } from '../store/variants.js';
import { find } from '../board/dom.js';
import { sentence } from '../board/notice.js';
import { FormDialog } from './dialog.js';
import { Draft } from './draft.js';
import { EditorBoard } from './editor-board.js';
import { RulesField } from './rules-field.js';

/** @param {View} view */
function summary({ side, player, series, check, ending }) {
  if (ending) return `The game is over here: ${ending.reason}.`;
  const turn = `${capitalise(side)} to move${check ? ', in check' : ''}.`;
  if (!series) return turn;
  return `${turn} ${capitalise(player)}’s series of ${series.number}, ${plural(series.pliesLeft, 'move')} left.`;
}

export class Editor {
  #state;
  #catalogue;
  #rules;
  #dialog = new FormDialog('#editor', () => this.#finish((view) => this.#analyse(view)));
  #easel = new EditorBoard(() => this.#judge());
  #fen = find('#editor-fen', HTMLInputElement);
  #side = find('#editor-side', HTMLSelectElement);
  #number = find('#editor-number', HTMLInputElement);
  #passing = find('#editor-passing', HTMLInputElement);
  #barred = find('#editor-barred', HTMLSelectElement);
  #rights = [...find('#editor-castling').querySelectorAll('input')];
  #draft;
  /** The rules that the draft was made for. */
  #variant;
  /** @type {Promise<View> | null} The server's word on the latest change. */
  #verdict = null;

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   * @param {(position: View) => void} play Starts a game from a position.
   */
  constructor(state, catalogue, play) {
    this.#state = state;
    this.#catalogue = catalogue;
    this.#draft = new Draft(state.view);
    this.#variant = state.view.variant;
    this.#rules = new RulesField(find('#editor .rules'), catalogue);
    find('#editor .rules').addEventListener('input', () => this.#changeRules());
    find('#editor-turn').addEventListener('input', ({ target }) => this.#readFields(target));
    this.#fen.addEventListener('input', () => this.#load(this.#fen.value));
    const playFrom = (/** @type {View} */ position) => {
      // Closing gives back the focus, so it comes before the next dialog takes that.
      this.#dialog.close();
      play(position);
    };
    find('#editor-play').addEventListener('click', () =>
      this.#dialog.attempt(() => this.#finish(playFrom)),
    );
    find('#editor-start').addEventListener('click', () => this.#load(null));
    find('#editor-clear').addEventListener('click', () => {
      this.#draft.clear();
      this.#easel.draw();
      this.#judge();
    });
  }

  open() {
    this.#rules.variant = this.#state.view.variant;
    this.#adopt(this.#state.view);
    this.#judge();
    this.#dialog.open();
  }

  /** @param {string | null} fen */
  #ask(fen) {
    return api.position({ variant: this.#rules.variant, fen, moves: [] });
  }

  /**
   * @param {View} view
   * @param {Draft} draft
   */
  #adopt(view, draft = new Draft(view)) {
    this.#draft = draft;
    this.#variant = view.variant;
    this.#dialog.element.dataset.family = view.family;
    for (const part of this.#dialog.element.querySelectorAll('[data-road]')) {
      part.toggleAttribute(
        'hidden',
        part.getAttribute('data-road') !== String(draft.road !== null),
      );
    }
    find('#editor-joining').hidden = !view.crowds;
    find('#editor-crowds', HTMLInputElement).checked = view.crowds;
    find('#editor-rules').textContent = titlesOf(this.#catalogue, view.variant).join(', ');
    this.#side.value = draft.side;
    this.#number.value = draft.number;
    this.#easel.show(draft, view.kinds, this.#state.bottom);
  }

  /** @param {EventTarget | null} field The one that has changed. */
  #readFields(field) {
    const draft = this.#draft;
    const side = this.#side.value === 'black' ? 'black' : 'white';
    draft.setTurn(side, this.#number.value.trim() || '1');
    this.#side.value = draft.side;
    if (field === this.#side) this.#number.value = draft.number;
    if (field === this.#side) draft.passing = '-';
    if (field === this.#passing)
      draft.passing = this.#passing.value.replace(/\s/g, '').toLowerCase() || '-';
    if (field === this.#barred) draft.passing = this.#barred.value;
    const right = this.#rights.find((tick) => tick === field);
    if (right) draft.rights[right.checked ? 'add' : 'delete'](right.value);
    this.#judge();
  }

  /** The units stay if the game does, unless they stand as at the start: that may differ by armies. */
  #changeRules() {
    this.#consult(async (isLatest) => {
      const before = { variant: this.#variant, fen: null, moves: [] };
      const [old, start] = await Promise.all([api.position(before), this.#ask(null)]);
      if (!isLatest()) return start;
      const stays = start.family === old.family && this.#draft.fen([]) !== new Draft(old).fen([]);
      this.#draft.rest = [];
      this.#adopt(start, stays ? this.#draft : undefined);
      return this.#check(isLatest);
    });
  }

  /** @param {string | null} fen None for the start. */
  #load(fen) {
    this.#consult(async (isLatest) => {
      const view = await this.#ask(fen);
      if (!isLatest()) return view;
      this.#adopt(view);
      return this.#check(isLatest);
    });
  }

  #judge() {
    this.#consult((isLatest) => this.#check(isLatest));
  }

  /**
   * Asks which castling rights the position can have, and then for it with those that are wanted.
   * @param {() => boolean} isLatest
   */
  async #check(isLatest) {
    const draft = this.#draft;
    const showFen = (/** @type {string} */ fen) => {
      if (isLatest() && document.activeElement !== this.#fen) this.#fen.value = fen;
    };
    if (document.activeElement !== this.#passing)
      this.#passing.value = draft.passing.replace('-', '');
    this.#barred.value = draft.passing;
    const rights = draft.road ? [] : this.#rights.map(({ value }) => value);
    const allows = (/** @type {string} */ right) =>
      this.#ask(draft.fen([right])).then(Boolean, () => false);
    const allowed = await Promise.all(rights.map(allows));
    if (isLatest()) {
      for (const [index, tick] of this.#rights.entries()) {
        tick.disabled = !allowed[index];
        tick.checked = !tick.disabled && draft.rights.has(tick.value);
      }
    }
    const fen = draft.fen(
      rights.filter((right, index) => allowed[index] && draft.rights.has(right)),
    );
    showFen(fen);
    const view = await this.#ask(fen);
    showFen(view.fen);
    return view;
  }

  /** @param {(isLatest: () => boolean) => Promise<View>} question Its answer is shown unless overtaken. */
  #consult(question) {
    const line = find('#editor-verdict');
    const isLatest = () => this.#verdict === verdict;
    const tell = (/** @type {string} */ text, /** @type {boolean} */ valid) => {
      if (!isLatest()) return;
      line.textContent = text;
      line.classList.toggle('fault', !valid);
    };
    /** @type {Promise<View>} */
    const verdict = Promise.resolve(isLatest).then(question);
    this.#verdict = verdict;
    this.#dialog.error.replaceChildren();
    verdict.then(
      (view) => tell(summary(view), true),
      (error) => tell(`${sentence(reason(error).replace(/^not a position of \S+: /, ''))}.`, false),
    );
  }

  /** @param {(position: View) => unknown} use */
  async #finish(use) {
    // A refusal is on show already.
    const view = await this.#verdict?.catch(() => null);
    if (!view) return find('#editor-verdict').focus();
    await use(view);
    this.#dialog.close();
  }

  /** @param {View} position */
  async #analyse({ variant, fen }) {
    const { id } = await library.admit(newGameData({ variant, fen, seats: null }));
    await openStored(this.#state, id);
  }
}
