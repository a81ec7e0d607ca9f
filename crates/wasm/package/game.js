/**
 * @import { Color, GameRecord, Move, MoveInput, Outcome, ReadOptions, Result, SavedGame, Source,
 *   Square, Tags, Unit, View } from './types.js'
 */
import { number, object, optionalText, options, text } from './arguments.js';
import { adopt, changed, handleOf, inner } from './hidden.js';
import { unpack } from './moves.js';
import * as native from './native.js';
import { readRecords, writePgn } from './records.js';
import { flatten, readTree } from './tree.js';

/** @param {native.NativeGame} game The constructor takes one, but its users need not know. */
const gameOf = (game) => new Game(/** @type {never} */ (game));

/**
 * A board's code may name a promotion with every move, so one counts only where there is one.
 * @param {Game} game
 * @param {MoveInput} move
 */
function spell(game, move) {
  if (!move || typeof move !== 'object') return text('a move', move);
  if ('uci' in move) return text('a move', move.uci);
  const [from, to] = [text('from', move.from), text('to', move.to)];
  const moves = game.moves({ square: from }).filter((it) => it.to === to);
  const [letter = '', promotion = ''] = [
    optionalText('letter', move.letter),
    moves.some((it) => it.promotion) ? optionalText('promotion', move.promotion) : '',
  ].map((given) => given?.toUpperCase());
  // A promoted form has the letter of its plain form, which in text would name the latter.
  const [found, another] = moves.filter(
    (it) => it.letter && it.letter === (letter || it.letter) && (it.promotion?.letter ?? '') === promotion,
  );
  return found && !another ? found.uci : `${letter}${from}${to}${promotion.toLowerCase()}`;
}

/** A game of any variant. A call that throws leaves it as it was. */
export class Game {
  /**
   * @param {string} [variant] A name such as `zero-relay` or `chess`, or the text of a definition.
   * @param {string | {road: string}} [start] A FEN, or another Road such as `c4,d4,e3`.
   */
  constructor(variant = 'progressive', start = undefined) {
    if (/** @type {unknown} */ (variant) instanceof native.NativeGame) {
      adopt(this, /** @type {never} */ (variant));
      return;
    }
    const [fen, road] =
      start && typeof start === 'object'
        ? [undefined, text('road', options(start, ['road']).road)]
        : [optionalText('a FEN', start), undefined];
    adopt(this, native.NativeGame.start(text('a variant', variant), fen, road));
  }

  /**
   * The main line of a text's one game, in PGN or as a score sheet.
   * @param {Source} source
   * @param {Omit<ReadOptions, 'onError'>} [given]
   * @returns {Game}
   */
  static fromPgn(source, given = {}) {
    options(given, ['variant', 'letters', 'definitions']);
    const [record, another] = readRecords(source, given);
    if (record && !another) return Game.fromRecord(record);
    const reason = record ? 'the text has several games; use readRecords' : 'the text has no game';
    throw Object.assign(new Error(reason), { name: 'RecordError' });
  }

  /**
   * A record's main line, ended as the record says.
   * @param {GameRecord} record
   * @returns {Game}
   */
  static fromRecord(record) {
    return gameOf(native.game_of(flatten(record)));
  }

  /**
   * Loads what `toJSON` gave, or its text. Every later release can.
   * @param {SavedGame | string} saved
   * @returns {Game}
   */
  static fromJSON(saved) {
    const json = typeof saved === 'string' ? saved : JSON.stringify(object('a saved game', saved));
    return gameOf(native.NativeGame.load(text('a saved game', json)));
  }

  /** @returns {SavedGame} The game as plain data, in the form that Rust and Python save. */
  toJSON() {
    return JSON.parse(inner(this).save());
  }

  /** @returns {Game} Another game with the same moves and ending. */
  copy() {
    return gameOf(inner(this).copy());
  }

  /** The variant string of its rules: their name if that is enough, and else their definition. */
  variant() {
    return inner(this).variant();
  }

  /** What its rules are called, which is always short. */
  variantName() {
    return inner(this).variant_name();
  }

  /** The position as FEN. */
  fen() {
    return inner(this).fen();
  }

  /** @returns {Color} The colour that moves next. */
  side() {
    return inner(this).is_white_side() ? 'white' : 'black';
  }

  /** @returns {Color} The player who chooses the move. In Progressive Orthodox each moves both colours. */
  player() {
    return inner(this).is_white_player() ? 'white' : 'black';
  }

  /**
   * The position's legal moves, or those from one square.
   * @param {{square?: Square}} [given]
   * @returns {Move[]}
   */
  moves(given = {}) {
    const square = optionalText('square', options(given, ['square']).square);
    return unpack(inner(this).moves(square));
  }

  /**
   * Plays a move, or throws the reason why it cannot be played. As in chess.js, play can go on past
   * a draw by material, by repetition or by the clock.
   * @param {MoveInput} move
   * @returns {Move}
   */
  move(move) {
    const written = spell(this, move);
    return /** @type {Move} */ (unpack(changed(this, (it) => it.grow().play(written)))[0]);
  }

  /** @returns {Move | null} The last move, which is taken back with any resignation or draw. */
  undo() {
    return unpack(changed(this, (it) => it.get().undo()))[0] ?? null;
  }

  /** @returns {Move[]} The moves played. */
  history() {
    return unpack(inner(this).history());
  }

  /**
   * The units on a square. In Relay there may be several.
   * @param {Square} square
   * @returns {Unit[]}
   */
  piecesAt(square) {
    const handle = handleOf(this);
    return handle.rules.piecesAt(handle.get(), text('a square', square));
  }

  /** @returns {View} All that a board needs to show the position and offer its moves. */
  view() {
    const { rules } = handleOf(this);
    const game = inner(this);
    const view = JSON.parse(game.bare_view());
    return Object.assign(view, rules.guide(game), {
      units: rules.pieces(game, view),
      moves: unpack(game.moves()),
      last: unpack(game.last())[0] ?? null,
    });
  }

  /**
   * The position as an SVG picture.
   * @param {Color} [viewer] Whose side is at the bottom.
   */
  svg(viewer = 'white') {
    return inner(this).svg(text('a viewer', viewer));
  }

  /** The position as a board of letters. */
  ascii() {
    return inner(this).ascii();
  }

  /** Whether the side to move is in check. */
  isCheck() {
    return inner(this).is_check();
  }

  /** Whether the game has ended by checkmate. */
  isCheckmate() {
    return this.outcome()?.ending === 'checkmate';
  }

  /** Whether the game has ended by stalemate. */
  isStalemate() {
    return this.outcome()?.ending === 'stalemate';
  }

  /** Whether the game has ended in a draw. */
  isDraw() {
    return this.outcome()?.winner === null;
  }

  /** Whether the game has ended. A draw that can be claimed has not ended it. */
  isGameOver() {
    return inner(this).is_over();
  }

  /** @returns {Outcome | null} How the game ended, if it has. */
  outcome() {
    const outcome = inner(this).outcome();
    return outcome ? JSON.parse(outcome) : null;
  }

  /** @returns {Result} The result as PGN writes it, so `*` while the game goes on. */
  result() {
    return this.outcome()?.result ?? '*';
  }

  /** Whether a repetition or a lack of progress lets a player claim a draw, now or by a move. */
  canClaimDraw() {
    return inner(this).can_claim_draw();
  }

  /**
   * Ends the game by the draw that can be claimed. If that needs a move, it is played.
   * @param {MoveInput} [move] By default the first that will do.
   */
  claimDraw(move = undefined) {
    const written = move === undefined ? move : spell(this, move);
    changed(this, (it) => it.get().claim_draw(written));
  }

  /** Ends the game as a draw that both players agree to. */
  agreeDraw() {
    changed(this, (it) => it.get().agree_draw());
  }

  /**
   * Ends the game by a resignation.
   * @param {Color} [player] By default the one whose turn it is.
   */
  resign(player = this.player()) {
    changed(this, (it) => it.get().resign(text('a player', player)));
  }

  /** Takes back a resignation, claim or agreement, and no move. */
  reopen() {
    changed(this, (it) => it.get().reopen());
  }

  /**
   * The number of sequences of so many legal moves. It runs on the calling thread.
   * @param {number} depth
   */
  perft(depth) {
    return inner(this).perft(number('depth', depth));
  }

  /** @returns {GameRecord} The moves and the result as a record, to annotate and to write. */
  record() {
    return /** @type {GameRecord} */ (readTree(inner(this).tree())[0]);
  }

  /**
   * The game as PGN.
   * @param {Tags} [tags] Such as `{White: 'Ann'}`.
   */
  pgn(tags = {}) {
    return writePgn({ ...this.record(), tags });
  }
}
