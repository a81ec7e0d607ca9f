// Nothing is freed by hand, and the collector's finalisers do not run while a loop does. So the
// games in WebAssembly's memory have a budget. Past it they move out, to text that their owners
// hold, and one that is used again moves back. That shows it to be alive, so the budget grows by it.

import { NativeGame } from './native.js';
import { Rules } from './rules.js';

/** The budget for games that may be dead, and the most for those known to be alive, in plies. */
const [BUDGET, MOST_ALIVE] = [400_000, 2_000_000];
/** A game counts for its own plies, and for so many more. */
const PLIES_PER_GAME = 100;
/** What the tables of a definition count for, however many games share them. */
const PLIES_PER_DEFINITION = 4000;

export class Handle {
  /** @type {Handle[]} Those whose games are in WebAssembly's memory. */
  static #loaded = [];
  static #load = 0;
  /** The load of those that had moved out, and have come back since the last sweep. */
  static #alive = 0;
  static #tables = new Set();

  /** @type {NativeGame | string} The game, or its saved form. */
  #game;
  /** @type {Rules | undefined} */
  #rules;

  /** @param {NativeGame} game */
  constructor(game) {
    this.#game = this.#admit(game);
  }

  /** The game, which is good until another handle is made or used. */
  get() {
    if (typeof this.#game !== 'string') return this.#game;
    const game = NativeGame.load(this.#game);
    // Twice its load leaves it room to grow.
    Handle.#alive += 2 * (PLIES_PER_GAME + game.plies());
    return (this.#game = this.#admit(game));
  }

  get rules() {
    return (this.#rules ??= Rules.of(this.get()));
  }

  /** The same, for one more ply to be played. */
  grow() {
    Handle.#load += 1;
    return this.get();
  }

  /** @param {NativeGame} game */
  #admit(game) {
    const load = Handle.#load + Handle.#tables.size * PLIES_PER_DEFINITION;
    if (load > BUDGET + Math.min(Handle.#alive, MOST_ALIVE)) {
      for (const handle of Handle.#loaded) handle.#moveOut();
      [Handle.#loaded, Handle.#load, Handle.#alive, Handle.#tables] = [[], 0, 0, new Set()];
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
