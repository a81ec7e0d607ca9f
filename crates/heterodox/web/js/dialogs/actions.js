// What a player does besides moving: asking for a hint, offering a draw, and resigning.

/** @import { State } from '../store/state.js' */
/** @import { Board } from '../board/render.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { capitalise } from '../store/format.js';
import { equal, other } from '../store/game.js';
import { THINKING_MS } from '../store/opponent.js';
import { notify } from '../board/notice.js';
import { ask } from './dialog.js';

const DRAWN = '1/2-1/2';

/**
 * Gives signals that are set once something about the state has changed.
 * @param {State} state
 * @param {() => unknown} subject
 * @param {string} why
 */
function until(state, subject, why) {
  let was = subject();
  let stop = new AbortController();
  state.watch(() => {
    if (equal(was, subject())) return;
    was = subject();
    stop.abort(why ? new Refusal(why) : undefined);
    stop = new AbortController();
  });
  return () => stop.signal;
}

export class PlayerActions {
  #state;
  #board;
  #untilMove;
  #untilStep;
  #untilOver;

  /**
   * @param {State} state
   * @param {Board} board
   */
  constructor(state, board) {
    this.#state = state;
    this.#board = board;
    const game = () => [state.kept.id, state.game.ending];
    const moved = () => [game(), state.game.end.moves()];
    this.#untilOver = until(state, game, 'The game has ended meanwhile.');
    this.#untilMove = until(
      state,
      moved,
      'The game has moved on, so the offer of a draw has lapsed.',
    );
    this.#untilStep = until(state, () => [game(), state.playing, state.line()], '');
  }

  async resign() {
    const state = this.#state;
    const signal = this.#untilOver();
    const { opponent } = state.game;
    const loser = opponent ? other(opponent) : state.latest.player;
    const question = opponent ? 'Resign this game?' : `Does ${capitalise(loser)} resign?`;
    if (!(await ask(question, { yes: 'Resign' }))) return;
    const result = loser === 'white' ? '0-1' : '1-0';
    await state.finish({ result, reason: `${loser} resigned` }, signal);
  }

  async draw() {
    const state = this.#state;
    const signal = this.#untilMove();
    const { claim } = state.latest;
    if (claim) return state.finish({ result: DRAWN, reason: claim }, signal);
    if (state.game.seats?.engine) {
      notify('The engine is considering your offer.');
      const question = { ...state.line(state.game.end), movetime: THINKING_MS };
      const { takesDraw } = await api.think(question, signal);
      if (!takesDraw) return notify('The engine declines the draw.');
    } else if (!(await ask('Do both players agree to a draw?', { yes: 'Agree' }))) {
      return;
    }
    await state.finish({ result: DRAWN, reason: 'by agreement' }, signal);
  }

  async hint() {
    notify('Looking for a good move.');
    const question = { ...this.#state.line(), movetime: THINKING_MS };
    const { best } = await api.think(question, this.#untilStep());
    this.#board.suggest(best[0] ?? null);
    notify(`Try ${best.map(({ san }) => san).join(' ')}`);
  }
}
