// Copies the games that release 1 kept in local storage into the library. Local storage is only read.

/** @import { Color, GameRecord } from '../backend/protocol.js' */
/** @import { GameData, Seats } from './game.js' */
/** @import { Row, StoredGame } from './library.js' */
/** @import { Bookmark } from './tab.js' */
import { Game, gameDataOf } from './game.js';
import * as library from './library.js';
import { TreeNode } from './tree.js';

/**
 * A game in play and its analysis were two of these, which named each other as `twin`.
 * @typedef {object} Saved
 * @property {string} id
 * @property {'play' | 'analyse'} mode
 * @property {string | null} twin
 * @property {GameRecord} record
 * @property {Seats['engine']} engine
 * @property {string | null} reason Why the game ended.
 * @property {Color} bottom
 * @property {number | null} cursor The entry on the board.
 * @property {number} changed
 */

const PREFIX = 'heterodox.game.';

/**
 * @param {string | null} id
 * @returns {Saved | null} None if it is missing or damaged.
 */
function load(id) {
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + id) ?? '');
    new TreeNode().addEntries(saved.record.entries);
    return saved.id === id && Array.isArray(saved.record.tags) ? saved : null;
  } catch {
    return null;
  }
}

function loadAll() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.sort().flatMap((key) => load(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

/** @param {Saved} saved */
const gameOf = (saved) => (saved.mode === 'analyse' && load(saved.twin)) || saved;

/**
 * @param {Saved} saved
 * @param {Saved[]} analyses
 */
function convert({ mode, record, engine, reason }, analyses) {
  const sheet = gameDataOf(record, reason ?? '');
  const game = new Game({ ...sheet, seats: mode === 'play' ? { engine } : null });
  if (game.seats) game.lastPlayed ??= game.root;
  for (const analysis of analyses) game.root.addEntries(analysis.record.entries);
  return game.data();
}

/**
 * Stored copies have this digest, so a change to `convert` or to the order of its fields would copy
 * every game again.
 * @param {GameData} sheet
 */
async function digestOf(sheet) {
  const hash = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(JSON.stringify(sheet)),
  );
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}

/**
 * A game keeps its id. If local storage has changed since the game was copied, the new version
 * becomes a game of its own. Every tab gives that the same id, so only one of them adds it.
 * @param {Saved} saved
 * @param {Saved[]} analyses
 * @param {Map<string, Row>} rows
 */
async function copy(saved, analyses, rows) {
  const sheet = convert(saved, analyses);
  const changed = Math.max(saved.changed, ...analyses.map((analysis) => analysis.changed));
  const origin = { digest: await digestOf(sheet), changed };
  let id = saved.id;
  for (let number = 2, row; (row = rows.get(id)); id = `${saved.id}-${number++}`) {
    if (row.origin?.digest === origin.digest) return;
  }
  await library.put({ id, stamp: null, sheet, changed, origin }).catch((error) => {
    if (!(error instanceof library.Conflict)) throw error;
  });
}

export async function migrate() {
  /** @type {Map<string, {saved: Saved, analyses: Saved[]}>} */
  const games = new Map();
  for (const part of loadAll()) {
    const saved = gameOf(part);
    const game = games.get(saved.id) ?? { saved, analyses: [] };
    if (part !== saved) game.analyses.push(part);
    games.set(saved.id, game);
  }
  if (games.size === 0) return;
  const rows = await library.rows();
  for (const { saved, analyses } of games.values()) await copy(saved, analyses, rows);
}

/**
 * The game that an id of release 1 names, and how release 1 last showed it if that still applies.
 * @param {string} id
 * @returns {Promise<{stored: StoredGame, bookmark: Bookmark | null} | null>}
 */
export async function lookUp(id) {
  const saved = load(id);
  const stored = saved && ((await library.get(id)) ?? (await library.get(gameOf(saved).id)));
  if (!saved || !stored) return null;
  const { mode, bottom, record, cursor } = saved;
  const moves = new TreeNode().addEntries(record.entries)[cursor ?? -1]?.moves() ?? [];
  return {
    stored,
    bookmark: library.isUneditedCopy(stored) || stored.id !== id ? { mode, bottom, moves } : null,
  };
}
