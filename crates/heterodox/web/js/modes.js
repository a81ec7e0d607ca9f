// Going between a game and its analysis. They are kept apart, so that trying a move never plays it.

/** @import { Table } from './table.js' */
import * as library from './library.js';
import { flatten, grow } from './tree.js';

/**
 * Opens the game's analysis, with the moves played since it was last open as its main line.
 * @param {Table} table
 */
export function analyse(table) {
  if (!table.playing) return Promise.resolve();
  const { id, twin, record, reason, bottom } = table.game;
  const analysis = library.load(twin) ?? library.create('analyse', record);
  const { root } = grow(analysis.record.entries);
  const follow = (/** @type {typeof root} */ to) =>
    to.plies().reduce((at, ply) => at.follow(ply), root);
  follow(table.root.end()).makeMainLine();
  const { entries, indices } = flatten(root);
  const cursor = indices.get(follow(table.cursor)) ?? null;
  table.set({ twin: analysis.id });
  return table.load({
    ...analysis,
    record: { ...record, entries },
    twin: id,
    reason,
    bottom,
    cursor,
  });
}

/**
 * Goes back to the game that is being analysed.
 * @param {Table} table
 * @param {() => void} otherwise What to do if there is none.
 */
export async function resume(table, otherwise) {
  if (table.playing) return;
  const game = library.load(table.game.twin);
  if (game) await table.load(game);
  else otherwise();
}
