// A game: what was played, and apart from that, what was tried and said about it.

/** @import { Colour, Ending, Entry, GameRecord, Line, Ply, Tags } from '../backend/protocol.js' */
import { TreeNode, flatten, mainLine } from './tree.js';

/** @typedef {{plies: Ply[], ending: Ending | null}} Played */

/**
 * @typedef {object} Seats
 * @property {{player: Colour, level: number} | null} engine
 * @property {Colour} [remote] The player who is elsewhere, and answers by link.
 */

/**
 * What can change in a game.
 * @typedef {object} Content
 * @property {Tags} tags
 * @property {Played | null} played None in the study of a position, where any move may be added.
 * @property {{comment: string, entries: Entry[]}} analysis Every line and comment.
 */

/**
 * What a game starts with, and keeps.
 * @typedef {object} Terms
 * @property {string} variant
 * @property {string | null} fen
 * @property {Seats | null} seats Who plays it at this board. None if it was only opened here.
 */

/** @typedef {Terms & Content} GameData A game as plain data. */

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const equal = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export const other = (colour) => (colour === 'white' ? 'black' : 'white');

/**
 * A position to study, or with seats, a game to play from it.
 * @param {Terms & Partial<Content>} terms
 * @returns {GameData}
 */
export function newGameData({ variant, fen, seats, ...content }) {
  const played = seats && { plies: [], ending: null };
  const analysis = { comment: '', entries: [] };
  return { variant, fen, seats, tags: [], played, analysis, ...content };
}

/**
 * A record's main line is what was played. One with neither moves nor a result is a position.
 * @param {GameRecord} record
 * @param {string} reason Why the game ended.
 */
export function gameDataOf({ variant, fen, tags, comment, entries, result }, reason = '') {
  const ending = result === '*' ? null : { result, reason };
  const played = ending || entries.length > 0 ? { plies: mainLine(entries), ending } : null;
  return newGameData({ variant, fen, seats: null, tags, played, analysis: { comment, entries } });
}

export class Game {
  /** The start. Its comment is the one that introduces the game. */
  root = new TreeNode();

  /** @param {GameData} sheet */
  constructor({ variant, fen, seats, tags, played, analysis }) {
    this.variant = variant;
    this.fen = fen;
    this.seats = seats;
    this.tags = tags;
    this.root.comment = analysis.comment;
    this.root.addEntries(analysis.entries);
    /** The last move that was played, which the ending belongs to. */
    this.lastPlayed = played && this.root.extend(played.plies);
    this.ending = played?.ending ?? null;
  }

  /** Where the game ends, or the main line of a study. */
  get end() {
    return this.lastPlayed ?? this.root.end();
  }

  /** Whether the moves played are beyond the reach of analysis. An unfinished record's are not. */
  get fixed() {
    return this.seats !== null || this.ending !== null;
  }

  /** Whether a variation has been put before the moves played. */
  get isOffMainLine() {
    return !this.end.isMainLine();
  }

  /**
   * @param {TreeNode} node
   * @returns {Line}
   */
  lineTo(node) {
    return { variant: this.variant, fen: this.fen, moves: node.moves() };
  }

  /** @param {TreeNode} node */
  wasPlayed(node) {
    return node === this.root || (this.lastPlayed?.path().includes(node) ?? false);
  }

  /** @param {Ply} ply */
  play(ply) {
    this.lastPlayed = this.end.follow(ply);
    this.lastPlayed.makeMainLine();
    return this.lastPlayed;
  }

  /** The player who is not at this board, if there is one. */
  get opponent() {
    return this.seats?.engine?.player ?? this.seats?.remote;
  }

  /** The last move that a person here chose, unless one elsewhere has answered it. */
  lastOwnMove() {
    if (this.end.ply && this.end.ply.player === this.seats?.remote) return undefined;
    const engine = this.seats?.engine?.player;
    return this.end.path().findLast(({ ply }) => ply?.player !== engine);
  }

  /** The moves that are taken back stay in the analysis. */
  takeBack() {
    this.lastPlayed = this.lastOwnMove()?.parent ?? this.lastPlayed;
    this.ending = null;
  }

  /** @param {Ending | null} ending With one, a study's main line becomes a game. */
  settle(ending) {
    if (ending) this.lastPlayed = this.end;
    this.ending = ending;
  }

  /** @param {TreeNode} node */
  canPromote(node) {
    const adopts = this.lastPlayed !== null && !this.fixed && !this.wasPlayed(node);
    return adopts || !node.isMainLine();
  }

  /** @param {TreeNode} node */
  promote(node) {
    node.makeMainLine();
    if (this.lastPlayed && !this.fixed && !this.wasPlayed(node)) this.lastPlayed = node.end();
  }

  /** @param {TreeNode} node */
  canDelete(node) {
    return node !== this.root && !(this.fixed && this.wasPlayed(node));
  }

  /** @param {TreeNode} node It goes with all that follows it. */
  delete(node) {
    if (!this.canDelete(node)) return;
    if (this.wasPlayed(node)) this.lastPlayed = node.parent;
    node.remove();
  }

  /** @returns {Content} */
  content() {
    return {
      tags: this.tags,
      played: this.lastPlayed && { plies: this.lastPlayed.plies(), ending: this.ending },
      analysis: { comment: this.root.comment, entries: flatten(this.root) },
    };
  }

  /** @returns {GameData} */
  data() {
    return { variant: this.variant, fen: this.fen, seats: this.seats, ...this.content() };
  }

  copy() {
    return new Game(this.data());
  }
}
