// Games are kept in the browser, each under a key of its own, so that tabs do not tread on each other.

/** @import { Colour, GameRecord } from './protocol.js' */

/**
 * @typedef {object} Saved
 * @property {string} id
 * @property {'play' | 'analyse'} mode
 * @property {string | null} twin The analysis of this game, or the game of this analysis.
 * @property {GameRecord} record
 * @property {string} title
 * @property {{player: Colour, level: number} | null} engine
 * @property {string | null} reason Why the game ended.
 * @property {Colour} bottom
 * @property {number | null} cursor The entry on the board.
 * @property {number} changed
 */

const PREFIX = 'heterodox.game.';

/**
 * @param {Saved['mode']} mode
 * @param {Pick<GameRecord, 'variant'> & Partial<GameRecord>} record
 * @returns {Saved}
 */
export function create(mode, record) {
  return {
    id: Date.now().toString(36) + Math.random().toString(36).slice(2, 6),
    mode,
    twin: null,
    record: { fen: null, tags: [], comment: '', entries: [], result: '*', ...record },
    title: record.variant,
    engine: null,
    reason: null,
    bottom: 'white',
    cursor: null,
    changed: Date.now(),
  };
}

/** @param {string} id */
export const keyOf = (id) => PREFIX + id;

/**
 * @param {Saved} game
 * @returns {boolean} Whether the browser had room, and leave, to keep it.
 */
export function save(game) {
  try {
    localStorage.setItem(keyOf(game.id), JSON.stringify(game));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string | null} id
 * @returns {Saved | null}
 */
export function load(id) {
  try {
    const game = JSON.parse(localStorage.getItem(keyOf(id ?? '')) ?? 'null');
    return Array.isArray(game?.record?.entries) ? game : null;
  } catch {
    return null;
  }
}

/** @param {string} id */
export function forget(id) {
  localStorage.removeItem(keyOf(id));
}

/** Every game, the latest first. */
export function list() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => load(key.slice(PREFIX.length)) ?? [])
      .sort((a, b) => b.changed - a.changed);
  } catch {
    return [];
  }
}

/**
 * @param {GameRecord} record
 * @param {Colour} player
 */
export function nameOf(record, player) {
  const fallback = player === 'white' ? 'White' : 'Black';
  const name = record.tags.find(([tag]) => tag === fallback)?.[1];
  return name && name !== '?' ? name : fallback;
}
