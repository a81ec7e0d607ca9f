// The buttons, the keys and the box for typed moves.

/** @import { Table } from './table.js' */
/** @import { Branch } from './tree.js' */
import { find } from './dom.js';
import { notify, report } from './notice.js';
import { counted } from './words.js';

/**
 * @typedef {object} Command
 * @property {() => unknown} run
 * @property {() => unknown} [can]
 * @property {string[]} [keys] As `f`, or `Ctrl+z`, which stands for the Command key too.
 */

/** @typedef {Record<string, Command>} Commands By the `data-command` of their buttons. */

/**
 * @param {Table} table
 * @returns {Commands}
 */
export function stepping(table) {
  /** @param {Branch} at */
  const next = (at) => (table.playing ? table.game.end.path()[at.path().length] : at.children[0]);
  /** @param {Branch} at */
  const last = (at) => (table.playing ? table.game.end : next(at)?.end(table.game.lastPlayed));
  /**
   * The neighbour of the variation that the cursor is in.
   * @param {Branch} at
   * @param {number} step
   */
  function sibling(at, step) {
    const fork = at.path().findLast(({ parent }) => parent && parent.children.length > 1);
    const siblings = fork?.parent?.children ?? [];
    return fork && !table.playing ? siblings[siblings.indexOf(fork) + step] : null;
  }
  const [canBack, canGoOn] = [() => table.cursor.parent, () => next(table.cursor)];
  return {
    first: { run: () => table.go(() => table.game.root), can: canBack, keys: ['Home'] },
    back: { run: () => table.go((at) => at.parent), can: canBack, keys: ['ArrowLeft'] },
    forward: { run: () => table.go(next), can: canGoOn, keys: ['ArrowRight'] },
    last: { run: () => table.go(last), can: canGoOn, keys: ['End'] },
    above: { run: () => table.go((at) => sibling(at, -1)), keys: ['['] },
    below: { run: () => table.go((at) => sibling(at, 1)), keys: [']'] },
    flip: { run: () => table.flip(), keys: ['f'] },
    type: { run: () => find('#typed').focus(), keys: ['/'] },
  };
}

/**
 * @param {Table} table
 * @returns {Commands}
 */
export function editing(table) {
  async function deleteFromHere() {
    const count = table.cursor.descendants().length + 1;
    await table.edit((game, cursor) => game.delete(cursor));
    notify(`${counted(count, 'move')} deleted. Undo brings ${count > 1 ? 'them' : 'it'} back.`);
  }
  /** @param {'undo' | 'redo'} direction */
  const revision = (direction) => ({
    run: () => table.playing || table.revise(direction),
    can: () => table.canRevise(direction),
  });
  return {
    promote: {
      run: () => table.edit((game, cursor) => game.promote(cursor)),
      can: () => table.game.canPromote(table.cursor),
    },
    delete: { run: deleteFromHere, can: () => table.game.canDelete(table.cursor) },
    'undo-edit': { ...revision('undo'), keys: ['Ctrl+z'] },
    'redo-edit': { ...revision('redo'), keys: ['Ctrl+Shift+z', 'Ctrl+y'] },
  };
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
    box.placeholder = !table.closed && example ? `Type a move, as ${example}` : 'Type a move';
  });
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (altKey) return '';
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}` : key;
}

/**
 * @param {Table} table
 * @param {Commands} commands
 */
export function wireControls(table, commands) {
  const perform = (/** @type {() => unknown} */ run) => Promise.resolve().then(run).catch(report);
  for (const [name, { run, can }] of Object.entries(commands)) {
    for (const control of document.querySelectorAll(`[data-command="${name}"]`)) {
      control.addEventListener('click', () => perform(run));
      if (can) table.watch(() => control.toggleAttribute('disabled', !can()));
    }
  }
  document.addEventListener('keydown', (event) => {
    const { target } = event;
    // The box for moves has no text of its own to undo when it is empty.
    const idle =
      target instanceof HTMLInputElement &&
      target.value === '' &&
      keyName(event).startsWith('Ctrl+');
    const typing = target instanceof Element && target.matches('[type="text"]') && !idle;
    const command = Object.values(commands).find(({ keys }) => keys?.includes(keyName(event)));
    if (!command || typing || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    perform(command.run);
  });
  readTypedMoves(table);
}
