// The game on the board. Every change goes through here, is saved, and is announced as `change`.

/** @import { Colour, Ending, GameRecord, Line, Ply } from './protocol.js' */
/** @import { Saved } from './library.js' */
/** @import { Branch } from './tree.js' */
import * as api from './api.js';
import { find } from './dom.js';
import * as library from './library.js';
import { flatten, grow } from './tree.js';

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export const other = (colour) => (colour === 'white' ? 'black' : 'white');

/**
 * @param {Saved} game
 * @param {Branch} branch
 * @returns {Line}
 */
function lineTo({ record }, branch) {
  return { variant: record.variant, fen: record.fen, moves: branch.plies().map(({ uci }) => uci) };
}

/** @param {Saved} game */
async function setUp(game) {
  const { root, branches } = grow(game.record.entries);
  const cursor = branches[game.cursor ?? -1] ?? root;
  const view = await api.position(lineTo(game, cursor));
  const latest = cursor === root.end() ? view : await api.position(lineTo(game, root.end()));
  return { game: { ...game, title: view.title }, root, cursor, view, latest };
}

export class Table extends EventTarget {
  /** Counts changes to the tree, so that the move list is drawn again only after one. */
  revision = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Saved} game */
  static async of(game) {
    return new Table(await setUp(game));
  }

  /** @param {Awaited<ReturnType<typeof setUp>>} state */
  constructor({ game, root, cursor, view, latest }) {
    super();
    this.game = game;
    this.root = root;
    this.cursor = cursor;
    /** The position on the board. */
    this.view = view;
    /** The position that a game in play has reached, wherever the cursor is. */
    this.latest = latest;
  }

  /** @param {() => void} listener Called now, and after each change. */
  watch(listener) {
    this.addEventListener('change', listener);
    listener();
  }

  get playing() {
    return this.game.mode === 'play';
  }

  get over() {
    return this.playing && this.game.record.result !== '*';
  }

  get enginesTurn() {
    return this.playing && !this.over && this.latest.player === this.game.engine?.player;
  }

  /** Whether the person at the board may move. */
  get open() {
    if (this.view.moves.length === 0) return false;
    return !this.playing || (!this.over && !this.enginesTurn && this.cursor === this.root.end());
  }

  /** @returns {Ending | null} How the game stands at the cursor, if it ended there. */
  get ending() {
    const { record, reason } = this.game;
    const recorded = record.result !== '*' && this.cursor === this.root.end();
    return this.view.ending ?? (recorded ? { result: record.result, reason: reason ?? '' } : null);
  }

  /** @param {Branch} branch */
  line(branch = this.cursor) {
    return lineTo(this.game, branch);
  }

  /** @returns {GameRecord} */
  record() {
    return { ...this.game.record, entries: flatten(this.root).entries };
  }

  /**
   * @param {Saved} game
   * @param {{keep?: boolean}} [options] A game that another tab has just saved is not saved again.
   */
  load(game, { keep = true } = {}) {
    return this.#inTurn(async () => {
      Object.assign(this, await setUp(game));
      this.revision += 1;
      if (keep) this.#changed();
      else this.dispatchEvent(new Event('change'));
    });
  }

  /** @param {(cursor: Branch) => Branch | null | undefined} choose */
  go(choose) {
    return this.#inTurn(async () => {
      const branch = choose(this.cursor);
      if (!branch || branch === this.cursor) return;
      await this.#show(branch);
      this.#changed();
    });
  }

  /** @param {string} typed A move by the person at the board, in any form that the server reads. */
  play(typed) {
    return this.#inTurn(async () => {
      if (!this.open) throw new api.Refusal(this.#whyClosed());
      await this.#extend(this.cursor, typed);
    });
  }

  /**
   * @param {string} uci The engine's move.
   * @param {AbortSignal} signal Set if the game has moved on since the engine was asked.
   */
  reply(uci, signal) {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      await this.#extend(this.root.end(), uci);
    });
  }

  /**
   * Adds moves that the server gave, from a branch, and shows where they lead.
   * @param {Branch} from
   * @param {Ply[]} plies
   */
  explore(from, plies) {
    return this.#edit(() => plies.reduce((branch, ply) => branch.follow(ply), from));
  }

  /** The last move that a person chose. */
  lastOwnMove() {
    const engine = this.game.engine?.player;
    return this.root
      .end()
      .path()
      .findLast(({ ply }) => ply?.player !== engine);
  }

  undo() {
    return this.#edit(() => {
      this.lastOwnMove()?.remove();
      this.#settle(null);
      return this.root.end();
    });
  }

  deleteFromHere() {
    return this.#edit(() => {
      if (this.cursor.isMainLine()) this.#settle(null);
      this.cursor.remove();
      return this.cursor.parent ?? this.root;
    });
  }

  makeMainLine() {
    return this.#edit(() => {
      this.cursor.makeMainLine();
      this.#settle(null);
      return this.cursor;
    });
  }

  /** @param {Ending} ending A resignation, an agreement or a claim. */
  finish(ending) {
    return this.#edit(() => {
      if (!this.over) this.#settle(ending);
      return this.root.end();
    });
  }

  /** @param {Partial<Pick<Saved, 'bottom' | 'twin'>>} settings */
  set(settings) {
    Object.assign(this.game, settings);
    this.#changed();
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

  /** @param {() => Branch} edit Changes the tree, and says what to show. */
  #edit(edit) {
    return this.#inTurn(async () => {
      await this.#show(edit());
      this.revision += 1;
      this.#changed();
    });
  }

  /** @param {Branch} branch */
  async #show(branch) {
    this.view = await api.position(this.line(branch));
    this.cursor = branch;
    if (branch === this.root.end()) this.latest = this.view;
  }

  /**
   * @param {Branch} from
   * @param {string} typed
   */
  async #extend(from, typed) {
    const view = await api.position({ ...this.line(from), typed });
    if (!view.last) return;
    const lengthens = from === this.root.end();
    const branch = from.follow(view.last);
    if (lengthens) {
      this.latest = view;
      if (view.ending) this.#settle(view.ending);
    }
    if (from === this.cursor) Object.assign(this, { cursor: branch, view });
    this.revision += 1;
    this.#changed();
  }

  /** @param {Ending | null} ending */
  #settle(ending) {
    this.game.record.result = ending?.result ?? '*';
    this.game.reason = ending?.reason ?? null;
  }

  #whyClosed() {
    if (this.over || this.view.moves.length === 0) return 'The game is over.';
    if (this.enginesTurn) return 'It is the engine’s turn.';
    return 'This is an earlier position. Go to the last move, or press Analyse.';
  }

  #changed() {
    const { entries, indices } = flatten(this.root);
    this.game.record.entries = entries;
    this.game.cursor = indices.get(this.cursor) ?? null;
    this.game.changed = Date.now();
    find('#unsaved').hidden = library.save(this.game);
    if (location.hash !== `#${this.game.id}`) history.pushState(null, '', `#${this.game.id}`);
    this.dispatchEvent(new Event('change'));
  }
}
