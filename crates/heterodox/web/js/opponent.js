// The engine as an opponent.

/** @import { Table } from './table.js' */
/** @import { Branch } from './tree.js' */
import * as api from './api.js';
import { pause } from './dom.js';
import { report } from './notice.js';

export const THINKING_MS = 1000;
/** Time to see each move of a series before the next. */
const PLY_MS = 600;

/** @param {Table} table */
export function seatOpponent(table) {
  /** @type {{from: Branch, next: string | null, stop: AbortController} | null} */
  let turn = null;

  /** @param {NonNullable<typeof turn>} mine */
  async function takeTurn(mine) {
    const { signal } = mine.stop;
    const question = {
      ...table.line(mine.from),
      level: table.game.engine?.level,
      movetime: THINKING_MS,
    };
    const [{ best }] = await Promise.all([api.think(question, signal), pause(PLY_MS / 2, signal)]);
    for (const [index, { uci }] of best.entries()) {
      if (index > 0) await pause(PLY_MS, signal);
      // After the plan's last move the turn is over, even if a very long series is not.
      mine.next = index < best.length - 1 ? uci : null;
      await table.reply(uci, signal);
    }
  }

  table.watch(() => {
    const end = table.root.end();
    if (turn && end.parent === turn.from && end.ply?.uci === turn.next) turn.from = end;
    if (table.enginesTurn && turn?.from === end) return;
    turn?.stop.abort();
    turn = table.enginesTurn ? { from: end, next: null, stop: new AbortController() } : null;
    if (turn) takeTurn(turn).catch(report);
  });
}
