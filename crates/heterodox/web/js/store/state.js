// The game on the board. Looking around moves the cursor and stores nothing. An edit is made on a
// copy, which is shown once it is stored. Both fire `change`.

/** @import { Color, Ending, Line, Uci, View } from '../backend/protocol.js' */
/** @import { Stamp, StoredGame } from './library.js' */
/** @import { Bookmark } from './tab.js' */
/** @import { TreeNode } from './tree.js' */
/** @import { Direction } from './undo.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { AGREED_DRAW, Game, equal, other, winFor } from './game.js';
import * as library from './library.js';
import { UndoHistory } from './undo.js';

/** @typedef {{line: Line, view: View}} Fetched A position, as the backend gave it. */

/**
 * All that is shown of a game.
 * @typedef {object} Display
 * @property {Game} game
 * @property {Bookmark['mode']} mode
 * @property {TreeNode} cursor
 * @property {TreeNode} end
 * @property {Fetched} here The position at the cursor.
 * @property {Fetched} last The position at the end.
 */

/**
 * Places the cursor and fetches the positions. In play, the cursor keeps to the moves played.
 * @param {Game} game
 * @param {Pick<Bookmark, 'mode' | 'moves'>} bookmark
 * @param {Fetched[]} known Positions that need not be fetched.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Display>}
 */
async function prepare(game, bookmark, known, signal) {
  const mode = game.seats ? bookmark.mode : 'analyse';
  const end = mode === 'play' ? game.end : game.recordEnd;
  let cursor = bookmark.moves ? game.root.reach(bookmark.moves) : end;
  if (mode === 'play' && !game.wasPlayed(cursor)) cursor = end;
  const fetchAt = async (/** @type {TreeNode} */ node) => {
    const line = game.lineTo(node);
    const found = known.find((fetched) => equal(fetched.line, line));
    return found ?? { line, view: await api.position(line, signal) };
  };
  const here = await fetchAt(cursor);
  const last = cursor === end ? here : await fetchAt(end);
  signal?.throwIfAborted();
  game.endsByRule = end === game.lastPlayed && last.view.ending !== null;
  return { game, mode, cursor, end, here, last };
}

/**
 * @param {StoredGame} stored
 * @param {Partial<Bookmark> | null} [bookmark]
 * @param {AbortSignal} [signal]
 */
async function prepareStored(stored, bookmark, signal) {
  const game = new Game(stored.sheet);
  const mode = game.recordEnd === game.end ? 'play' : 'analyse';
  const display = await prepare(game, { mode, moves: null, ...bookmark }, [], signal);
  return { display, bottom: bookmark?.bottom ?? other(game.opponent ?? 'black') };
}

export class State extends EventTarget {
  /** Whether the game has been deleted from the library since it was put on the board. */
  isDeleted = false;
  /** @type {{lock: string | null} | null} Set while the game is not to be kept, as a puzzle is not. */
  #scratch = null;
  #display;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** Counts the times that another version replaced the game. That voids any edit in the queue. */
  #epoch = 0;
  /** @type {Map<Stamp | null, UndoHistory>} By the version that each ends at, so none undoes another tab's edit. */
  #histories = new Map();

  /**
   * @param {StoredGame} stored
   * @param {Bookmark | null} [bookmark]
   */
  static async of(stored, bookmark) {
    return new State(stored, await prepareStored(stored, bookmark));
  }

  /**
   * @param {StoredGame} stored
   * @param {{display: Display, bottom: Color}} prepared
   */
  constructor(stored, { display, bottom }) {
    super();
    this.stored = stored;
    this.bottom = bottom;
    this.#display = display;
  }

  /** @param {() => void} listener Called now, and after each change. */
  watch(listener) {
    this.addEventListener('change', listener);
    listener();
  }

  /** A new object after each edit, and never changed in place. */
  get game() {
    return this.#display.game;
  }

  get cursor() {
    return this.#display.cursor;
  }

  /** The game's last move. Under Analyse, a game with no move played ends where its main line does. */
  get end() {
    return this.#display.end;
  }

  /** The position on the board. It is the same object for as long as the position stays. */
  get view() {
    return this.#display.here.view;
  }

  /** The position at the game's end, wherever the cursor is. */
  get latest() {
    return this.#display.last.view;
  }

  get playing() {
    return this.#display.mode === 'play';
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
    return this.playing && this.cursor !== this.end;
  }

  /** Whether moves are made without storing the game. Analysing it ends that. */
  get isScratch() {
    return this.#scratch !== null;
  }

  /** @param {string | null} reason Why no move may be made in such a game, if so. */
  lockScratch(reason) {
    if (!this.#scratch || this.#scratch.lock === reason) return;
    this.#scratch.lock = reason;
    this.#show(this.#display);
  }

  /** Why the person at the board may not move, if so. */
  get whyLocked() {
    if (this.#scratch?.lock) return this.#scratch.lock;
    if (this.isDeleted) return 'This game has been deleted.';
    if (this.isBehind) return 'To try moves from here, press Analyse.';
    if (this.view.moves.length === 0) return 'The game is over.';
    if (this.playing && !this.inProgress) return 'The game is over. Press Analyse to try moves.';
    if (this.remotesTurn) return 'It is your opponent’s turn. Send the link, and open the answer.';
    return this.enginesTurn ? 'It is the engine’s turn.' : null;
  }

  /** @returns {Ending | null} How the game ended, if it did so at the cursor. */
  get ending() {
    return this.view.ending ?? (this.cursor === this.end ? this.game.ending : null);
  }

  /** @returns {'ending' | 'offer' | 'move' | null} What Undo would take back, in play. */
  get nextTakeBack() {
    const { game, latest } = this;
    const move = game.lastOwnMove() ? 'move' : null;
    if (!game.ending || latest.ending) return game.hasOffered ? 'offer' : move;
    // Of the endings of a game by link, only one's own resignation does not involve the friend.
    const remote = game.seats?.remote;
    if (remote) return game.ending.result === winFor(remote) ? 'ending' : null;
    // The engine would at once claim its draw again, so the move before goes too.
    const couldClaim = latest.claim && latest.player === game.seats?.engine?.player;
    return couldClaim && game.ending.result === AGREED_DRAW.result ? move : 'ending';
  }

  /** @returns {Bookmark} */
  get bookmark() {
    const moves = this.cursor === this.end ? null : this.cursor.moves();
    return { mode: this.#display.mode, bottom: this.bottom, moves };
  }

  /** @param {TreeNode} node */
  line(node = this.cursor) {
    return this.game.lineTo(node);
  }

  /**
   * Puts a game on the board. If the signal comes first, nothing is shown and nothing is stored.
   * @param {StoredGame} stored
   * @param {object} options
   * @param {Partial<Bookmark> | null} [options.bookmark]
   * @param {boolean} [options.write] Whether it has changes to store. A new game always has.
   * @param {boolean} [options.isScratch]
   * @param {AbortSignal} [options.signal]
   */
  load(stored, { bookmark, write = stored.stamp === null, isScratch = false, signal } = {}) {
    return this.#enqueue(async () => {
      const { display, bottom } = await prepareStored(stored, bookmark, signal);
      this.stored = write && !isScratch ? await library.put(stored) : stored;
      this.#scratch = isScratch ? { lock: null } : null;
      this.bottom = bottom;
      this.isDeleted = false;
      this.#epoch += 1;
      this.#show(display);
      await this.#catchUp();
    });
  }

  /** Shows what other tabs have done to the game. */
  catchUp() {
    return this.#enqueue(() => this.#catchUp());
  }

  /** @param {(cursor: TreeNode) => TreeNode | null | undefined} choose */
  go(choose) {
    return this.#enqueue(async () => {
      const node = choose(this.cursor);
      if (!node || node === this.cursor) return;
      this.#show(await this.#prepare(this.game, { moves: node.moves() }));
    });
  }

  /** @param {Bookmark['mode']} mode */
  enter(mode) {
    return this.#enqueue(async () => {
      const moves = mode === 'play' ? null : this.cursor.moves();
      const display = await this.#prepare(this.game, { mode, moves });
      if (mode === 'analyse') this.#scratch = null;
      this.#show(display);
    });
  }

  /** @param {Color} bottom */
  flip(bottom = other(this.bottom)) {
    this.bottom = bottom;
    this.#show(this.#display);
  }

  /** @param {string} typed One or more moves, in any form that the backend reads. All are made, or none. */
  play(typed) {
    return this.#write(async (game) => {
      if (this.whyLocked) throw new Refusal(this.whyLocked);
      const { plies, fetched } = await this.#after(this.cursor, typed);
      const foreign = this.playing && plies.find(({ player }) => player === game.opponent);
      if (foreign) {
        throw new Refusal(`Your turn ends before ${foreign.san}, so no move was made.`);
      }
      if (this.playing) game.play(plies);
      else game.root.reach(this.cursor.moves()).extend(plies);
      await this.#store(game, fetched.line.moves, { undoable: !this.playing, known: [fetched] });
    });
  }

  /**
   * The engine's move, its claim of a draw, or a move and then the claim.
   * @param {Uci | null} uci
   * @param {boolean} claimsDraw
   * @param {AbortSignal} signal Set if the game has moved on since the engine was asked.
   */
  reply(uci, claimsDraw, signal) {
    return this.#write(async (game) => {
      const { plies, fetched } = uci
        ? await this.#after(this.game.end, uci)
        : { plies: [], fetched: this.#display.last };
      game.play(plies);
      const { claim } = fetched.view;
      if (claimsDraw && claim) {
        game.setEnding({ ...AGREED_DRAW, reason: `${claim}, claimed by the engine` });
      }
      await this.#store(game, this.bookmark.moves, { known: [fetched] });
    }, signal);
  }

  takeBack() {
    return this.act((game) => {
      const next = this.nextTakeBack;
      if (next === 'move') game.takeBack();
      else if (next) game.setEnding(null);
    });
  }

  /**
   * A player's action other than a move, such as resigning. It is no edit, so Ctrl+Z leaves it.
   * @param {(game: Game) => void} change
   * @param {AbortSignal} [signal]
   */
  act(change, signal) {
    return this.#write((game) => {
      change(game);
      return this.#store(game, null);
    }, signal);
  }

  /**
   * An edit that can be undone.
   * @param {(game: Game, cursor: TreeNode) => TreeNode | void} change It may say where to go.
   * @param {AbortSignal} [signal]
   */
  edit(change, signal) {
    return this.#write((game) => {
      const cursor = game.root.reach(this.cursor.moves());
      const moves = (change(game, cursor) ?? cursor).moves();
      return this.#store(game, moves, { undoable: true, signal });
    }, signal);
  }

  /**
   * An edit that checks for clashes itself. If another tab has written first, it is made again on
   * that tab's version.
   * @param {(game: Game) => void} change
   * @param {AbortSignal} [signal]
   */
  merge(change, signal) {
    const { id } = this.stored;
    return this.edit(change, signal).catch((error) => {
      if (!(error instanceof library.Conflict) || this.stored.id !== id) throw error;
      return this.edit(change, signal);
    });
  }

  /** @param {Direction} direction */
  canUndo(direction) {
    return this.#histories.get(this.stored.stamp)?.can(direction) ?? false;
  }

  /** @param {Direction} direction */
  undo(direction) {
    return this.#write(async () => {
      const history = this.#histories.get(this.stored.stamp);
      const step = history?.preview(direction, this.game);
      if (!step) return;
      await this.#store(step.game, step.cursor, { onStored: () => history?.commit(direction) });
    });
  }

  /** Stores a deleted game again. */
  restore() {
    return this.#enqueue(async () => {
      this.stored = await library.restore(this.stored);
      this.isDeleted = false;
      this.#show(this.#display);
    });
  }

  /**
   * Changes run one at a time, so that each starts from the result of the one before.
   * @param {() => Promise<void>} change
   */
  #enqueue(change) {
    const done = this.#queue.then(change);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {(copy: Game) => Promise<void>} change
   * @param {AbortSignal} [signal]
   */
  #write(change, signal) {
    const [epoch, { id }] = [this.#epoch, this.stored];
    return this.#enqueue(async () => {
      signal?.throwIfAborted();
      if (this.isDeleted) throw new Refusal(this.whyLocked ?? '');
      if (epoch !== this.#epoch) {
        if (id === this.stored.id) throw new library.Conflict();
        throw new Refusal('Another game is on the board now, so that was not done.');
      }
      await change(this.game.copy()).catch(async (error) => {
        if (error instanceof library.Conflict) await this.#catchUp();
        throw error;
      });
    });
  }

  /**
   * @param {Game} game
   * @param {Uci[] | null} moves Where to put the cursor. None for the game's end.
   * @param {{undoable?: boolean, known?: Fetched[], onStored?: () => void, signal?: AbortSignal}} options
   */
  async #store(game, moves, { undoable = false, known = [], onStored, signal } = {}) {
    const display = await this.#prepare(game, { moves }, known, signal);
    if (game.endsByRule) game.ending ??= display.last.view.ending;
    const sheet = game.data();
    if (!this.#scratch && !equal(sheet, this.game.data())) {
      const { stamp } = this.stored;
      this.stored = await library.put({ ...this.stored, changed: Date.now(), sheet });
      const history = this.#histories.get(stamp) ?? new UndoHistory();
      this.#histories.delete(stamp);
      this.#histories.set(this.stored.stamp, history);
      const before = { game: this.game, cursor: this.cursor.moves() };
      if (undoable) history.add(before, { game, cursor: display.cursor.moves() });
    }
    onStored?.();
    this.#show(display);
  }

  async #catchUp() {
    if (this.stored.stamp === null) return;
    // While the storage cannot be read, nothing is known of other tabs.
    const stored = await library.get(this.stored.id).catch(() => this.stored);
    if (stored ? stored.stamp === this.stored.stamp && !this.isDeleted : this.isDeleted) return;
    const moves = this.playing ? this.bookmark.moves : this.cursor.moves();
    const display = stored ? await this.#prepare(new Game(stored.sheet), { moves }) : this.#display;
    this.stored = stored ?? this.stored;
    this.isDeleted = !stored;
    this.#epoch += 1;
    this.#show(display);
  }

  /**
   * @param {TreeNode} node
   * @param {string} typed
   */
  async #after(node, typed) {
    const line = this.line(node);
    const view = await api.position({ ...line, typed });
    const moves = [...line.moves, ...view.typed.map(({ uci }) => uci)];
    return { plies: view.typed, fetched: { line: { ...line, moves }, view } };
  }

  /**
   * @param {Game} game
   * @param {Pick<Bookmark, 'moves'> & Partial<Bookmark>} bookmark
   * @param {Fetched[]} known
   * @param {AbortSignal} [signal]
   */
  #prepare(game, bookmark, known = [], signal) {
    const { mode, here, last } = this.#display;
    return prepare(game, { mode, ...bookmark }, [here, last, ...known], signal);
  }

  /** @param {Display} display */
  #show(display) {
    this.#display = display;
    this.dispatchEvent(new Event('change'));
  }
}
