// The buttons, the keys and the box for typed moves.

/** @import { Board } from './board.js' */
/** @import { Table } from './table.js' */
/** @import { Branch } from './tree.js' */
import * as api from './api.js';
import { capital, find, html } from './dom.js';
import { notify, report } from './notice.js';
import { THINKING_MS } from './opponent.js';
import { other } from './table.js';

const DRAWN = '1/2-1/2';

/**
 * @param {Branch} branch
 * @param {number} step
 */
function sibling(branch, step) {
  const siblings = branch.parent?.children ?? [];
  return siblings[siblings.indexOf(branch) + step];
}

/**
 * @param {string} question
 * @param {string} answer The label of the button that says yes.
 * @returns {Promise<boolean>}
 */
export function confirmed(question, answer) {
  const dialog = find('#confirm', HTMLDialogElement);
  find('#confirm-question').textContent = question;
  find('#confirm-yes').textContent = answer;
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === 'yes')));
}

/** @param {Table} table */
async function resign(table) {
  const { engine } = table.game;
  const loser = engine ? other(engine.player) : table.latest.player;
  if (!(await confirmed(engine ? 'Resign this game?' : `Does ${capital(loser)} resign?`, 'Resign')))
    return;
  await table.finish({ result: loser === 'white' ? '0-1' : '1-0', reason: `${loser} resigned` });
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
async function draw(table, signal) {
  const { claim } = table.latest;
  const { engine } = table.game;
  if (claim) return table.finish({ result: DRAWN, reason: claim });
  if (engine) {
    notify('The engine is considering your offer.');
    const question = { ...table.line(table.root.end()), movetime: THINKING_MS };
    const { takesDraw } = await api.think(question, signal);
    if (!takesDraw) return notify('The engine declines the draw.');
  } else if (!(await confirmed('Do both players agree to a draw?', 'Agree'))) {
    return;
  }
  await table.finish({ result: DRAWN, reason: 'by agreement' });
}

/**
 * @param {Table} table
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function hint(table, board, signal) {
  notify('Looking for a good move.');
  const { best } = await api.think({ ...table.line(), movetime: THINKING_MS }, signal);
  board.advise(best[0] ?? null);
  notify(`Try ${best.map(({ san }) => san).join(' ')}`);
}

/** @param {Table} table */
async function savePgn(table) {
  const record = table.record();
  const file = new Blob([await api.pgn(record)], { type: 'application/x-chess-pgn' });
  const link = html('a', { href: URL.createObjectURL(file), download: `${record.variant}.pgn` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Table} table */
function readTypedMoves(table) {
  const box = find('#typed', HTMLInputElement);
  find('#typing').addEventListener('submit', (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    box.value = '';
    table.play(text).catch((error) => {
      box.value ||= text;
      box.select();
      report(error);
    });
  });
  table.watch(() => {
    const example = table.view.moves.find(({ letter }) => letter !== 'P')?.san;
    box.placeholder = table.open && example ? `Type a move, as ${example}` : 'Type a move';
  });
}

/**
 * @param {Table} table
 * @param {Board} board
 */
export function wireControls(table, board) {
  let searches = new AbortController();
  const underWay = () => table.playing && !table.over;
  /** @type {Record<string, {run: () => unknown, can?: () => unknown, keys?: string[]}>} */
  const commands = {
    first: {
      run: () => table.go(() => table.root),
      can: () => table.cursor.parent,
      keys: ['Home'],
    },
    back: {
      run: () => table.go((at) => at.parent),
      can: () => table.cursor.parent,
      keys: ['ArrowLeft'],
    },
    forward: {
      run: () => table.go((at) => at.children[0]),
      can: () => table.cursor.children[0],
      keys: ['ArrowRight'],
    },
    last: {
      run: () => table.go((at) => at.end()),
      can: () => table.cursor.children[0],
      keys: ['End'],
    },
    above: { run: () => table.go((at) => sibling(at, -1)), keys: ['['] },
    below: { run: () => table.go((at) => sibling(at, 1)), keys: [']'] },
    flip: { run: () => table.set({ bottom: other(table.game.bottom) }), keys: ['f'] },
    type: { run: () => find('#typed').focus(), keys: ['/'] },
    undo: { run: () => table.undo(), can: () => table.lastOwnMove() },
    hint: { run: () => hint(table, board, searches.signal), can: () => table.open },
    draw: { run: () => draw(table, searches.signal), can: () => underWay() && !table.enginesTurn },
    resign: { run: () => resign(table), can: underWay },
    promote: { run: () => table.makeMainLine(), can: () => !table.cursor.isMainLine() },
    delete: {
      run: async () =>
        (await confirmed('Delete this move and all that follow it?', 'Delete')) &&
        table.deleteFromHere(),
      can: () => table.cursor.parent,
    },
    save: { run: () => savePgn(table) },
  };
  const perform = (/** @type {() => unknown} */ run) => Promise.resolve().then(run).catch(report);

  for (const [name, { run, can }] of Object.entries(commands)) {
    const control = document.querySelector(`[data-command="${name}"]`);
    if (!(control instanceof HTMLButtonElement)) continue;
    control.addEventListener('click', () => perform(run));
    if (can) table.watch(() => (control.disabled = !can()));
  }
  table.watch(() => {
    searches.abort();
    searches = new AbortController();
    find('[data-command="draw"] span').textContent = table.latest.claim ? 'Claim draw' : 'Draw';
  });
  document.addEventListener('keydown', (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const elsewhere =
      event.target instanceof Element && event.target.closest('dialog, [type="text"]');
    const command = Object.values(commands).find(({ keys }) => keys?.includes(event.key));
    if (modified || elsewhere || !command) return;
    event.preventDefault();
    perform(command.run);
  });
  readTypedMoves(table);
}
