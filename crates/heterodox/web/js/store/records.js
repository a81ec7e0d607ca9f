// A game as the record that a file holds, and the stored game that a record was saved from.

/** @import { GameRecord, Ply } from '../backend/protocol.js' */
import * as api from '../backend/api.js';
import { Game, equal, gameDataOf } from './game.js';
import * as library from './library.js';
import { TreeNode, flatten, mainLine } from './tree.js';

/**
 * What a file holds.
 * - `played`: only the moves played.
 * - `annotated`: the moves played, with the analysis as variations.
 * - `analysis`: the analysis in its own order, with a comment where the moves played end.
 * @typedef {'played' | 'annotated' | 'analysis'} Form
 */

/**
 * PGN has no place for moves after a game's end, so they become a variation that repeats the last move.
 * @param {TreeNode} end
 */
function moveSequelToVariation(end) {
  if (end.children.length === 0 || !end.parent) return;
  const again = new TreeNode(end.parent, end.ply);
  again.children = end.children;
  for (const child of again.children) child.parent = again;
  end.parent.children.splice(1, 0, again);
  end.children = [];
}

/**
 * @param {Game} original
 * @param {Form} form
 * @returns {GameRecord}
 */
export function recordOf(original, form) {
  const { variant, fen, tags, root, end, recordEnd, ending } = original.copy();
  let result = ending?.result ?? '*';
  // A game that was resigned before any move has no move for a variation to repeat.
  const isAllAnalysis = recordEnd === root && root.children.length > 0;
  if (form === 'played') {
    for (const node of end.path()) if (node.parent) node.parent.children = [node];
    end.children = [];
  } else if (form === 'analysis' || isAllAnalysis) {
    end.comment = `${end.comment}\nThe game as played ends here: ${result}`.trim();
    result = '*';
  } else {
    recordEnd.makeMainLine();
    moveSequelToVariation(recordEnd);
  }
  return { variant, fen, tags, comment: root.comment, entries: flatten(root), result };
}

/**
 * The game as it comes back from a file, so that two can be compared in one form.
 * @param {GameRecord} record
 * @param {AbortSignal} [signal]
 */
async function throughPgn(record, signal) {
  const file = new Blob([await api.pgn(record, signal)]);
  const [game] = (await api.read(file, api.NO_CHOICE, 0, 1, signal)).games;
  return new Game(gameDataOf(game?.record ?? record));
}

/**
 * Whether a comment includes another, however their lines are broken.
 * @param {string} whole
 * @param {string} part
 */
const hasText = (whole, part) => whole.replace(/\s+/g, ' ').includes(part.replace(/\s+/g, ' '));

/**
 * Whether a tree has all the moves, comments and glyphs of another.
 * @param {TreeNode} whole
 * @param {TreeNode} part
 */
function contains(whole, part) {
  /** @type {[TreeNode | undefined, TreeNode][]} */
  const pending = [[whole, part]];
  for (const [own, { before, comment, nags, children }] of pending) {
    if (!own || !hasText(own.before, before) || !hasText(own.comment, comment)) return false;
    if (!nags.every((nag) => own.nags.includes(nag))) return false;
    for (const child of children) pending.push([own.child(child.uci), child]);
  }
  return true;
}

/** @param {Game} game */
const headerOf = ({ variant, fen, tags, ending }) => [
  variant,
  fen,
  tags.toSorted(),
  ending?.result,
];

/**
 * The stored game that has this record's moves, result and tags, and at least its analysis. If
 * there is none, a new game that is yet to be stored.
 * @param {GameRecord} record
 * @param {AbortSignal} [signal]
 */
export async function findOrCreate(record, signal) {
  const moves = mainLine(record.entries).map(({ uci }) => uci);
  const hasMoves = (/** @type {Ply[] | undefined} */ plies) =>
    plies?.length === moves.length && plies.every(({ uci }, index) => uci === moves[index]);
  let wanted;
  for (const stored of await library.list()) {
    const { fen, played, analysis } = stored.sheet;
    if (fen !== null && fen !== record.fen) continue;
    if (!hasMoves(played?.plies) && !hasMoves(mainLine(analysis.entries))) continue;
    wanted ??= await throughPgn(record, signal);
    const game = new Game(stored.sheet);
    const form = equal(game.recordEnd.moves(), moves) ? 'annotated' : 'analysis';
    const own = await throughPgn(recordOf(game, form), signal);
    if (equal(headerOf(own), headerOf(wanted)) && contains(own.root, wanted.root)) return stored;
  }
  return library.create(gameDataOf(record));
}
