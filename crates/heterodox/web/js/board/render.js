// Draws the board: squares, units, targets and arrows. Input is in mover.js.

/** @import { Colour, Move, Path, Square, Unit, View } from '../backend/protocol.js' */
/** @import { Point } from './grid.js' */
import { capitalise } from '../store/format.js';
import { arrow } from './arrows.js';
import { find, html, icon } from './dom.js';
import { Grid } from './grid.js';
import { piece } from './pieces.js';

/** @typedef {{square: Square, letter: string | null}} Selection A kind of unit, or a Road square. */

const GLIDE_MS = 200;

export class Board {
  element = find('#board');
  grid = new Grid(0, 'white');
  /** @type {Map<Square, HTMLElement>} */
  cells = new Map();
  /** @type {Map<Unit, SVGElement>} */
  #figures = new Map();
  /** @type {Path | null} */
  #advice = null;
  /** @type {Path | null} */
  #preview = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {View} view
   * @param {Colour} bottom
   * @param {boolean} glide Whether the last move was just made, and not by dragging.
   */
  show(view, bottom, glide) {
    if (view.size !== this.grid.size || bottom !== this.grid.bottom) {
      this.#layOut(new Grid(view.size, bottom));
    }
    if (view !== this.view) this.#advice = null;
    this.view = view;
    this.element.dataset.family = view.family;
    this.#figures = new Map(view.units.map((unit) => [unit, this.#figure(unit)]));
    find('#units').replaceChildren(...this.#figures.values());
    this.mark(null, []);
    if (glide && view.last) this.#glide(view.last);
  }

  /**
   * Shows what is picked, and where it can go.
   * @param {Selection | null} pick
   * @param {Move[]} moves
   */
  mark(pick, moves) {
    const { view } = this;
    for (const [square, cell] of this.cells) {
      const units = this.unitsOn(square);
      const arrivals = moves.filter(({ to }) => to === square);
      const states = {
        road: view.road.includes(square),
        occupied: units.length > 0,
        crowd: units.length > 1,
        check: view.check === square,
        last: view.last?.from === square || view.last?.to === square,
        picked: pick?.square === square,
        target: arrivals.length > 0 && pick?.square !== square,
        capture: arrivals.some(({ capture }) => capture),
        borrowed: arrivals.length > 0 && arrivals.every(({ borrowed }) => borrowed),
        tornado: moves.some(({ tornadoes }) => tornadoes.includes(square)),
      };
      for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
      const mildew = view.mildew.find((entry) => entry.square === square);
      cell.querySelector('.mildew')?.remove();
      if (mildew?.chip) cell.append(html('span', { class: 'mildew chip' }));
      else if (mildew) cell.append(html('span', { class: 'mildew' }, String(mildew.count)));
      const words = [
        square,
        ...units.map(({ side, name }) => `${capitalise(side)} ${name}`),
        states.road && 'Road',
        mildew && (mildew.chip ? 'chip of mildew' : `mildew ${mildew.count}`),
        states.check && 'in check',
        states.tornado && 'Tornado',
        states.target && (states.borrowed ? 'target by a borrowed power' : 'target'),
      ];
      cell.ariaLabel = words.filter(Boolean).join(', ');
      cell.ariaSelected = String(states.picked);
    }
    const chosen = pick && this.pieceOf(pick);
    for (const [{ square }, figure] of this.#figures) {
      figure.classList.toggle('passed-over', square === pick?.square && figure !== chosen);
    }
    this.preview(null);
  }

  /** @param {Path | null} path The engine's choice. It goes when the position does. */
  suggest(path) {
    this.#advice = path;
    this.#drawArrows();
  }

  /** @param {Path | null} path A move that is about to be made. */
  preview(path) {
    this.#preview = path;
    this.#drawArrows();
  }

  /** @param {Square} square */
  unitsOn(square) {
    return this.view.units.filter((unit) => unit.square === square);
  }

  /** @param {Selection} pick */
  pieceOf({ square, letter }) {
    const unit = this.unitsOn(square).findLast((unit) => unit.letter === letter);
    return unit && this.#figures.get(unit);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = this.grid.size / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  /**
   * @param {HTMLElement | SVGElement} element
   * @param {Point} corner
   * @param {number} size
   */
  place(element, { x, y }, size) {
    const percent = (/** @type {number} */ squares) => `${(100 * squares) / this.grid.size}%`;
    const [left, top, width] = [x, y, size].map(percent);
    Object.assign(element.style, { left, top, width, height: width });
  }

  /** @param {Grid} grid */
  #layOut(grid) {
    const last = grid.size - 1;
    const focused = [...this.cells].find(([, cell]) => cell === document.activeElement)?.[0];
    const kept = grid.size === this.grid.size ? focused : undefined;
    const tabStop = kept ?? grid.squareAt({ x: 0, y: last });
    this.grid = grid;
    this.cells.clear();
    const rows = grid.rows().map((squares, y) => {
      const cells = squares.map((square, x) => {
        const cell = html(
          'div',
          {
            role: 'gridcell',
            class: Grid.isDark(square) ? 'square dark' : 'square light',
            tabindex: square === tabStop ? 0 : -1,
            'data-square': square,
          },
          y === last && html('span', { class: 'file' }, square.charAt(0)),
          x === 0 && html('span', { class: 'rank' }, square.slice(1)),
          html('span', { class: 'spot' }),
          icon('tornado'),
        );
        this.cells.set(square, cell);
        return cell;
      });
      return html('div', { role: 'row' }, ...cells);
    });
    find('#squares').replaceChildren(...rows);
    if (kept) this.cells.get(kept)?.focus();
    find('#arrows', SVGSVGElement).setAttribute('viewBox', `0 0 ${grid.size} ${grid.size}`);
  }

  /** @param {Unit} unit */
  #figure({ square, side, letter, slot }) {
    const figure = piece(side, letter);
    const { x, y } = this.grid.corner(square);
    figure.dataset.unit = letter + square;
    this.place(figure, { x: x + slot.x, y: y + slot.y }, slot.size);
    return figure;
  }

  /** @param {Move} move */
  #glide({ from, to, letter, promotion, tornadoes }) {
    const figure = this.pieceOf({ square: to, letter: promotion?.letter ?? letter });
    if (!figure || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const pixels = this.element.clientWidth / this.grid.size;
    const end = this.grid.corner(to);
    const stops = [from, ...tornadoes.slice(0, 1), to].map((square) => {
      const { x, y } = this.grid.corner(square);
      return { translate: `${(x - end.x) * pixels}px ${(y - end.y) * pixels}px`, zIndex: 3 };
    });
    figure.animate(stops, { duration: GLIDE_MS * (stops.length - 1), easing: 'ease-in-out' });
  }

  #drawArrows() {
    const trail = this.#preview ?? this.view.last;
    // Two marked squares tell an ordinary move, but not a detour or a shift.
    const needsTrail = trail && (trail.tornadoes.length > 0 || trail.letter === null);
    find('#arrows', SVGSVGElement).replaceChildren(
      ...(needsTrail ? [arrow(this.grid, trail, 'trail')] : []),
      ...(this.#advice ? [arrow(this.grid, this.#advice, 'advice')] : []),
    );
  }
}
