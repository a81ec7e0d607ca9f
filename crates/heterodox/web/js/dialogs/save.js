// Saves the game on the board as a PGN file.

/** @import { GameRecord } from '../backend/protocol.js' */
/** @import { Game } from '../store/game.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { dateOf, nameOf, numbered, pgnDate, tag } from '../store/format.js';
import { TreeNode, flatten } from '../store/tree.js';
import { html } from '../board/dom.js';
import { ask } from './dialog.js';

/** The most characters that a player, an event or the rules may take of a file's name. */
const LONGEST_PART = 28;

/**
 * @param {TreeNode} node
 * @param {string} text
 */
const remark = (node, text) => (node.comment = `${node.comment}\n${text}`.trim());

/**
 * PGN has no place for moves after a game's end, but a variation may repeat the last move and go on.
 * A game without a move can have no variation either, so there the lines go into a comment.
 * @param {TreeNode} end
 */
function moveSequelToVariation(end) {
  if (end.children.length === 0) return;
  if (end.parent) {
    const again = new TreeNode(end.parent, end.ply);
    again.children = end.children;
    for (const child of again.children) child.parent = again;
    end.parent.children.splice(1, 0, again);
  } else {
    for (const leaf of end.descendants().filter(({ children }) => children.length === 0)) {
      const words = leaf
        .path()
        .flatMap(({ ply, parent, before, comment }) => [
          before,
          ply && numbered(ply, parent?.ply),
          comment,
        ]);
      remark(end, `Tried: ${words.filter(Boolean).join(' ')}`);
    }
  }
  end.children = [];
}

/**
 * @param {Game} original
 * @param {'played' | 'annotated' | 'shown'} form The moves played alone, those with the analysis as
 *   variations, or the analysis in its own order.
 * @returns {GameRecord}
 */
function recordOf(original, form) {
  const { variant, fen, tags, root, end, ending } = original.copy();
  const result = ending?.result ?? '*';
  if (form === 'shown') {
    remark(end, `The game as played ends here: ${result}`);
  } else if (form === 'annotated') {
    end.makeMainLine();
    moveSequelToVariation(end);
  } else {
    for (const node of end.path()) if (node.parent) node.parent.children = [node];
    end.children = [];
  }
  const entries = flatten(root);
  return {
    variant,
    fen,
    tags,
    comment: root.comment,
    entries,
    result: form === 'shown' ? '*' : result,
  };
}

/**
 * As `Ann-vs-Bob_Club-night_2026-03-14_zero-relay.pgn`. A game that names nobody and nothing is
 * told from the others of its day by the time of its last change.
 * @param {State} state
 */
function fileName({ game: { tags, variant }, kept: { changed } }) {
  const safe = (/** @type {string} */ text) =>
    [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-')].slice(0, LONGEST_PART).join('');
  const [white, black, event] = ['White', 'Black', 'Event'].map((name) => tag(tags, name));
  const players = `${safe(nameOf(tags, 'white'))}-vs-${safe(nameOf(tags, 'black'))}`;
  const named = (white && black) || event;
  const parts = [
    (white || black) && players,
    safe(event ?? ''),
    safe(dateOf(tags) || (named ? '' : pgnDate(changed))),
    !named && safe(new Date(changed).toLocaleTimeString('sv', { timeStyle: 'short' })),
    safe(variant.split('+')[0] ?? ''),
  ];
  return `${parts.filter(Boolean).join('_')}.pgn`;
}

/** @param {State} state */
async function chooseForm({ playing, game }) {
  if (playing) return 'played';
  if (!game.isOffMainLine) return 'annotated';
  return ask(
    'The main line is not the game that was played. Which should the file have as its game?',
    {
      shown: 'The main line',
      annotated: 'The game played',
    },
  );
}

/** @param {State} state */
export async function savePgn(state) {
  const { game } = state;
  const download = fileName(state);
  const form = await chooseForm(state);
  if (!form) return;
  const file = new Blob([await api.pgn(recordOf(game, form))], { type: 'application/x-chess-pgn' });
  const link = html('a', { href: URL.createObjectURL(file), download });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
