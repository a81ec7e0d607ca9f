// The game on the board. Looking moves the cursor and writes nothing. An edit is made on a copy,
// which is shown only once it is kept. Both are announced as `change`.

/** @import { Ending, Line, Ply, Uci, View } from '../backend/protocol.js' */
/** @import { Bookmark } from './bookmarks.js' */
/** @import { Stamp, StoredGame } from './library.js' */
/** @import { TreeNode } from './tree.js' */
/** @import { Direction } from './undo.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { Game, equal, other } from './game.js';
import * as library from './library.js';
import { Edits } from './undo.js';

/** @typedef {{line: Line, view: View}} Seen */

/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Bookmark['mode']} mode
 * @property {TreeNode} cursor
 * @property {Seen} here The position at the cursor.
 * @property {Seen} last The position at the game's end.
 */

/**
 * Finds the cursor and the positions. In play, the cursor keeps to the moves played.
 * @param {Game} game
 * @param {Pick<Bookmark, 'mode' | 'moves'>} wish
 * @param {Seen[]} known Positions that need not be asked for.
 * @returns {Promise<Scene>}
 */
async function stage(game, wish, known) {
  const mode = game.seats ? wish.mode : 'analyse';
  let cursor = wish.moves ? game.root.reach(wish.moves) : game.end;
  if (mode === 'play' && !game.wasPlayed(cursor)) cursor = game.end;
  const see = async (/** @type {Line} */ line) =>
    known.find((seen) => equal(seen.line, line)) ?? { line, view: await api.position(line) };
  const here = await see(game.lineTo(cursor));
  const last = cursor === game.end ? here : await see(game.lineTo(game.end));
  return { game, mode, cursor, here, last };
}

/**
 * @param {StoredGame} kept
 * @param {Bookmark | null} bookmark
 */
async function setUp(kept, bookmark) {
  const scene = await stage(new Game(kept.sheet), bookmark ?? { mode: 'play', moves: null }, []);
  return { kept, scene, bottom: bookmark?.bottom ?? other(scene.game.opponent ?? 'black') };
}

export class State extends EventTarget {
  /** Whether the game has been deleted from the library since it was put on the board. */
  isDeleted = false;
  #scene;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Counts the times that the game was replaced from outside. An edit asked for before is void. */
  #epoch = 0;
  /** @type {Map<Stamp | null, Edits>} By the version that they lead to, so none undoes another tab's. */
  #edits = new Map();

  /**
   * @param {StoredGame} kept
   * @param {Bookmark | null} bookmark
   */
  static async of(kept, bookmark = null) {
    return new State(await setUp(kept, bookmark));
  }

  /** @param {Awaited<ReturnType<typeof setUp>>} state */
  constructor({ kept, scene, bottom }) {
    super();
    this.kept = kept;
    this.bottom = bottom;
    this.#scene = scene;
  }

  /** @param {() => void} listener Called now, and after each change. */
  watch(listener) {
    this.addEventListener('change', listener);
    listener();
  }

  /** A new object after each edit, and never changed in place. */
  get game() {
    return this.#scene.game;
  }

  get cursor() {
    return this.#scene.cursor;
  }

  /** The position on the board. It is the same object for as long as the position stays. */
  get view() {
    return this.#scene.here.view;
  }

  /** The position that the game has reached, wherever the cursor is. */
  get latest() {
    return this.#scene.last.view;
  }

  get playing() {
    return this.#scene.mode === 'play';
  }

  get inProgress() {
    return this.playing && !this.game.ending && !this.latest.ending && !this.isDeleted;
  }

  get enginesTurn() {
    return this.inProgress && this.latest.player === this.game.seats?.engine?.player;
  }

  /** Whether the player who answers by link is to move. */
  get remotesTurn() {
    return this.inProgress && this.latest.player === this.game.seats?.remote;
  }

  /** Whether the board shows an earlier position of a game in play. */
  get isBehind() {
    return this.playing && this.cursor !== this.game.end;
  }

  /** Why the person at the board may not move, if so. */
  get whyLocked() {
    if (this.isDeleted) return 'This game has been deleted.';
    if (this.isBehind) return 'To try moves from here, press Analyse.';
    if (this.view.moves.length === 0) return 'The game is over.';
    if (this.playing && !this.inProgress) return 'The game is over. Press Analyse to try moves.';
    if (this.remotesTurn) return 'It is your opponent’s turn. Send the link, and open the answer.';
    return this.enginesTurn ? 'It is the engine’s turn.' : null;
  }

  /** @returns {Ending | null} How the game stands at the cursor, if it ended there. */
  get ending() {
    return this.view.ending ?? (this.cursor === this.game.end ? this.game.ending : null);
  }

  /** @returns {Bookmark} */
  get bookmark() {
    const moves = this.cursor === this.game.end ? null : this.cursor.moves();
    return { mode: this.#scene.mode, bottom: this.bottom, moves };
  }

  /** @param {TreeNode} node */
  line(node = this.cursor) {
    return this.game.lineTo(node);
  }

  /**
   * @param {StoredGame} kept
   * @param {Bookmark | null} bookmark
   */
  load(kept, bookmark = null) {
    return this.#inTurn(async () => {
      const { scene, bottom } = await setUp(kept, bookmark);
      Object.assign(this, { kept, bottom, isDeleted: false });
      this.#epoch += 1;
      this.#show(scene);
      await this.#catchUp();
    });
  }

  /** Shows what other tabs have done to the game. */
  catchUp() {
    return this.#inTurn(() => this.#catchUp());
  }

  /** @param {(cursor: TreeNode) => TreeNode | null | undefined} choose */
  go(choose) {
    return this.#inTurn(async () => {
      const node = choose(this.cursor);
      if (!node || node === this.cursor) return;
      this.#show(await this.#stage(this.game, { moves: node.moves() }));
    });
  }

  /** @param {Bookmark['mode']} mode */
  enter(mode) {
    return this.#inTurn(async () => {
      const moves = mode === 'play' ? null : this.cursor.moves();
      this.#show(await this.#stage(this.game, { mode, moves }));
    });
  }

  flip() {
    this.bottom = other(this.bottom);
    this.#show(this.#scene);
  }

  /** @param {string} typed A move by the person at the board, in any form that the server reads. */
  play(typed) {
    return this.#write(async () => {
      if (this.whyLocked) throw new Refusal(this.whyLocked);
      const { ply, seen } = await this.#after(this.cursor, typed);
      const game = this.game.copy();
      const moves = seen.line.moves;
      if (this.playing) game.play(ply);
      else game.root.reach(moves.slice(0, -1)).follow(ply);
      await this.#keep(game, moves, { undoable: !this.playing, known: [seen] });
    });
  }

  /**
   * @param {Uci} uci The engine's move.
   * @param {AbortSignal} signal Set if the game has moved on since the engine was asked.
   */
  reply(uci, signal) {
    return this.#write(async () => {
      signal.throwIfAborted();
      const { ply, seen } = await this.#after(this.game.end, uci);
      const game = this.game.copy();
      game.play(ply);
      await this.#keep(game, this.bookmark.moves, { known: [seen] });
    });
  }

  /** Takes back a resignation or a draw. If there is none, takes back the person's last move. */
  takeBack() {
    return this.#write(() => {
      const game = this.game.copy();
      if (game.ending && !this.latest.ending) game.settle(null);
      else game.takeBack();
      return this.#keep(game, null);
    });
  }

  /**
   * @param {Ending} ending A resignation, an agreement or a claim.
   * @param {AbortSignal} signal Set if the game has moved on since the question was put.
   */
  finish(ending, signal) {
    return this.#write(() => {
      signal.throwIfAborted();
      const game = this.game.copy();
      game.settle(ending);
      return this.#keep(game, null);
    });
  }

  /**
   * An edit that can be undone.
   * @param {(game: Game, cursor: TreeNode) => TreeNode | void} change It may say where to go.
   */
  edit(change) {
    return this.#write(() => {
      const game = this.game.copy();
      const cursor = game.root.reach(this.cursor.moves());
      return this.#keep(game, (change(game, cursor) ?? cursor).moves(), { undoable: true });
    });
  }

  /** @param {Direction} direction */
  canRevise(direction) {
    return this.#edits.get(this.kept.stamp)?.can(direction) ?? false;
  }

  /** @param {Direction} direction */
  revise(direction) {
    return this.#write(async () => {
      const edits = this.#edits.get(this.kept.stamp);
      const step = edits?.preview(direction, this.game);
      if (!step) return;
      await this.#keep(step.game, step.cursor.moves(), { then: () => edits?.took(direction) });
    });
  }

  /** Keeps a deleted game again. */
  restore() {
    return this.#inTurn(async () => {
      this.kept = await library.restore(this.kept);
      this.isDeleted = false;
      this.#show(this.#scene);
    });
  }

  /**
   * Changes wait for each other, so that none starts from a position that another is leaving.
   * @param {() => Promise<void>} change
   */
  #inTurn(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {() => Promise<void>} change */
  #write(change) {
    const epoch = this.#epoch;
    return this.#inTurn(async () => {
      if (this.isDeleted) throw new Refusal(this.whyLocked ?? '');
      if (epoch !== this.#epoch) throw new library.Conflict();
      await change().catch(async (error) => {
        if (error instanceof library.Conflict) await this.#catchUp();
        throw error;
      });
    });
  }

  /**
   * @param {Game} game
   * @param {Uci[] | null} moves Where to put the cursor. None for the game's end.
   * @param {{undoable?: boolean, known?: Seen[], then?: () => void}} options
   */
  async #keep(game, moves, { undoable = false, known = [], then } = {}) {
    const scene = await this.#stage(game, { moves }, known);
    if (game.lastPlayed) game.ending ??= scene.last.view.ending;
    const before = { content: this.game.content(), cursor: this.cursor.moves() };
    const after = { content: game.content(), cursor: scene.cursor.moves() };
    if (!equal(before.content, after.content)) {
      const { stamp } = this.kept;
      this.kept = await library.put({ ...this.kept, changed: Date.now(), sheet: game.data() });
      const edits = this.#edits.get(stamp) ?? new Edits();
      this.#edits.delete(stamp);
      this.#edits.set(this.kept.stamp, edits);
      if (undoable) edits.add(before, after);
    }
    then?.();
    this.#show(scene);
  }

  async #catchUp() {
    if (this.kept.stamp === null) return;
    const kept = await library.get(this.kept.id);
    if (kept ? kept.stamp === this.kept.stamp : this.isDeleted) return;
    const moves = this.playing ? this.bookmark.moves : this.cursor.moves();
    const scene = kept ? await this.#stage(new Game(kept.sheet), { moves }) : this.#scene;
    Object.assign(this, { kept: kept ?? this.kept, isDeleted: !kept });
    this.#epoch += 1;
    this.#show(scene);
  }

  /**
   * @param {TreeNode} node
   * @param {string} typed
   * @returns {Promise<{ply: Ply, seen: Seen}>}
   */
  async #after(node, typed) {
    const line = this.line(node);
    const view = await api.position({ ...line, typed });
    if (!view.last) throw new Refusal(`${typed} is not a move.`);
    const moves = [...line.moves, view.last.uci];
    return { ply: view.last, seen: { line: { ...line, moves }, view } };
  }

  /**
   * @param {Game} game
   * @param {Pick<Bookmark, 'moves'> & Partial<Bookmark>} wish
   * @param {Seen[]} known
   */
  #stage(game, wish, known = []) {
    const { mode, here, last } = this.#scene;
    return stage(game, { mode, ...wish }, [here, last, ...known]);
  }

  /** @param {Scene} scene */
  #show(scene) {
    this.#scene = scene;
    this.dispatchEvent(new Event('change'));
  }
}
