// Turns clicks, drags, taps and keys on the board into moves.

/** @import { Board, Pick } from './board.js' */
/** @import { Point } from './grid.js' */
/** @import { Square, Unit } from './protocol.js' */
/** @import { Table } from './table.js' */
import { capital, find, html } from './dom.js';
import { notify, report } from './notice.js';
import { pickAmong } from './picker.js';
import { showTray } from './tray.js';

/** How far a press must travel, in squares, to be a drag and not a click. */
const DRAG_THRESHOLD = 0.15;

/** @type {Record<string, Point>} */
const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Mover {
  #table;
  #board;
  /** @type {Pick | null} */
  #pick = null;
  /** @type {{start: Point, again: boolean, held: HTMLElement | SVGElement | null} | null} */
  #press = null;
  #dropped = false;

  /**
   * @param {Table} table
   * @param {Board} board
   */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
    let cursor = table.cursor;
    table.watch(() => {
      const stepped = table.cursor.parent === cursor;
      cursor = table.cursor;
      find('#picker', HTMLDialogElement).close();
      this.#redraw(stepped && !this.#dropped);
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
    this.#board.show(this.#table.view, this.#table.game.bottom, glide);
    this.#board.element.classList.toggle('open', this.#table.open);
    find('#tray').hidden = !this.#table.open;
    this.#choose(null);
  }

  #moves() {
    const pick = this.#pick;
    const { moves } = this.#table.view;
    return moves.filter(({ from, letter }) => from === pick?.square && letter === pick.letter);
  }

  /** @param {Square | null} square */
  #movesTo(square) {
    return this.#moves().filter(({ from, to }) => to === square && to !== from);
  }

  /** @param {Pick | null} pick */
  #choose(pick) {
    this.#pick = pick;
    const moves = this.#moves();
    this.#board.mark(pick, moves);
    showTray(this.#table.view, pick, moves, {
      choose: (letter) => pick && this.#choose({ square: pick.square, letter }),
      play: (move) => this.#submit(move.uci),
    });
    if (pick) notify('');
  }

  /**
   * What can be picked on a square, nearest to a point first.
   * @param {Square} square
   * @param {Point} [point]
   * @returns {Pick[]}
   */
  #picksOn(square, point) {
    const { side, road } = this.#table.view;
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
   * A click or key on a square other than the picked one.
   * @param {Square} square
   * @param {Point} [point]
   */
  #activate(square, point) {
    const [pick] = this.#picksOn(square, point);
    if (pick && this.#movesTo(square).length === 0) this.#choose(pick);
    else if (this.#pick) this.#moveTo(this.#pick, square);
    else if (this.#board.unitsOn(square).length > 0) {
      notify(`A ${capital(this.#table.view.side)} piece moves next.`);
    }
  }

  /**
   * Asking again for the picked square goes on to the crowd's next kind, and at last lets go.
   * @param {Pick} pick
   */
  #cycle({ square, letter }) {
    const picks = this.#picksOn(square);
    this.#choose(picks[picks.findIndex((pick) => pick.letter === letter) + 1] ?? null);
  }

  /**
   * @param {Pick} pick
   * @param {Square} square
   */
  async #moveTo(pick, square) {
    const moves = this.#movesTo(square);
    const move = moves.length > 1 ? await pickAmong(this.#board, moves) : moves[0];
    if (move === null) this.#redraw();
    // An illegal move is sent all the same, for the server to say what is wrong with it.
    else this.#submit(move?.uci ?? `${pick.letter ?? 'Y'}${pick.square}-${square}`);
  }

  /** @param {string} text */
  #submit(text) {
    this.#pick = null;
    this.#table.play(text).catch((error) => {
      this.#redraw();
      report(error);
    });
  }

  /** @param {PointerEvent} event */
  #onPress(event) {
    const point = this.#board.pointOf(event);
    const square = this.#board.grid.squareAt(point);
    if (!square || !event.isPrimary || !this.#table.open) return;
    if (event.button !== 0) return this.#redraw();
    const before = this.#pick;
    if (before?.square === square) this.#choose(this.#picksOn(square, point)[0] ?? null);
    else this.#activate(square, point);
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
      board.figureOf(pick) ?? find('#units').appendChild(html('div', { class: 'brick' }));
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
    } else if (this.#table.open) {
      this.#activate(square);
    }
    event.preventDefault();
    event.stopPropagation();
  }
}
