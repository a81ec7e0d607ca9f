// What a player does besides moving: asking for a hint, offering a draw, and resigning.

/** @import { Board } from './board.js' */
/** @import { Table } from './table.js' */
import * as api from './api.js';
import { ask } from './dialogs.js';
import { capital } from './dom.js';
import { alike, other } from './game.js';
import { notify } from './notice.js';
import { THINKING_MS } from './opponent.js';

const DRAWN = '1/2-1/2';

/**
 * Gives signals that are set once something about the table has changed.
 * @param {Table} table
 * @param {() => unknown} subject
 * @param {string} why
 */
function until(table, subject, why) {
  let was = subject();
  let stop = new AbortController();
  table.watch(() => {
    if (alike(was, subject())) return;
    was = subject();
    stop.abort(why ? new api.Refusal(why) : undefined);
    stop = new AbortController();
  });
  return () => stop.signal;
}

export class Conduct {
  #table;
  #board;
  #untilMove;
  #untilStep;
  #untilOver;

  /**
   * @param {Table} table
   * @param {Board} board
   */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
    const state = () => [table.kept.id, table.game.ending];
    const moved = () => [state(), table.game.end.moves()];
    this.#untilOver = until(table, state, 'The game has ended meanwhile.');
    this.#untilMove = until(
      table,
      moved,
      'The game has moved on, so the offer of a draw has lapsed.',
    );
    this.#untilStep = until(table, () => [state(), table.playing, table.line()], '');
  }

  async resign() {
    const table = this.#table;
    const signal = this.#untilOver();
    const { opponent } = table.game;
    const loser = opponent ? other(opponent) : table.latest.player;
    const question = opponent ? 'Resign this game?' : `Does ${capital(loser)} resign?`;
    if (!(await ask(question, { yes: 'Resign' }))) return;
    const result = loser === 'white' ? '0-1' : '1-0';
    await table.finish({ result, reason: `${loser} resigned` }, signal);
  }

  async draw() {
    const table = this.#table;
    const signal = this.#untilMove();
    const { claim } = table.latest;
    if (claim) return table.finish({ result: DRAWN, reason: claim }, signal);
    if (table.game.seats?.engine) {
      notify('The engine is considering your offer.');
      const question = { ...table.line(table.game.end), movetime: THINKING_MS };
      const { takesDraw } = await api.think(question, signal);
      if (!takesDraw) return notify('The engine declines the draw.');
    } else if (!(await ask('Do both players agree to a draw?', { yes: 'Agree' }))) {
      return;
    }
    await table.finish({ result: DRAWN, reason: 'by agreement' }, signal);
  }

  async hint() {
    notify('Looking for a good move.');
    const question = { ...this.#table.line(), movetime: THINKING_MS };
    const { best } = await api.think(question, this.#untilStep());
    this.#board.advise(best[0] ?? null);
    notify(`Try ${best.map(({ san }) => san).join(' ')}`);
  }
}
