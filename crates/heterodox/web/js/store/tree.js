// A game's moves and variations. Nothing here recurses, since a game may be very long.

/** @import { Entry, Ply, Uci } from '../backend/protocol.js' */

/**
 * Two comments on one move, as one.
 * @param {string} first
 * @param {string} second
 */
const joined = (first, second) =>
  first.includes(second) ? first : [first, second].filter(Boolean).join('\n');

export class TreeNode {
  /** @type {TreeNode[]} The main line is the first. No two have the same move. */
  children = [];
  before = '';
  comment = '';
  /** @type {number[]} */
  nags = [];

  /**
   * @param {TreeNode | null} parent
   * @param {Ply | null} ply None at the root.
   */
  constructor(parent = null, ply = null) {
    this.parent = parent;
    this.ply = ply;
  }

  /** The move that leads here. The root has none. */
  get uci() {
    return this.ply?.uci ?? '';
  }

  /** @param {Uci} uci */
  child(uci) {
    return this.children.find((child) => child.uci === uci);
  }

  /**
   * The child for a move, which is added if it is new.
   * @param {Ply} ply
   */
  follow({ uci, san, number, first, side, player }) {
    const known = this.child(uci);
    if (known) return known;
    // `first` is stored only where it is not simply White's move, so that a game has one stored form.
    const order = first === undefined || first === (side === 'white') ? {} : { first };
    const child = new TreeNode(this, { uci, san, number, ...order, side, player });
    this.children.push(child);
    return child;
  }

  /**
   * Follows a line from here, adding the moves that are new. Returns its last node.
   * @param {Ply[]} plies
   */
  extend(plies) {
    return plies.reduce((at, ply) => at.follow(ply), /** @type {TreeNode} */ (this));
  }

  /**
   * Follows a line from here as far as the tree has it.
   * @param {Uci[]} moves
   */
  reach(moves) {
    let at = /** @type {TreeNode} */ (this);
    for (const uci of moves) {
      const next = at.child(uci);
      if (!next) break;
      at = next;
    }
    return at;
  }

  /**
   * Adds a record's moves. Variations that start with the same move become one, with the comments of both.
   * @param {Entry[]} entries
   * @returns {TreeNode[]} The node of each entry.
   */
  addEntries(entries) {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (const { parent, ply, before, comment, nags } of entries) {
      const node = (nodes[parent ?? -1] ?? this).follow(ply);
      node.before = joined(node.before, before);
      node.comment = joined(node.comment, comment);
      node.nags = [...new Set([...node.nags, ...nags])];
      nodes.push(node);
    }
    return nodes;
  }

  /** The nodes from the first move to this one. */
  path() {
    const path = [];
    for (let at = /** @type {TreeNode} */ (this); at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  plies() {
    return this.path().flatMap(({ ply }) => ply ?? []);
  }

  moves() {
    return this.plies().map(({ uci }) => uci);
  }

  /**
   * Where the main line from here ends.
   * @param {TreeNode | null} [stop] A node that ends it early.
   */
  end(stop) {
    let at = /** @type {TreeNode} */ (this);
    while (at !== stop && at.children[0]) at = at.children[0];
    return at;
  }

  isMainLine() {
    return this.path().every((node) => node.parent?.children[0] === node);
  }

  makeMainLine() {
    for (const node of this.path()) {
      node.remove();
      node.parent?.children.unshift(node);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** Every node after this one, parents first. */
  descendants() {
    const found = [...this.children];
    for (const node of found) found.push(...node.children);
    return found;
  }
}

/**
 * @param {TreeNode} root
 * @returns {Entry[]}
 */
export function flatten(root) {
  const nodes = root.descendants();
  /** @type {Map<TreeNode | null, number>} */
  const indices = new Map(nodes.map((node, index) => [node, index]));
  return nodes.flatMap(({ parent, ply, before, comment, nags }) =>
    ply ? { parent: indices.get(parent) ?? null, ply, before, comment, nags } : [],
  );
}

/**
 * A record's main line, without its variations.
 * @param {Entry[]} entries
 */
export function mainLine(entries) {
  const plies = [];
  let last = null;
  for (const [index, { parent, ply }] of entries.entries()) {
    if (parent !== last) continue;
    plies.push(ply);
    last = index;
  }
  return plies;
}
