// Moves as `rules/src/moves.rs` writes them.

/** @import { Move, RecordedMove } from './types.js' */

/** The name of each square of the largest board, by its number. */
export const SQUARES = Array.from(
  { length: 11 * 11 },
  (_, number) => 'abcdefghijk'.charAt(number % 11) + (Math.floor(number / 11) + 1),
);

/** Reads a packed text from its start. */
class Cursor {
  at = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  small() {
    return this.text.charCodeAt(this.at++);
  }

  number() {
    const low = this.small() + (this.small() << 7) + (this.small() << 14) + (this.small() << 21);
    return low + this.small() * 2 ** 28;
  }

  name() {
    const length = this.small();
    return this.text.slice(this.at, (this.at += length));
  }

  square() {
    return SQUARES[this.small()] ?? '';
  }

  promotion() {
    if (this.small() === 0) return null;
    const start = this.at - 1;
    this.at = this.text.indexOf('\0', start) + 1;
    return JSON.parse(this.text.slice(start, this.at - 1));
  }

  squares() {
    const squares = [];
    for (let left = this.small(); left > 0; left -= 1) squares.push(this.square());
    return squares;
  }
}

/** @param {string} packed */
export function unpack(packed) {
  /** @type {Move[]} */
  const moves = [];
  for (const cursor = new Cursor(packed); cursor.at < packed.length; ) {
    const flags = cursor.small();
    const number = cursor.number();
    moves.push({
      uci: cursor.name(),
      san: cursor.name(),
      number,
      first: (flags & 1) !== 0,
      side: flags & 2 ? 'white' : 'black',
      player: flags & 4 ? 'white' : 'black',
      from: cursor.square(),
      to: cursor.square(),
      letter: cursor.small() === 0 ? null : packed.charAt(cursor.at - 1),
      promotion: cursor.promotion(),
      capture: (flags & 8) !== 0,
      borrowed: (flags & 16) !== 0,
      tornadoes: cursor.squares(),
    });
  }
  return moves;
}

/**
 * The moves of a record, as yet with no notes and no variations.
 * @param {string} packed
 */
export function unpackPlies(packed) {
  /** @type {RecordedMove[]} */
  const moves = [];
  for (const cursor = new Cursor(packed); cursor.at < packed.length; ) {
    const flags = cursor.small();
    const number = cursor.number();
    moves.push({
      uci: cursor.name(),
      san: cursor.name(),
      number,
      first: (flags & 1) !== 0,
      side: flags & 2 ? 'white' : 'black',
      player: flags & 4 ? 'white' : 'black',
      before: '',
      comment: '',
      nags: [],
      variations: [],
    });
  }
  return moves;
}
