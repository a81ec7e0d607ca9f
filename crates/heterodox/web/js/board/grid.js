// Where squares lie on the screen. Points are in squares, from the top left corner.

/** @import { Color, Dimensions, Square } from '../backend/protocol.js' */
import { html } from './dom.js';

/** @typedef {{x: number, y: number}} Point */

const FILES = 'abcdefghijk';

/** @type {Record<string, Point>} */
const ARROW_KEYS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Grid {
  /**
   * @param {Dimensions} dimensions
   * @param {Color} bottom
   */
  constructor({ files, ranks }, bottom) {
    this.files = files;
    this.ranks = ranks;
    this.bottom = bottom;
  }

  /** @param {HTMLElement} element Its style sheet then knows the board's shape. */
  shape({ style }) {
    style.setProperty('--files', String(this.files));
    style.setProperty('--ranks', String(this.ranks));
  }

  /**
   * @param {Square} square
   * @returns {Point} Its top left corner.
   */
  corner(square) {
    const file = FILES.indexOf(square.charAt(0));
    const rank = Number(square.slice(1)) - 1;
    return this.bottom === 'white'
      ? { x: file, y: this.ranks - 1 - rank }
      : { x: this.files - 1 - file, y: rank };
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
    const { files, ranks, bottom } = this;
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    if (x < 0 || y < 0 || x >= files || y >= ranks) return null;
    const [file, rank] = bottom === 'white' ? [x, ranks - 1 - y] : [files - 1 - x, y];
    return `${FILES.charAt(file)}${rank + 1}`;
  }

  /**
   * Where an arrow key leads from a square. At the edge it stays, and other keys lead nowhere.
   * @param {Square} square
   * @param {string} key
   */
  step(square, key) {
    const [{ x, y }, step] = [this.corner(square), ARROW_KEYS[key]];
    return step ? (this.squareAt({ x: x + step.x, y: y + step.y }) ?? square) : null;
  }

  /** @returns {Square[][]} From the top. */
  rows() {
    const upTo = (/** @type {number} */ count) => [...Array(count).keys()];
    return upTo(this.ranks).map((y) =>
      upTo(this.files).flatMap((x) => this.squareAt({ x, y }) ?? []),
    );
  }

  /**
   * The file's letter and the rank's number, for a square at the bottom or on the left.
   * @param {Square} square
   */
  coordinates(square) {
    const { x, y } = this.corner(square);
    return [
      y === this.ranks - 1 && html('span', { class: 'file' }, square.charAt(0)),
      x === 0 && html('span', { class: 'rank' }, square.slice(1)),
    ];
  }

  /** @param {Square} square */
  static isDark(square) {
    return (FILES.indexOf(square.charAt(0)) + Number(square.slice(1))) % 2 === 1;
  }
}
