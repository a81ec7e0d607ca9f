// A game's moves and variations. Nothing here recurses, since a game may be very long.

/** @import { Entry, Ply, Uci } from './protocol.js' */

/**
 * Two comments on one move, as one.
 * @param {string} first
 * @param {string} second
 */
const joined = (first, second) =>
  first.includes(second) ? first : [first, second].filter(Boolean).join('\n');

export class Branch {
  /** @type {Branch[]} The main line is the first. No two have the same move. */
  children = [];
  before = '';
  comment = '';
  /** @type {number[]} */
  nags = [];

  /**
   * @param {Branch | null} parent
   * @param {Ply | null} ply None at the root.
   */
  constructor(parent = null, ply = null) {
    this.parent = parent;
    this.ply = ply;
  }

  /** @param {Uci} uci */
  child(uci) {
    return this.children.find(({ ply }) => ply?.uci === uci);
  }

  /**
   * The child for a move, which is added if it is new.
   * @param {Ply} ply
   */
  follow({ uci, san, number, first, side, player }) {
    const known = this.child(uci);
    if (known) return known;
    // Where it goes without saying it is left out, so that a game has one stored form.
    const order = first === undefined || first === (side === 'white') ? {} : { first };
    const child = new Branch(this, { uci, san, number, ...order, side, player });
    this.children.push(child);
    return child;
  }

  /**
   * Where a line from here leads. What is new of it is added.
   * @param {Ply[]} plies
   */
  extend(plies) {
    return plies.reduce((at, ply) => at.follow(ply), /** @type {Branch} */ (this));
  }

  /**
   * Where a line from here leads, as far as the tree has it.
   * @param {Uci[]} moves
   */
  reach(moves) {
    let at = /** @type {Branch} */ (this);
    for (const uci of moves) {
      const next = at.child(uci);
      if (!next) break;
      at = next;
    }
    return at;
  }

  /**
   * Adds a record's moves. Variations that start alike become one, with the comments of both.
   * @param {Entry[]} entries
   * @returns {Branch[]} The branch of each entry.
   */
  graft(entries) {
    /** @type {Branch[]} */
    const branches = [];
    for (const { parent, ply, before, comment, nags } of entries) {
      const branch = (branches[parent ?? -1] ?? this).follow(ply);
      branch.before = joined(branch.before, before);
      branch.comment = joined(branch.comment, comment);
      branch.nags = [...new Set([...branch.nags, ...nags])];
      branches.push(branch);
    }
    return branches;
  }

  /** The branches from the first move to this one. */
  path() {
    const path = [];
    for (let at = /** @type {Branch} */ (this); at.parent; at = at.parent) path.push(at);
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
   * @param {Branch | null} [stop] A branch that ends it early.
   */
  end(stop) {
    let at = /** @type {Branch} */ (this);
    while (at !== stop && at.children[0]) at = at.children[0];
    return at;
  }

  isMainLine() {
    return this.path().every((branch) => branch.parent?.children[0] === branch);
  }

  makeMainLine() {
    for (const branch of this.path()) {
      branch.remove();
      branch.parent?.children.unshift(branch);
    }
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** Every branch after this one, parents first. */
  descendants() {
    const found = [...this.children];
    for (const branch of found) found.push(...branch.children);
    return found;
  }
}

/**
 * @param {Branch} root
 * @returns {Entry[]}
 */
export function flatten(root) {
  const branches = root.descendants();
  /** @type {Map<Branch | null, number>} */
  const indices = new Map(branches.map((branch, index) => [branch, index]));
  return branches.flatMap(({ parent, ply, before, comment, nags }) =>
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
