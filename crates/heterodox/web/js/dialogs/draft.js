// A position that is being set up. It is spelt as a FEN, for the server to say whether it is one.

/** @import { Colour, Square, Unit, View } from '../backend/protocol.js' */
import { Grid } from '../board/grid.js';

/** @typedef {Pick<Unit, 'side' | 'letter' | 'name'>} Figure */

/** @param {Figure} figure */
const letterOf = ({ side, letter }) => (side === 'white' ? letter : letter.toLowerCase());

export class Draft {
  /** @type {Map<Square, Figure[]>} */
  #units = new Map();

  /** @param {View} view */
  constructor({ size, units, road, side, fen, alternating }) {
    const [, , rights = '-', passing = '-', clock = '0', number = '1', ...rest] = fen.split(' ');
    this.size = size;
    this.alternating = alternating;
    for (const unit of units) this.#units.set(unit.square, [...this.on(unit.square), unit]);
    /** None in a game without one. Where there is one, a FEN has it in the place of castling rights. */
    this.road = road.length > 0 ? new Set(road) : null;
    /** @type {Colour} */
    this.side = side;
    this.rights = new Set(this.road ? '' : rights.replace('-', ''));
    /** The FEN's fourth field: the en passant square, or who may not shift the Road. */
    this.passing = passing;
    this.clock = clock;
    this.number = number;
    /** Fields that only some rules have. The server fills them in where they are missing. */
    this.rest = rest;
  }

  /** @param {Square} square */
  on(square) {
    return this.#units.get(square) ?? [];
  }

  /**
   * What the FEN said of the moves before does not hold of another arrangement, so that goes.
   * @param {Square} square
   * @param {Figure[]} figures
   */
  set(square, figures) {
    this.#units.set(square, figures);
    Object.assign(this, { passing: '-', clock: '0', rest: [] });
  }

  /**
   * @param {Square} square
   * @param {Figure[]} figures
   * @param {boolean} joining Whether units of their side stay there.
   */
  put(square, figures, joining) {
    const staying = this.on(square).filter(({ side }) => joining && side === figures[0]?.side);
    this.set(square, [...staying, ...figures]);
  }

  /**
   * Where a colour moves several times running, the number is that of its turn, so each follows
   * the other.
   * @param {Colour} side
   * @param {string} number
   */
  setTurn(side, number) {
    const isNew = side !== this.side || number !== this.number;
    const numberHolds = side === this.side;
    Object.assign(this, { side, number });
    if (this.alternating || !isNew || !/^\d+$/.test(number)) return;
    Object.assign(this, { passing: '-', rest: [] });
    const owner = Math.max(1, Number(number)) % 2 ? 'white' : 'black';
    if (numberHolds) this.side = owner;
    else if (owner !== side) this.number = String(Number(number) + 1);
  }

  clear() {
    for (const square of this.#units.keys()) this.set(square, []);
  }

  /** @param {string[]} rights The castling rights to write. */
  fen(rights) {
    const ranks = new Grid(this.size, 'white').rows().map((squares) => {
      const cells = squares.map((square) => this.on(square).map(letterOf).join('') || '.');
      const rank = cells.map((cell) => (cell.length > 1 ? `(${cell})` : cell)).join('');
      return rank.replace(/\.+/g, (empties) => String(empties.length));
    });
    const third = (this.road ? [...this.road].sort().join(',') : rights.join('')) || '-';
    const { side, passing, clock, number, rest } = this;
    return [ranks.join('/'), side.charAt(0), third, passing, clock, number, ...rest].join(' ');
  }
}
