// Undo and redo of edits. A step changes only what its edit changed, so that moves which were
// played or taken back since then stay as they are.

/** @import { Uci } from '../backend/protocol.js' */
/** @import { Game } from './game.js' */
/** @import { TreeNode } from './tree.js' */
import { equal } from './game.js';

/** @typedef {{game: Game, cursor: Uci[]}} Snapshot */
/** @typedef {'undo' | 'redo'} Direction */

const MOST_EDITS = 200;

/** @param {TreeNode | undefined} node */
const repliesTo = (node) => node?.children.map(({ uci }) => uci) ?? [];

/**
 * Gives a tree the comments, glyphs, moves and order that `to` has and `from` has not.
 * @param {TreeNode} root
 * @param {TreeNode} from
 * @param {TreeNode} to
 * @returns {TreeNode[]} Its nodes that `from` has and `to` has not, parents first.
 */
function applyAdditions(root, from, to) {
  const surplus = [];
  /** @type {[TreeNode, TreeNode | undefined, TreeNode | undefined][]} One node in the three trees. */
  const pending = [[root, from, to]];
  for (const [node, old, wanted] of pending) {
    if (!wanted) surplus.push(node);
    for (const part of /** @type {const} */ (['before', 'comment', 'nags'])) {
      if (wanted && !equal(old?.[part], wanted[part]))
        Object.assign(node, { [part]: wanted[part] });
    }
    for (const { ply, uci } of wanted?.children ?? [])
      if (ply && !old?.child(uci)) node.follow(ply);
    const order = repliesTo(wanted);
    const oldOrder = repliesTo(old).filter((uci) => order.includes(uci));
    if (!equal(order, oldOrder)) {
      const rank = (/** @type {TreeNode} */ { uci }) => [...order, uci].indexOf(uci);
      node.children.sort((a, b) => rank(a) - rank(b));
    }
    for (const child of node.children) {
      const [was, willBe] = [old?.child(child.uci), wanted?.child(child.uci)];
      if (was || willBe) pending.push([child, was, willBe]);
    }
  }
  return surplus;
}

/**
 * Makes in `game` the change that led from `from` to `to`.
 * @param {Game} game
 * @param {Game} from
 * @param {Game} to
 */
function applyChange(game, from, to) {
  const hasPlayedOn = !equal(game.played(), from.played());
  const staysMainLine = hasPlayedOn && !game.isOffMainLine;
  if (!equal(from.tags, to.tags)) game.tags = to.tags;
  const surplus = applyAdditions(game.root, from.root, to.root);
  if (!hasPlayedOn) {
    game.lastPlayed = to.lastPlayed && game.root.extend(to.lastPlayed.plies());
    game.ending = to.ending;
  }
  // A move stays if it has been played since, or if later moves hang from it.
  const played = new Set(game.lastPlayed?.path());
  for (const node of surplus.reverse()) {
    if (node.children.length === 0 && !played.has(node)) node.remove();
  }
  if (staysMainLine) game.end.makeMainLine();
}

export class UndoHistory {
  /** @type {Record<Direction, {from: Snapshot, to: Snapshot}[]>} */
  #steps = { undo: [], redo: [] };

  /**
   * @param {Snapshot} before
   * @param {Snapshot} after
   */
  add(before, after) {
    const undo = [...this.#steps.undo, { from: after, to: before }].slice(-MOST_EDITS);
    this.#steps = { undo, redo: [] };
  }

  /** @param {Direction} direction */
  can(direction) {
    return this.#steps[direction].length > 0;
  }

  /**
   * The game after the next step, which is not yet counted as taken.
   * @param {Direction} direction
   * @param {Game} current
   * @returns {Snapshot | null}
   */
  preview(direction, current) {
    const step = this.#steps[direction].at(-1);
    if (!step) return null;
    const game = current.copy();
    applyChange(game, step.from.game, step.to.game);
    return { game, cursor: step.to.cursor };
  }

  /** @param {Direction} direction */
  commit(direction) {
    const step = this.#steps[direction].pop();
    const back = direction === 'undo' ? 'redo' : 'undo';
    if (step) this.#steps[back].push({ from: step.to, to: step.from });
  }
}
