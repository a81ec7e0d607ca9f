// A record crosses to and from WebAssembly as a flat list of moves. Most follow the one before and
// have no notes, so only the others have an entry that says more.

/** @import { GameRecord, Note, RecordInput, RecordedMove, RecordedMoveInput } from './types.js' */
import { list, object, text } from './arguments.js';
import { unpackPlies } from './moves.js';

/** @typedef {[index: number, parent: number | null, before: string, comment: string, nags: number[]]} Entry */

/**
 * All of a record but its moves.
 * @typedef {Omit<GameRecord, 'tags' | 'moves' | 'warnings'> & {tags: [string, string][], entries: Entry[]}} Head
 */

/** Lets a class give private fields to an object that it did not make. */
class Adopter {
  /** @param {object} target */
  constructor(target) {
    return target;
  }
}

/** The names that a move was read with, so that an edit of either can be told. Nothing else sees them. */
class Origin extends Adopter {
  #uci;
  #san;

  /** @param {RecordedMove} move */
  constructor(move) {
    super(move);
    this.#uci = move.uci;
    this.#san = move.san;
  }

  /**
   * The name that counts, unless both have changed or the move is a copy.
   * @param {{uci?: string, san?: string}} move
   */
  static nameOf(move) {
    const { uci, san } = move;
    if (uci === undefined || san === undefined) return uci ?? san;
    if (!(#san in move)) return null;
    if (san === move.#san) return uci;
    return uci === move.#uci ? san : null;
  }
}

/**
 * @param {string} written As `rules/src/tree.rs` writes a game.
 * @returns {[record: GameRecord | null, error: Note | null]}
 */
export function readTree(written) {
  const end = written.indexOf('\n');
  /** @type {[Head | null, Note[], Note | null]} */
  const [head, warnings, error] = JSON.parse(written.slice(0, end));
  return [head && nest(head, written.slice(end + 1), warnings), error];
}

/**
 * @param {Head} head
 * @param {string} plies
 * @param {Note[]} warnings
 * @returns {GameRecord}
 */
function nest({ variant, fen, tags, comment, entries, result }, plies, warnings) {
  const all = unpackPlies(plies);
  /** @type {RecordedMove[]} */
  const moves = [];
  /** @type {RecordedMove[][]} The line that each move is in, after that of the start. */
  const lines = [moves];
  /** @type {RecordedMove[]} The move that follows each in its own line, after that of the start. */
  const sequels = [];
  let nextEntry = 0;
  all.forEach((move, index) => {
    new Origin(move);
    const entry = entries[nextEntry];
    let fork = index;
    if (entry?.[0] === index) {
      nextEntry += 1;
      fork = (entry[1] ?? -1) + 1;
      [, , move.before, move.comment, move.nags] = entry;
    }
    const sibling = sequels[fork];
    const line = sibling ? [] : (lines[fork] ?? moves);
    if (sibling) sibling.variations.push(line);
    else sequels[fork] = move;
    line.push(move);
    lines.push(line);
  });
  return { variant, fen, comment, result, tags: Object.fromEntries(tags), moves, warnings };
}

/**
 * @param {RecordInput} record
 * @returns {string} Its tree, as JSON.
 */
export function flatten(record) {
  const { variant, fen, tags = {}, comment = '', moves, result = '*' } = object('a record', record);
  /** @type {string[]} */
  const names = [];
  /** @type {Entry[]} */
  const entries = [];
  /** @type {[index: number, san: string][]} The moves whose two names must agree. */
  const doubts = [];
  /** @type {Map<readonly RecordedMoveInput[], number | null>} Each line, and the move that it follows. */
  const lines = new Map([[moves, null]]);
  for (const [line, start] of lines) {
    let parent = start;
    for (const move of list('a line of moves', line)) {
      const given = typeof move === 'string' ? { san: move } : object('a move', move);
      const { before = '', comment = '', nags = [], variations = [] } = given;
      for (const variation of list('variations', variations)) {
        if (lines.has(variation)) throw new TypeError('a record holds one variation twice');
        lines.set(variation, parent);
      }
      const [index, name] = [names.length, Origin.nameOf(given)];
      if (name === null) doubts.push([index, text('a move', given.san)]);
      names.push(text('a move', name ?? given.uci));
      const hasNotes = before !== '' || comment !== '' || list('nags', nags).length > 0;
      if (hasNotes || (parent ?? -1) !== index - 1) entries.push([index, parent, before, comment, nags]);
      parent = index;
    }
  }
  const head = { variant, fen, tags: Object.entries(object('tags', tags)), comment, entries, result };
  return text('a record', JSON.stringify([head, names, doubts]));
}
