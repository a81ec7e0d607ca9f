// Turns clicks, drags, taps and keys on the board into moves.

/** @import { Color, Square, Uci, Unit, View } from '../backend/protocol.js' */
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
/** How much nearer a press must be to another unit of a crowd, in squares, to leave the selected one. */
const SELECTED_BIAS = 0.15;

/**
 * A pointer that is down on the selected square.
 * @typedef {object} Press
 * @property {Point} start
 * @property {Selection} dragged What a drag would move.
 * @property {(() => void) | null} onClick What to do if it ends without a drag.
 * @property {HTMLElement | SVGElement | null} held The picture that follows it, once it drags.
 */

export class BoardInput {
  #state;
  #board;
  /** @type {Selection | null} */
  #selection = null;
  /** @type {Press | null} */
  #press = null;
  #wasDropped = false;
  /** @type {Square | null} The target of the last press, if the position has not changed since. */
  #lastTarget = null;

  /**
   * @param {State} state
   * @param {Board} board
   */
  constructor(state, board) {
    this.#state = state;
    this.#board = board;
    /** @type {{view: View, whyLocked: string | null, bottom: Color, moves: Uci[]} | null} */
    let shown = null;
    state.watch(() => {
      const { view, whyLocked, bottom } = state;
      const moves = state.cursor.moves();
      const before = shown;
      shown = { view, whyLocked, bottom, moves };
      const moved = before?.view !== view || before.whyLocked !== whyLocked;
      if (!moved && before.bottom === bottom) return;
      find('#picker', HTMLDialogElement).close();
      this.#redraw(moved && equal(moves.slice(0, -1), before?.moves) && !this.#wasDropped);
      if (!moved) return;
      this.#lastTarget = null;
      notify('');
    });
    const { element } = board;
    element.addEventListener('pointerdown', (event) => this.#onPress(event));
    element.addEventListener('pointermove', (event) => this.#onPointerMove(event));
    element.addEventListener('pointerup', (event) => this.#onRelease(event));
    element.addEventListener('pointercancel', () => this.#redraw());
    element.addEventListener('keydown', (event) => this.#onKey(event));
    // While a square has the focus, the arrow keys go from square to square. After a click they
    // should step through the game, so a click leaves no focus on the board or on its buttons.
    for (const part of [element, find('#selection')]) {
      part.addEventListener('mousedown', (event) => event.preventDefault());
      part.addEventListener('pointerdown', releaseFocus, { capture: true });
    }
  }

  #redraw(animate = false) {
    this.#press = null;
    this.#wasDropped = false;
    this.#board.show(this.#state.view, this.#state.bottom, animate);
    this.#board.element.classList.toggle('open', !this.#state.whyLocked);
    find('#selection').hidden = this.#state.whyLocked !== null;
    this.#select(null);
  }

  /** @param {Selection | null} selection */
  #moves(selection = this.#selection) {
    if (!selection) return [];
    const { square, letter, via } = selection;
    return this.#state.view.moves.filter(
      (move) =>
        move.from === square && move.letter === letter && (!via || move.tornadoes.includes(via)),
    );
  }

  /**
   * @param {Square | null} square
   * @param {Selection | null} selection
   */
  #movesTo(square, selection = this.#selection) {
    return this.#moves(selection).filter(({ from, to }) => to === square && to !== from);
  }

  /**
   * Whether going to a square can only be the first leg of a move.
   * @param {Selection} selection
   * @param {Square} square
   */
  #isFirstLeg({ square: from, letter }, square) {
    const moves = this.#moves({ square: from, letter });
    const isTornado = moves.some(({ tornadoes }) => tornadoes.includes(square));
    return isTornado && !moves.some(({ to }) => to === square);
  }

  /**
   * @param {Selection | null} selection
   * @param {Selection | null} joiner What was selected before, if that can move to this square.
   */
  #select(selection, joiner = null) {
    const unit =
      joiner && this.#board.unitsOn(joiner.square).find(({ letter }) => letter === joiner.letter);
    this.#selection = selection;
    const moves = this.#moves();
    this.#board.mark(selection, moves);
    showSelection(this.#state.view, selection, moves, {
      choose: (letter) =>
        selection && this.#select({ square: selection.square, letter, byButton: true }),
      play: (move) => this.#submit(move.uci),
      join: selection && unit ? { unit, run: () => this.#moveTo(joiner, selection.square) } : null,
    });
    if (selection) notify('');
  }

  /**
   * What can be selected on a square, nearest to a point first.
   * @param {Square} square
   * @param {Point} [point]
   * @returns {Selection[]}
   */
  #candidates(square, point) {
    const { side, terrain, terrainLetter } = this.#state.view;
    const units = this.#board.unitsOn(square);
    const canShift = terrainLetter && terrain.includes(square);
    if (units.length === 0) return canShift ? [{ square, letter: null }] : [];
    if (point) {
      const corner = this.#board.grid.corner(square);
      const selected = this.#selection?.square === square && this.#selection.letter;
      const distance = (/** @type {Unit} */ { letter, slot: { x, y, size } }) =>
        Math.hypot(corner.x + x + size / 2 - point.x, corner.y + y + size / 2 - point.y) -
        (letter === selected ? SELECTED_BIAS : 0);
      units.sort((a, b) => distance(a) - distance(b));
    }
    const letters = units.filter((unit) => unit.side === side).map(({ letter }) => letter);
    return [...new Set(letters)].map((letter) => ({ square, letter }));
  }

  /**
   * A click or key on a square other than the selected one.
   * @param {Square} square
   * @param {{shiftKey: boolean}} event
   * @param {Point} [point]
   */
  #activate(square, { shiftKey }, point) {
    const before = this.#selection;
    const [candidate] = this.#candidates(square, point);
    const reaches = this.#movesTo(square).length > 0;
    const isRepeated = this.#lastTarget === square;
    this.#lastTarget = null;
    if (before && before.via !== square && this.#isFirstLeg(before, square)) {
      this.#select({ ...before, via: square });
    } else if (candidate?.letter && !(reaches && (shiftKey || !this.#state.view.crowds))) {
      // A click on a unit of the same side selects it. Only with Shift does it join that unit.
      // Where there are no crowds, a move onto it is castling.
      this.#select(candidate, reaches ? before : null);
    } else if (before && !(candidate && before.letter === null)) {
      this.#lastTarget = square;
      this.#moveTo(before, square);
    } else if (candidate) {
      // A double click on the Road, or a second try at a refused move, must not select the Road.
      if (!isRepeated) this.#select(candidate);
    } else if (this.#board.unitsOn(square).length > 0) {
      notify(`A ${capitalise(this.#state.view.side)} piece moves next.`);
    }
  }

  /**
   * Enter on the selected square goes on to the crowd's next kind, and after the last deselects.
   * @param {Selection} selection
   */
  #cycle({ square, letter }) {
    const candidates = this.#candidates(square);
    this.#select(candidates[candidates.findIndex((it) => it.letter === letter) + 1] ?? null);
  }

  /**
   * @param {Selection} selection
   * @param {Square} square
   */
  async #moveTo(selection, square) {
    const { square: from, letter, via } = selection;
    const moves = this.#movesTo(square, selection);
    if (moves.length === 0 && this.#isFirstLeg(selection, square)) {
      this.#redraw();
      return this.#select({ ...selection, via: square });
    }
    if (moves.length === 0 && via) {
      this.#redraw();
      this.#select(selection);
      return notify(`The second leg cannot go from ${via} to ${square}.`);
    }
    const move = moves.length > 1 ? await chooseMove(this.#board, moves) : moves[0];
    if (move === null) return this.#redraw();
    // An illegal move is sent all the same, for the backend to say what is wrong with it.
    // A promoted form is not written with its own letter, and is never in a crowd.
    const isPromoted = this.#board.unitsOn(from).some(({ promoted }) => promoted);
    const mover = isPromoted ? '' : (letter ?? this.#state.view.terrainLetter);
    this.#submit(move?.uci ?? `${mover}${from}-${square}`);
  }

  /** @param {string} text */
  #submit(text) {
    this.#selection = null;
    this.#state.play(text).catch((error) => {
      this.#redraw();
      report(error);
    });
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const start = this.#board.pointOf(event);
    const square = this.#board.grid.squareAt(start);
    if (!square || !event.isPrimary) return;
    if (this.#state.whyLocked) return notify(this.#state.whyLocked);
    if (event.button !== 0) return this.#redraw();
    const before = this.#selection;
    const [nearest] = this.#candidates(square, start);
    if (before?.square === square && nearest) {
      const isSame = nearest.letter === before.letter;
      // The kind that was chosen by its button is dragged from anywhere on the square.
      const dragged = isSame || before.byButton ? before : nearest;
      const onClick = () => this.#select(isSame && !before.via ? null : nearest);
      this.#press = { start, dragged, onClick, held: null };
    } else {
      this.#activate(square, event, start);
      // A drag from a Tornado of one's own side moves that unit.
      const now = this.#selection;
      const dragged = now?.via === square ? nearest : now?.square === square && now;
      if (!dragged) return;
      this.#press = { start, dragged, onClick: null, held: null };
    }
    this.#board.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #onPointerMove(event) {
    const [press, board] = [this.#press, this.#board];
    if (!this.#selection || !event.isPrimary) return;
    const point = board.pointOf(event);
    if (press && !press.held) {
      if (Math.hypot(point.x - press.start.x, point.y - press.start.y) < DRAG_THRESHOLD) return;
      if (press.dragged !== this.#selection) this.#select(press.dragged);
      press.held =
        board.pieceOf(press.dragged) ?? find('#units').appendChild(html('div', { class: 'brick' }));
      press.held.classList.add('held');
    }
    if (press?.held) board.place(press.held, { x: point.x - 0.5, y: point.y - 0.5 }, 1);
    this.#preview(board.grid.squareAt(point));
  }

  /** @param {Square | null} square */
  #preview(square) {
    const [move] = this.#movesTo(square);
    const via = this.#selection?.via;
    this.#board.preview(move ? { ...move, tornadoes: via ? [via] : move.tornadoes } : null);
  }

  /** @param {PointerEvent} event */
  #onRelease(event) {
    const [press, selection] = [this.#press, this.#selection];
    if (!press || !selection || !event.isPrimary) return;
    this.#press = null;
    const square = this.#board.grid.squareAt(this.#board.pointOf(event));
    if (!press.held) {
      press.onClick?.();
    } else if (square && square !== selection.square) {
      this.#wasDropped = true;
      this.#moveTo(selection, square);
    } else {
      this.#redraw();
      if (square) this.#select(selection);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { grid, cells } = this.#board;
    const cell = event.target;
    if (!(cell instanceof HTMLElement) || !cell.dataset.square || event.altKey) return;
    const square = cell.dataset.square;
    const next = grid.step(square, event.key);
    if (next) {
      cell.tabIndex = -1;
      cells.get(next)?.setAttribute('tabindex', '0');
      cells.get(next)?.focus();
      this.#preview(next);
    } else if (event.key === 'Escape') {
      this.#select(null);
    } else if (event.key !== 'Enter' && event.key !== ' ') {
      return;
    } else if (this.#selection?.square === square) {
      this.#cycle(this.#selection);
    } else if (this.#state.whyLocked) {
      notify(this.#state.whyLocked);
    } else {
      this.#activate(square, event);
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

function releaseFocus() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest('#board, #selection')) focused.blur();
}
