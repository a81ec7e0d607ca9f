// What is the same for all games of one rule set, so that it crosses from WebAssembly only once.

/** @import { Square, Unit } from './types.js' */
/** @import { NativeGame } from './native.js' */
import { SQUARES } from './moves.js';

/** Past this many rule sets, or contents of squares in one, all are forgotten. */
const [MOST_RULES, MOST_CONTENTS] = [64, 8192];

const NUMBERS = new Map(SQUARES.map((name, number) => [name, number]));

export class Rules {
  /** @type {Map<string, Rules>} */
  static #known = new Map();

  /** @type {Map<number, Unit[]>} By a square and the code of what it holds. */
  #contents = new Map();
  #guide = '';

  /** @param {NativeGame} game */
  static of(game) {
    const variant = game.variant();
    if (Rules.#known.size >= MOST_RULES) Rules.#known.clear();
    const rules = Rules.#known.get(variant) ?? new Rules();
    Rules.#known.set(variant, rules);
    return rules;
  }

  /**
   * @param {NativeGame} game
   * @param {Square} square
   * @returns {Unit[]}
   */
  piecesAt(game, square) {
    const number = NUMBERS.get(square) ?? SQUARES.length;
    const code = game.code_at(number);
    if (code === 0) return [];
    if (code < 0) return JSON.parse(game.pieces_at(square));
    const key = code * SQUARES.length + number;
    let units = this.#contents.get(key);
    if (!units) {
      if (this.#contents.size >= MOST_CONTENTS) this.#contents.clear();
      units = /** @type {Unit[]} */ (JSON.parse(game.pieces_at(square)));
      this.#contents.set(key, units);
    }
    return units.map((unit) => ({ ...unit, slot: { ...unit.slot } }));
  }

  /**
   * @param {NativeGame} game
   * @param {{files: number, ranks: number}} board
   */
  pieces(game, { files, ranks }) {
    /** @type {Unit[]} */
    const units = [];
    for (let number = 0; number < 11 * ranks; number += 1) {
      if (number % 11 < files) units.push(...this.piecesAt(game, SQUARES[number] ?? ''));
    }
    return units;
  }

  /** @param {NativeGame} game */
  guide(game) {
    return JSON.parse((this.#guide ||= game.guide()));
  }
}
