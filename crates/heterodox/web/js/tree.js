// A game's moves and variations. Nothing here recurses, since a game may be very long.

/** @import { Entry, Ply } from './protocol.js' */

export class Branch {
  /** @type {Branch[]} The main line is the first. */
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

  /**
   * The child for a move, which is added if it is new.
   * @param {Ply} ply
   */
  follow(ply) {
    return this.children.find((child) => child.ply?.uci === ply.uci) ?? this.add(ply);
  }

  /** @param {Ply} ply */
  add({ uci, san, number, side, player }) {
    const child = new Branch(this, { uci, san, number, side, player });
    this.children.push(child);
    return child;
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

  /** Where the main line from here ends. */
  end() {
    let at = /** @type {Branch} */ (this);
    while (at.children[0]) at = at.children[0];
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
 * @param {Entry[]} entries
 * @returns {{root: Branch, branches: Branch[]}} The tree, and the branch of each entry.
 */
export function grow(entries) {
  const root = new Branch();
  /** @type {Branch[]} */
  const branches = [];
  for (const { parent, ply, before, comment, nags } of entries) {
    const stem = branches[parent ?? -1] ?? root;
    branches.push(Object.assign(stem.add(ply), { before, comment, nags }));
  }
  return { root, branches };
}

/**
 * @param {Branch} root
 * @returns {{entries: Entry[], indices: Map<Branch | null, number>}}
 */
export function flatten(root) {
  const branches = root.descendants();
  /** @type {Map<Branch | null, number>} */
  const indices = new Map(branches.map((branch, index) => [branch, index]));
  const entries = branches.flatMap(({ parent, ply, before, comment, nags }) =>
    ply ? { parent: indices.get(parent) ?? null, ply, before, comment, nags } : [],
  );
  return { entries, indices };
}
