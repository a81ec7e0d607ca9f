// Nothing is freed by hand, and the collector's finalisers do not run while a loop does. So the
// games in WebAssembly's memory have a budget. Past it they move out, to text that their owners
// hold, and one that is used again moves back.

import { NativeGame } from './native.js';

/** The budget, in plies. A game counts for its own, and for so many more. */
const BUDGET = 400_000;
const PLIES_PER_GAME = 100;

export class Handle {
  /** @type {Handle[]} Those whose games are in WebAssembly's memory. */
  static #loaded = [];
  static #load = 0;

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
    if (Handle.#load > BUDGET) {
      for (const handle of Handle.#loaded) handle.#moveOut();
      [Handle.#loaded, Handle.#load] = [[], 0];
    }
    Handle.#loaded.push(this);
    Handle.#load += PLIES_PER_GAME + game.plies();
    return game;
  }

  #moveOut() {
    const game = this.get();
    this.#game = game.save();
    game.free();
  }
}
