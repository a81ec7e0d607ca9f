// Draws the board: squares, units, targets and arrows. Input is in input.js.

/** @import { Color, Move, Path, Square, Unit, View } from '../backend/protocol.js' */
/** @import { Point } from './grid.js' */
import { capitalise } from '../store/format.js';
import { equal } from '../store/game.js';
import { arrow } from './arrows.js';
import { find, html, icon } from './dom.js';
import { Grid } from './grid.js';
import { flag, piece } from './pieces.js';

/**
 * @typedef {object} Selection
 * @property {Square} square
 * @property {string | null} letter The kind of unit, or none for a square of the Road.
 * @property {Square} [via] The Tornado that was chosen as the first leg.
 * @property {boolean} [byButton] Whether the kind was chosen by its button.
 */

const ANIMATION_MS = 200;

export class Board {
  element = find('#board');
  grid = new Grid({ files: 0, ranks: 0 }, 'white');
  /** @type {Map<Square, HTMLElement>} */
  cells = new Map();
  /** @type {Map<Unit, SVGElement>} */
  #pictures = new Map();
  /** @type {Path | null} */
  #suggestion = null;
  /** @type {Path | null} */
  #preview = null;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {View} view
   * @param {Color} bottom
   * @param {boolean} animate Whether the last move was just made, and not by dragging.
   */
  show(view, bottom, animate) {
    const grid = new Grid(view, bottom);
    if (!equal(grid, this.grid)) this.#layOut(grid);
    if (view !== this.view) this.#suggestion = null;
    this.view = view;
    this.element.classList.toggle('emerald', view.terrain.length > 0);
    this.#pictures = new Map(view.units.map((unit) => [unit, this.#picture(unit)]));
    find('#units').replaceChildren(...this.#pictures.values());
    this.mark(null, []);
    if (animate && view.last) this.#animate(view.last);
  }

  /**
   * Shows what is selected, and where it can go.
   * @param {Selection | null} selection
   * @param {Move[]} moves
   */
  mark(selection, moves) {
    const { view } = this;
    for (const [square, cell] of this.cells) {
      const units = this.unitsOn(square);
      const arrivals = moves.filter(({ to }) => to === square);
      const states = {
        road: view.terrain.includes(square),
        occupied: units.length > 0,
        crowd: units.length > 1,
        check: view.check === square,
        last: view.last?.from === square || view.last?.to === square,
        picked: selection?.square === square || selection?.via === square,
        target: arrivals.length > 0 && selection?.square !== square,
        capture: arrivals.some(({ capture }) => capture),
        borrowed: arrivals.length > 0 && arrivals.every(({ borrowed }) => borrowed),
        tornado:
          moves.some(({ tornadoes }) => tornadoes.includes(square)) &&
          (selection?.via ?? square) === square,
      };
      for (const [state, holds] of Object.entries(states)) cell.classList.toggle(state, holds);
      const mildew = view.mildew.find((entry) => entry.square === square);
      const isFlag = view.flags.includes(square);
      cell.querySelector('.mildew, .flag')?.remove();
      if (isFlag) cell.append(flag());
      if (mildew?.chip) cell.append(html('span', { class: 'mildew chip' }));
      else if (mildew) cell.append(html('span', { class: 'mildew' }, String(mildew.count)));
      const words = [
        square,
        ...units.map(({ side, name }) => `${capitalise(side)} ${name}`),
        states.road && 'Road',
        isFlag && 'flag',
        mildew && (mildew.chip ? 'chip of mildew' : `mildew ${mildew.count}`),
        states.check && 'in check',
        states.tornado && 'Tornado',
        states.target && (states.borrowed ? 'target by a borrowed power' : 'target'),
      ];
      cell.ariaLabel = words.filter(Boolean).join(', ');
      cell.ariaSelected = String(states.picked);
    }
    const chosen = selection && this.pieceOf(selection);
    for (const [{ square }, picture] of this.#pictures) {
      picture.classList.toggle('unselected', square === selection?.square && picture !== chosen);
    }
    this.preview(null);
  }

  /** @param {Path | null} path The engine's choice. It goes when the position does. */
  suggest(path) {
    this.#suggestion = path;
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

  /** @param {Selection} selection */
  pieceOf({ square, letter }) {
    const unit = this.unitsOn(square).findLast((unit) => unit.letter === letter);
    return unit && this.#pictures.get(unit);
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = this.grid.files / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  /**
   * @param {HTMLElement | SVGElement} element
   * @param {Point} corner
   * @param {number} size
   */
  place(element, { x, y }, size) {
    const { files, ranks } = this.grid;
    const [left, width] = [x, size].map((squares) => `${(100 * squares) / files}%`);
    const [top, height] = [y, size].map((squares) => `${(100 * squares) / ranks}%`);
    Object.assign(element.style, { left, top, width, height });
  }

  /** @param {Grid} grid */
  #layOut(grid) {
    const focused = [...this.cells].find(([, cell]) => cell === document.activeElement)?.[0];
    const refocused = grid
      .rows()
      .flat()
      .find((square) => square === focused);
    const tabStop = refocused ?? grid.squareAt({ x: 0, y: grid.ranks - 1 });
    this.grid = grid;
    grid.shape(find('main'));
    this.cells.clear();
    const rows = grid.rows().map((squares) => {
      const cells = squares.map((square) => {
        const cell = html(
          'div',
          {
            role: 'gridcell',
            class: Grid.isDark(square) ? 'square dark' : 'square light',
            tabindex: square === tabStop ? 0 : -1,
            'data-square': square,
          },
          ...grid.coordinates(square),
          html('span', { class: 'spot' }),
          icon('tornado'),
        );
        this.cells.set(square, cell);
        return cell;
      });
      return html('div', { role: 'row' }, ...cells);
    });
    find('#squares').replaceChildren(...rows);
    if (refocused) this.cells.get(refocused)?.focus();
    find('#arrows', SVGSVGElement).setAttribute('viewBox', `0 0 ${grid.files} ${grid.ranks}`);
  }

  /** @param {Unit} unit */
  #picture(unit) {
    const { square, side, letter, slot } = unit;
    const picture = piece(this.view, side, unit);
    const { x, y } = this.grid.corner(square);
    picture.dataset.unit = letter + square;
    this.place(picture, { x: x + slot.x, y: y + slot.y }, slot.size);
    return picture;
  }

  /** @param {Move} move */
  #animate({ from, to, letter, promotion, tornadoes }) {
    const picture = this.pieceOf({ square: to, letter: promotion?.letter ?? letter });
    if (!picture || matchMedia('(prefers-reduced-motion: reduce)').matches) return;
    const pixels = this.element.clientWidth / this.grid.files;
    const end = this.grid.corner(to);
    const stops = [from, ...tornadoes.slice(0, 1), to].map((square) => {
      const { x, y } = this.grid.corner(square);
      return { translate: `${(x - end.x) * pixels}px ${(y - end.y) * pixels}px`, zIndex: 3 };
    });
    picture.animate(stops, { duration: ANIMATION_MS * (stops.length - 1), easing: 'ease-in-out' });
  }

  #drawArrows() {
    const trail = this.#preview ?? this.view.last;
    // An ordinary move is clear from its two marked squares. One in two legs, or a shift, gets an arrow.
    const needsTrail = trail && (trail.tornadoes.length > 0 || trail.letter === null);
    find('#arrows', SVGSVGElement).replaceChildren(
      ...(needsTrail ? [arrow(this.grid, trail, 'trail')] : []),
      ...(this.#suggestion ? [arrow(this.grid, this.#suggestion, 'advice')] : []),
    );
  }
}
