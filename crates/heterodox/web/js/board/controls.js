// The buttons, the keys and the box for typed moves.

/** @import { State } from '../store/state.js' */
/** @import { TreeNode } from '../store/tree.js' */
import { plural } from '../store/format.js';
import { find } from './dom.js';
import { notify, report } from './notice.js';

/**
 * @typedef {object} Command
 * @property {() => unknown} run
 * @property {() => unknown} [can]
 * @property {string[]} [keys] As `f`, or `Ctrl+z`, which stands for the Command key too.
 */

/** @typedef {Record<string, Command>} Commands By the `data-command` of their buttons. */

/**
 * @param {State} state
 * @returns {Commands}
 */
export function stepping(state) {
  /** @param {TreeNode} at */
  const next = (at) => (state.playing ? state.game.end.path()[at.path().length] : at.children[0]);
  /** @param {TreeNode} at */
  const last = (at) => (state.playing ? state.game.end : next(at)?.end(state.end));
  /**
   * The variation before or after the one that the cursor is in.
   * @param {TreeNode} at
   * @param {number} step
   */
  function sibling(at, step) {
    const fork = at.path().findLast(({ parent }) => parent && parent.children.length > 1);
    const siblings = fork?.parent?.children ?? [];
    return fork && !state.playing ? siblings[siblings.indexOf(fork) + step] : null;
  }
  const [canBack, canGoOn] = [() => state.cursor.parent, () => next(state.cursor)];
  return {
    first: { run: () => state.go(() => state.game.root), can: canBack, keys: ['Home'] },
    back: { run: () => state.go((at) => at.parent), can: canBack, keys: ['ArrowLeft'] },
    forward: { run: () => state.go(next), can: canGoOn, keys: ['ArrowRight'] },
    last: { run: () => state.go(last), can: canGoOn, keys: ['End'] },
    above: { run: () => state.go((at) => sibling(at, -1)), keys: ['['] },
    below: { run: () => state.go((at) => sibling(at, 1)), keys: [']'] },
    flip: { run: () => state.flip(), keys: ['f'] },
    type: { run: () => find('#typed').focus(), keys: ['/'] },
  };
}

/**
 * @param {State} state
 * @returns {Commands}
 */
export function editing(state) {
  async function deleteFromHere() {
    const count = state.cursor.descendants().length + 1;
    await state.edit((game, cursor) => game.delete(cursor));
    notify(`${plural(count, 'move')} deleted. Undo brings ${count > 1 ? 'them' : 'it'} back.`);
  }
  /** @param {'undo' | 'redo'} direction */
  const step = (direction) => ({
    run: () => state.playing || state.undo(direction),
    can: () => state.canUndo(direction),
  });
  return {
    promote: {
      run: () => state.edit((game, cursor) => game.promote(cursor)),
      can: () => state.game.canPromote(state.cursor),
    },
    delete: { run: deleteFromHere, can: () => state.game.canDelete(state.cursor) },
    'undo-edit': { ...step('undo'), keys: ['Ctrl+z'] },
    'redo-edit': { ...step('redo'), keys: ['Ctrl+Shift+z', 'Ctrl+y'] },
  };
}

/** @param {State} state */
function readTypedMoves(state) {
  const box = find('#typed', HTMLInputElement);
  find('#typing').addEventListener('submit', (event) => {
    event.preventDefault();
    const text = box.value.trim();
    if (!text) return;
    box.value = '';
    state.play(text).catch((error) => {
      box.value ||= text;
      box.select();
      report(error);
    });
  });
  state.watch(() => {
    const example = state.view.moves.find(({ letter }) => letter !== 'P')?.san;
    const what = (state.view.series?.pliesLeft ?? 1) > 1 ? 'moves' : 'a move';
    box.placeholder = `Type ${what}${!state.whyLocked && example ? `, as ${example}` : ''}`;
  });
}

/** @param {KeyboardEvent} event */
function keyName({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  if (altKey) return '';
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}${key.toLowerCase()}` : key;
}

/**
 * @param {State} state
 * @param {Commands} commands
 */
export function wireControls(state, commands) {
  const perform = (/** @type {() => unknown} */ run) => Promise.resolve().then(run).catch(report);
  for (const [name, { run, can }] of Object.entries(commands)) {
    for (const control of document.querySelectorAll(`[data-command="${name}"]`)) {
      control.addEventListener('click', () => perform(run));
      if (can) state.watch(() => control.toggleAttribute('disabled', !can()));
    }
  }
  document.addEventListener('keydown', (event) => {
    const { target } = event;
    // While the box for moves is empty, Ctrl+Z has no text to undo there, and goes to the game.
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
  readTypedMoves(state);
}
