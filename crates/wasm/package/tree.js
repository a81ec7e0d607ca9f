// A record crosses to and from WebAssembly as a flat list, in which each move names the one before.

/** @import { Entry, GameRecord, Note, RecordedMove, Tree } from './types.js' */
import { list, object, text } from './arguments.js';

/**
 * @param {Tree} tree
 * @param {Note[]} warnings
 * @returns {GameRecord}
 */
export function nest({ tags, entries, ...rest }, warnings) {
  /** @type {RecordedMove[]} */
  const moves = [];
  /** @type {Map<number | null, {line: RecordedMove[], next?: RecordedMove}>} By entry. */
  const forks = new Map([[null, { line: moves }]]);
  for (const [index, { parent, ply, ...notes }] of entries.entries()) {
    const [move, fork] = [{ ...ply, ...notes, variations: [] }, forks.get(parent)];
    if (!fork) continue;
    const line = fork.next ? [] : fork.line;
    fork.next?.variations.push(line);
    fork.next ??= move;
    line.push(move);
    forks.set(index, { line });
  }
  return /** @type {GameRecord} */ ({ ...rest, tags: Object.fromEntries(tags), moves, warnings });
}

/**
 * @param {import('./types.js').RecordInput} record
 * @returns {string} Its tree, as JSON.
 */
export function flatten(record) {
  const { variant, fen, tags = {}, comment = '', moves, result = '*' } = object('a record', record);
  /** @type {Entry<string>[]} */
  const entries = [];
  /** @type {Map<typeof moves, number | null>} Each line, and the entry that it follows. */
  const lines = new Map([[moves, null]]);
  for (const [line, start] of lines) {
    let parent = start;
    for (const move of list('a line of moves', line)) {
      const given = typeof move === 'string' ? { san: move } : object('a move', move);
      const { uci, san, before = '', comment = '', nags = [], variations = [] } = given;
      for (const variation of list('variations', variations)) {
        if (lines.has(variation)) throw new TypeError('a record holds one variation twice');
        lines.set(variation, parent);
      }
      parent = entries.push({ parent, ply: text('a move', uci ?? san), before, comment, nags }) - 1;
    }
  }
  const tree = { variant, fen, tags: Object.entries(object('tags', tags)), comment, entries, result };
  return text('a record', JSON.stringify(tree));
}
