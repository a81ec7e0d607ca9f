// Where squares lie on the screen. Points are in squares, from the top left corner.

/** @import { Colour, Square } from '../backend/protocol.js' */

/** @typedef {{x: number, y: number}} Point */

const FILES = 'abcdefghijk';

export class Grid {
  /**
   * @param {number} size
   * @param {Colour} bottom
   */
  constructor(size, bottom) {
    this.size = size;
    this.bottom = bottom;
  }

  /**
   * @param {Square} square
   * @returns {Point} Its top left corner.
   */
  corner(square) {
    const file = FILES.indexOf(square.charAt(0));
    const rank = Number(square.slice(1)) - 1;
    const last = this.size - 1;
    return this.bottom === 'white' ? { x: file, y: last - rank } : { x: last - file, y: rank };
  }

  /** @param {Square} square */
  centre(square) {
    const { x, y } = this.corner(square);
    return { x: x + 0.5, y: y + 0.5 };
  }

  /**
   * @param {Point} point
   * @returns {Square | null}
   */
  squareAt(point) {
    const [x, y, last] = [Math.floor(point.x), Math.floor(point.y), this.size - 1];
    if (Math.min(x, y) < 0 || Math.max(x, y) > last) return null;
    const [file, rank] = this.bottom === 'white' ? [x, last - y] : [last - x, y];
    return `${FILES.charAt(file)}${rank + 1}`;
  }

  /** @returns {Square[][]} From the top. */
  rows() {
    const steps = [...Array(this.size).keys()];
    return steps.map((y) => steps.flatMap((x) => this.squareAt({ x, y }) ?? []));
  }

  /** @param {Square} square */
  static isDark(square) {
    return (FILES.indexOf(square.charAt(0)) + Number(square.slice(1))) % 2 === 1;
  }
}
