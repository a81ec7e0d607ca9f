// A game: the moves played and their result, and apart from those, its analysis.

/** @import { Color, Ending, Entry, GameRecord, Line, Ply, Tags } from '../backend/protocol.js' */
import { TreeNode, flatten, mainLine } from './tree.js';

/** @typedef {{plies: Ply[], ending: Ending | null}} Played */

/**
 * Who plays. With neither an engine nor a remote player, two people share the board.
 * @typedef {object} Seats
 * @property {{player: Color, level: number} | null} engine
 * @property {Color} [remote] The player who answers by link.
 */

/** @typedef {{by: Color, declined: boolean}} DrawOffer In a game by link. */

/**
 * A game as it is stored. Later releases must read this form.
 * @typedef {object} GameData
 * @property {string} variant
 * @property {string | null} fen
 * @property {Seats | null} seats None for a record or a position that was only opened here.
 * @property {Tags} tags
 * @property {Played | null} played None in the study of a position.
 * @property {{comment: string, entries: Entry[]}} analysis Every line and comment.
 * @property {DrawOffer} [drawOffer]
 */

/** @type {Ending} */
export const AGREED_DRAW = { result: '1/2-1/2', reason: 'by agreement' };

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const equal = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * @param {Color} colour
 * @returns {Color}
 */
export const other = (colour) => (colour === 'white' ? 'black' : 'white');

/** @param {Color} winner */
export const winFor = (winner) => (winner === 'white' ? '1-0' : '0-1');

/**
 * A position to study, or with seats, a game to play from it.
 * @param {Pick<GameData, 'variant' | 'fen' | 'seats'> & Partial<GameData>} fields
 * @returns {GameData}
 */
export function newGameData({ variant, fen, seats, ...rest }) {
  const played = seats && { plies: [], ending: null };
  const analysis = { comment: '', entries: [] };
  return { variant, fen, seats, tags: [], played, analysis, ...rest };
}

/**
 * A record's main line is what was played. A record with neither moves nor a result is a position.
 * @param {GameRecord} record
 * @param {string} reason Why the game ended.
 */
export function gameDataOf({ variant, fen, tags, comment, entries, result }, reason = '') {
  const ending = result === '*' ? null : { result, reason };
  const played = ending || entries.length > 0 ? { plies: mainLine(entries), ending } : null;
  return newGameData({ variant, fen, seats: null, tags, played, analysis: { comment, entries } });
}

export class Game {
  /** The start. Its comment introduces the game. */
  root = new TreeNode();
  /** Whether the last move ended the game by rule, as mate does. The backend tells; it is not stored. */
  endsByRule = false;

  /** @param {GameData} data */
  constructor({ variant, fen, seats, tags, played, analysis, drawOffer }) {
    this.variant = variant;
    this.fen = fen;
    this.seats = seats;
    this.tags = tags;
    this.root.comment = analysis.comment;
    this.root.addEntries(analysis.entries);
    this.lastPlayed = played && this.root.extend(played.plies);
    this.ending = played?.ending ?? null;
    this.drawOffer = drawOffer;
  }

  /** The last move played, or in a study the last of the main line. */
  get end() {
    return this.lastPlayed ?? this.root.end();
  }

  /**
   * Whether the main line of the analysis stands for the game, since nothing has been played. An
   * ending that has a reason, such as a resignation, counts as play. One from Details has none.
   */
  get isUnplayed() {
    return !this.lastPlayed?.parent && !this.ending?.reason;
  }

  /** The last move of the game as a file would have it. */
  get recordEnd() {
    return this.isUnplayed ? this.root.end() : this.end;
  }

  /** Whether a variation has been put before the moves played. */
  get isOffMainLine() {
    return !this.end.isMainLine();
  }

  /** The player who is not at this board, if there is one. */
  get opponent() {
    return this.seats?.engine?.player ?? this.seats?.remote;
  }

  /** The player whose offer of a draw awaits an answer. */
  get offerer() {
    return this.ending || this.drawOffer?.declined ? undefined : this.drawOffer?.by;
  }

  /** Whether that is the player at this board. */
  get hasOffered() {
    return this.seats?.remote !== undefined && this.offerer === other(this.seats.remote);
  }

  /** Whether it is for the player at this board to answer. */
  get isOffered() {
    return this.offerer !== undefined && !this.hasOffered;
  }

  /**
   * Whether edits may change the moves played: only in a record, and only if its result, which
   * they would void, is none or follows from those moves.
   */
  get #isCorrectable() {
    return this.seats === null && (this.ending === null || this.endsByRule);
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

  /** @param {Ply[]} plies A move by the player who was offered a draw declines it. */
  play(plies) {
    this.lastPlayed = this.end.extend(plies);
    this.lastPlayed.makeMainLine();
    if (plies.some(({ player }) => player !== this.offerer)) this.drawOffer = undefined;
  }

  /** The last move that a person here chose, unless the remote player has answered it. */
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
  setEnding(ending) {
    if (ending) this.lastPlayed = this.end;
    this.ending = ending;
    this.drawOffer = undefined;
  }

  /** @param {TreeNode} node */
  canPromote(node) {
    return this.#wouldBecomeGame(node) || !node.isMainLine();
  }

  /** @param {TreeNode} node */
  promote(node) {
    node.makeMainLine();
    if (this.#wouldBecomeGame(node)) this.#correct(node.end());
  }

  /** @param {TreeNode} node */
  canDelete(node) {
    return node !== this.root && (this.#isCorrectable || !this.wasPlayed(node));
  }

  /** @param {TreeNode} node It goes with all that follows it. */
  delete(node) {
    if (!this.canDelete(node)) return;
    if (this.wasPlayed(node)) this.#correct(node.parent);
    node.remove();
  }

  /** @param {TreeNode} node */
  #wouldBecomeGame(node) {
    return this.#isCorrectable && !this.isUnplayed && !this.wasPlayed(node);
  }

  /** @param {TreeNode | null} lastPlayed */
  #correct(lastPlayed) {
    this.lastPlayed = lastPlayed;
    this.ending = null;
  }

  /** @returns {Played | null} */
  played() {
    return this.lastPlayed && { plies: this.lastPlayed.plies(), ending: this.ending };
  }

  /** @returns {GameData} */
  data() {
    const { variant, fen, seats, tags, root, drawOffer } = this;
    const analysis = { comment: root.comment, entries: flatten(root) };
    const offer = drawOffer && { drawOffer };
    return { variant, fen, seats, tags, played: this.played(), analysis, ...offer };
  }

  copy() {
    const copy = new Game(this.data());
    copy.endsByRule = this.endsByRule;
    return copy;
  }
}
