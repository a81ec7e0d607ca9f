// What a player does besides moving: hints, draws, resigning and changing sides.

/** @import { Ending } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
/** @import { Board } from '../board/render.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { capitalise } from '../store/format.js';
import { AGREED_DRAW, equal, other, winFor } from '../store/game.js';
import { THINKING_MS } from '../store/opponent.js';
import { notify } from '../board/notice.js';
import { ask } from './dialog.js';

/**
 * @param {State} state
 * @param {() => unknown} subject
 * @param {string} why The reason to give. Without one, the work ends in silence.
 * @returns {() => AbortSignal} Gives a signal that is set when the subject next changes.
 */
function abortOnChange(state, subject, why) {
  let was = subject();
  let controller = new AbortController();
  state.watch(() => {
    if (equal(was, subject())) return;
    was = subject();
    controller.abort(why ? new Refusal(why) : undefined);
    controller = new AbortController();
  });
  return () => controller.signal;
}

export class PlayerActions {
  #state;
  #board;
  #untilOver;
  #untilMove;
  #untilStep;

  /**
   * @param {State} state
   * @param {Board} board
   */
  constructor(state, board) {
    this.#state = state;
    this.#board = board;
    const game = () => [state.stored.id, state.game.ending];
    this.#untilOver = abortOnChange(state, game, 'The game has ended meanwhile.');
    this.#untilMove = abortOnChange(
      state,
      () => [game(), state.game.end.moves()],
      'The game has moved on, so the offer of a draw has lapsed.',
    );
    this.#untilStep = abortOnChange(state, () => [game(), state.playing, state.line()], '');
  }

  async resign() {
    const state = this.#state;
    const signal = this.#untilOver();
    const { opponent } = state.game;
    const loser = opponent ? other(opponent) : state.latest.player;
    const name = capitalise(loser);
    const question = opponent ? `Resign this game as ${name}?` : `Does ${name} resign?`;
    if (!(await ask(question, { yes: 'Resign' }))) return;
    const ending = { result: winFor(other(loser)), reason: `${loser} resigned` };
    await state.act((game) => game.setEnding(ending), signal);
  }

  /** Claims a draw where the rules allow one. Otherwise accepts or offers one. */
  async draw() {
    const state = this.#state;
    const signal = this.#untilMove();
    const { game, latest } = state;
    const end = (/** @type {Ending} */ ending) => state.act((it) => it.setEnding(ending), signal);
    if (latest.claim) return end({ ...AGREED_DRAW, reason: latest.claim });
    if (game.isOffered) return end(AGREED_DRAW);
    if (game.seats?.remote) {
      const offer = { by: other(game.seats.remote), declined: false };
      return state.act((it) => (it.drawOffer = offer), signal);
    }
    if (game.seats?.engine) {
      notify('The engine is considering your offer.');
      const question = { ...state.line(game.end), movetime: THINKING_MS };
      const { takesDraw } = await api.think(question, signal);
      return takesDraw ? end(AGREED_DRAW) : notify('The engine declines the draw.');
    }
    if (await ask('Do both players agree to a draw?', { yes: 'Agree' })) await end(AGREED_DRAW);
  }

  declineDraw() {
    return this.#state.act((game) => {
      if (game.offerer) game.drawOffer = { by: game.offerer, declined: true };
    });
  }

  /** A link seats whoever opens it as its sender's opponent, which is wrong on the sender's other device. */
  async changeSides() {
    const state = this.#state;
    const signal = this.#untilOver();
    const side = state.game.seats?.remote;
    if (!side) return;
    const name = capitalise(side);
    const question = `You play ${capitalise(other(side))} on this device. Are you the ${name} player?`;
    if (!(await ask(question, { yes: `I play ${name}` }))) return;
    await state.act((game) => (game.seats = { engine: null, remote: other(side) }), signal);
    state.flip(side);
    notify(`You play ${name}.`);
  }

  async hint() {
    notify('Looking for a good move.');
    const question = { ...this.#state.line(), movetime: THINKING_MS };
    const { best } = await api.think(question, this.#untilStep());
    this.#board.suggest(best[0] ?? null);
    notify(`Try ${best.map(({ san }) => san).join(' ')}`);
  }
}
