// Nothing is freed by hand, and the collector's finalisers do not run while a loop does. So the
// games in WebAssembly's memory have a budget. Past it they move out, to text that their owners
// hold, and one that is used again moves back.

import { NativeGame } from './native.js';

/** The budget, in plies. A game counts for its own, and for so many more. */
const BUDGET = 400_000;
const PLIES_PER_GAME = 100;
/** What the tables of a definition count for, however many games share them. */
const PLIES_PER_DEFINITION = 4000;

export class Handle {
  /** @type {Handle[]} Those whose games are in WebAssembly's memory. */
  static #loaded = [];
  static #load = 0;
  static #tables = new Set();

  /** @type {NativeGame | string} The game, or its saved form. */
  #game;

  /** @param {NativeGame} game */
  constructor(game) {
    this.#game = this.#admit(game);
  }

  /** The game, which is good until another handle is made or used. */
  get() {
    if (typeof this.#game === 'string') this.#game = this.#admit(NativeGame.load(this.#game));
    return this.#game;
  }

  /** The same, for one more ply to be played. */
  grow() {
    Handle.#load += 1;
    return this.get();
  }

  /** @param {NativeGame} game */
  #admit(game) {
    if (Handle.#load + Handle.#tables.size * PLIES_PER_DEFINITION > BUDGET) {
      for (const handle of Handle.#loaded) handle.#moveOut();
      [Handle.#loaded, Handle.#load, Handle.#tables] = [[], 0, new Set()];
    }
    Handle.#loaded.push(this);
    Handle.#tables.add(game.tables());
    Handle.#load += PLIES_PER_GAME + game.plies();
    return game;
  }

  #moveOut() {
    const game = this.get();
    this.#game = game.save();
    game.free();
  }
}
