// The engine as an opponent. Of the tabs that show a game, one at a time plays the engine's turn.

/** @import { Uci } from '../backend/protocol.js' */
/** @import { State } from './state.js' */
import * as api from '../backend/api.js';
import { pause } from '../backend/connection.js';
import { isAbort, reason } from '../backend/errors.js';
import { equal } from './game.js';
import * as library from './library.js';

export const THINKING_MS = 1000;
/** Time to see each move of a series before the next. */
export const PLY_MS = 600;

/**
 * @typedef {object} Turn
 * @property {string} id The game's.
 * @property {Uci[]} moves The game so far.
 * @property {Uci | null} next The move that is being made, unless it is the last that was planned.
 * @property {AbortController} stop
 */

/** Fires `change` when `failure` does. */
export class Opponent extends EventTarget {
  /** @type {string | null} Why the engine could not move. */
  failure = null;
  #state;
  /** @type {Turn | null} */
  #turn = null;

  /** @param {State} state */
  constructor(state) {
    super();
    this.#state = state;
    state.watch(() => {
      const turn = this.#turn;
      const moves = state.game.end.moves();
      if (turn && equal(moves, [...turn.moves, turn.next])) turn.moves = moves;
      if (state.enginesTurn && turn?.id === state.stored.id && equal(moves, turn.moves)) return;
      this.restart();
    });
  }

  restart() {
    const { enginesTurn, stored, game } = this.#state;
    this.#turn?.stop.abort();
    this.#turn = null;
    this.#fail(null);
    if (!enginesTurn) return;
    const turn = {
      id: stored.id,
      moves: game.end.moves(),
      next: null,
      stop: new AbortController(),
    };
    this.#turn = turn;
    const { signal } = turn.stop;
    const play = () => this.#playTurn(turn);
    // Plain HTTP has no locks. Then each tab thinks, and the library takes the first move only.
    const played =
      navigator.locks?.request(`heterodox.engine.${stored.id}`, { signal }, play) ?? play();
    played.catch((error) => signal.aborted || isAbort(error) || this.#fail(reason(error)));
  }

  /** @param {string | null} failure */
  #fail(failure) {
    if (failure === this.failure) return;
    this.failure = failure;
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Turn} turn */
  async #playTurn(turn) {
    const state = this.#state;
    const { signal } = turn.stop;
    // The tab that held the lock before may have played this very turn.
    await state.catchUp();
    signal.throwIfAborted();
    const level = state.game.seats?.engine?.level;
    const question = { ...state.line(state.game.end), level, movetime: THINKING_MS };
    const [{ best, claimsDraw }] = await Promise.all([
      api.think(question, signal),
      pause(PLY_MS / 2, signal),
    ]);
    if (claimsDraw === 'now') return this.#reply(null, true, signal);
    for (const [index, { uci }] of best.entries()) {
      if (index > 0) await pause(PLY_MS, signal);
      const isLast = index === best.length - 1;
      // A very long series may go on after the last planned move, and then needs a new search.
      turn.next = isLast ? null : uci;
      await this.#reply(uci, isLast && claimsDraw === 'after', signal);
    }
  }

  /**
   * @param {Uci | null} uci
   * @param {boolean} claimsDraw
   * @param {AbortSignal} signal
   * @returns {Promise<void>}
   */
  #reply(uci, claimsDraw, signal) {
    // If another tab has changed only the analysis, the signal is not set and the move still stands.
    return this.#state.reply(uci, claimsDraw, signal).catch((error) => {
      if (!(error instanceof library.Conflict)) throw error;
      return this.#reply(uci, claimsDraw, signal);
    });
  }
}
