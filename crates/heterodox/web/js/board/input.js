// Turns clicks, drags, taps and keys on the board into moves.

/** @import { Colour, Square, Uci, Unit, View } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
/** @import { Point } from './grid.js' */
/** @import { Board, Selection } from './render.js' */
import { capitalise } from '../store/format.js';
import { equal } from '../store/game.js';
import { find, html } from './dom.js';
import { notify, report } from './notice.js';
import { chooseMove } from './picker.js';
import { showSelection } from './selection.js';

/** How far a press must travel, in squares, to be a drag and not a click. */
const DRAG_THRESHOLD = 0.15;

/** @type {Record<string, Point>} */
export const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class BoardInput {
  #state;
  #board;
  /** @type {Selection | null} */
  #pick = null;
  /** @type {{start: Point, again: boolean, held: HTMLElement | SVGElement | null} | null} */
  #press = null;
  #dropped = false;
  /** @type {Square | null} Where the last press sent a move, if the position has not changed since. */
  #sent = null;

  /**
   * @param {State} state
   * @param {Board} board
   */
  constructor(state, board) {
    this.#state = state;
    this.#board = board;
    /** @type {{view: View, whyLocked: string | null, bottom: Colour, moves: Uci[]} | null} */
    let shown = null;
    state.watch(() => {
      const { view, whyLocked, bottom } = state;
      const moves = state.cursor.moves();
      const before = shown;
      shown = { view, whyLocked, bottom, moves };
      const moved = before?.view !== view || before.whyLocked !== whyLocked;
      if (!moved && before.bottom === bottom) return;
      find('#picker', HTMLDialogElement).close();
      this.#redraw(moved && equal(moves.slice(0, -1), before?.moves) && !this.#dropped);
      if (!moved) return;
      this.#sent = null;
      notify('');
    });
    const { element } = board;
    element.addEventListener('pointerdown', (event) => this.#onPress(event));
    element.addEventListener('pointermove', (event) => this.#onTravel(event));
    element.addEventListener('pointerup', (event) => this.#onRelease(event));
    element.addEventListener('pointercancel', () => this.#redraw());
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    element.addEventListener('mousedown', (event) => event.preventDefault());
    element.addEventListener('keydown', (event) => this.#onKey(event));
  }

  #redraw(glide = false) {
    this.#press = null;
    this.#dropped = false;
    this.#board.show(this.#state.view, this.#state.bottom, glide);
    this.#board.element.classList.toggle('open', !this.#state.whyLocked);
    find('#selection').hidden = this.#state.whyLocked !== null;
    this.#choose(null);
  }

  /** @param {Selection | null} pick */
  #moves(pick = this.#pick) {
    const { moves } = this.#state.view;
    return moves.filter(({ from, letter }) => from === pick?.square && letter === pick.letter);
  }

  /**
   * @param {Square | null} square
   * @param {Selection | null} pick
   */
  #movesTo(square, pick = this.#pick) {
    return this.#moves(pick).filter(({ from, to }) => to === square && to !== from);
  }

  /**
   * @param {Selection | null} pick
   * @param {Selection | null} joiner What was picked before, if that can move to this square.
   */
  #choose(pick, joiner = null) {
    const unit =
      joiner && this.#board.unitsOn(joiner.square).find(({ letter }) => letter === joiner.letter);
    this.#pick = pick;
    const moves = this.#moves();
    this.#board.mark(pick, moves);
    showSelection(this.#state.view, pick, moves, {
      choose: (letter) => pick && this.#choose({ square: pick.square, letter }),
      play: (move) => this.#submit(move.uci),
      join: pick && unit ? { unit, run: () => this.#moveTo(joiner, pick.square) } : null,
    });
    if (pick) notify('');
  }

  /**
   * What can be picked on a square, nearest to a point first.
   * @param {Square} square
   * @param {Point} [point]
   * @returns {Selection[]}
   */
  #picksOn(square, point) {
    const { side, road } = this.#state.view;
    const units = this.#board.unitsOn(square);
    if (units.length === 0) return road.includes(square) ? [{ square, letter: null }] : [];
    if (point) {
      const corner = this.#board.grid.corner(square);
      const distance = (/** @type {Unit} */ { slot: { x, y, size } }) =>
        Math.hypot(corner.x + x + size / 2 - point.x, corner.y + y + size / 2 - point.y);
      units.sort((a, b) => distance(a) - distance(b));
    }
    const letters = units.filter((unit) => unit.side === side).map(({ letter }) => letter);
    return [...new Set(letters)].map((letter) => ({ square, letter }));
  }

  /**
   * A click or key on a square other than the picked one. One on a unit of the same side is a change
   * of mind, unless Shift is held. One on the Road is the picked unit's move, even if that is refused.
   * @param {Square} square
   * @param {{shiftKey: boolean}} event
   * @param {Point} [point]
   */
  #activate(square, { shiftKey }, point) {
    const before = this.#pick;
    const [pick] = this.#picksOn(square, point);
    const reaches = this.#movesTo(square).length > 0;
    const repeated = this.#sent === square;
    this.#sent = null;
    if (pick?.letter && !(shiftKey && reaches)) {
      this.#choose(pick, reaches ? before : null);
    } else if (before && !(pick && before.letter === null)) {
      this.#sent = square;
      this.#moveTo(before, square);
    } else if (pick) {
      // A double click, or a second try at a refused move, is no wish to shift the Road.
      if (!repeated) this.#choose(pick);
    } else if (this.#board.unitsOn(square).length > 0) {
      notify(`A ${capitalise(this.#state.view.side)} piece moves next.`);
    }
  }

  /**
   * Asking again for the picked square goes on to the crowd's next kind, and at last lets go.
   * @param {Selection} pick
   */
  #cycle({ square, letter }) {
    const picks = this.#picksOn(square);
    this.#choose(picks[picks.findIndex((pick) => pick.letter === letter) + 1] ?? null);
  }

  /**
   * @param {Selection} pick
   * @param {Square} square
   */
  async #moveTo(pick, square) {
    const moves = this.#movesTo(square, pick);
    const move = moves.length > 1 ? await chooseMove(this.#board, moves) : moves[0];
    if (move === null) this.#redraw();
    // An illegal move is sent all the same, for the server to say what is wrong with it.
    else this.#submit(move?.uci ?? `${pick.letter ?? 'Y'}${pick.square}-${square}`);
  }

  /** @param {string} text */
  #submit(text) {
    this.#pick = null;
    this.#state.play(text).catch((error) => {
      this.#redraw();
      report(error);
    });
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const point = this.#board.pointOf(event);
    const square = this.#board.grid.squareAt(point);
    if (!square || !event.isPrimary) return;
    if (this.#state.whyLocked) return notify(this.#state.whyLocked);
    if (event.button !== 0) return this.#redraw();
    const before = this.#pick;
    if (before?.square === square) this.#choose(this.#picksOn(square, point)[0] ?? null);
    else this.#activate(square, event, point);
    if (this.#pick?.square !== square) return;
    const again = before?.square === square && before.letter === this.#pick.letter;
    this.#press = { start: point, again, held: null };
    this.#board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onTravel(event) {
    const [press, pick, board] = [this.#press, this.#pick, this.#board];
    if (!pick || !event.isPrimary) return;
    const point = board.pointOf(event);
    board.preview(this.#movesTo(board.grid.squareAt(point))[0] ?? null);
    if (!press) return;
    const travelled = Math.hypot(point.x - press.start.x, point.y - press.start.y);
    if (!press.held && travelled < DRAG_THRESHOLD) return;
    press.held ??=
      board.pieceOf(pick) ?? find('#units').appendChild(html('div', { class: 'brick' }));
    press.held.classList.add('held');
    board.place(press.held, { x: point.x - 0.5, y: point.y - 0.5 }, 1);
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const [press, pick] = [this.#press, this.#pick];
    if (!press || !pick || !event.isPrimary) return;
    this.#press = null;
    const square = this.#board.grid.squareAt(this.#board.pointOf(event));
    if (!press.held) {
      if (press.again) this.#choose(null);
    } else if (square && square !== pick.square) {
      this.#dropped = true;
      this.#moveTo(pick, square);
    } else {
      this.#redraw();
      if (square) this.#choose(pick);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { grid, cells } = this.#board;
    const cell = event.target;
    if (!(cell instanceof HTMLElement) || !cell.dataset.square || event.altKey) return;
    const square = cell.dataset.square;
    const step = ARROW_KEYS[event.key];
    if (step) {
      const { x, y } = grid.corner(square);
      const next = grid.squareAt({ x: x + step.x, y: y + step.y }) ?? square;
      cell.tabIndex = -1;
      cells.get(next)?.setAttribute('tabindex', '0');
      cells.get(next)?.focus();
      this.#board.preview(this.#movesTo(next)[0] ?? null);
    } else if (event.key === 'Escape') {
      this.#choose(null);
    } else if (event.key !== 'Enter' && event.key !== ' ') {
      return;
    } else if (this.#pick?.square === square) {
      this.#cycle(this.#pick);
    } else if (this.#state.whyLocked) {
      notify(this.#state.whyLocked);
    } else {
      this.#activate(square, event);
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
