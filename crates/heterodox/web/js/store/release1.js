// Brings over the games that release 1 kept in local storage. That is only ever read, so a tab of
// release 1 can go on using it, and what such a tab saves later is brought over too.

/** @import { Colour, GameRecord } from '../backend/protocol.js' */
/** @import { Bookmark } from './bookmarks.js' */
/** @import { GameData, Seats } from './game.js' */
/** @import { Row, StoredGame } from './library.js' */
import { Game, equal, gameDataOf } from './game.js';
import * as library from './library.js';
import { TreeNode } from './tree.js';

/**
 * A game in play and its analysis were two of these, each the other's twin.
 * @typedef {object} Saved
 * @property {string} id
 * @property {'play' | 'analyse'} mode
 * @property {string | null} twin
 * @property {GameRecord} record
 * @property {Seats['engine']} engine
 * @property {string | null} reason Why the game ended.
 * @property {Colour} bottom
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

/** @param {GameData} sheet */
async function digestOf(sheet) {
  const hash = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(JSON.stringify(sheet)),
  );
  return btoa(String.fromCharCode(...new Uint8Array(hash)));
}

/** @param {Row} row */
const isUntouched = ({ changed, origin }) => changed === origin?.changed;

/**
 * Release 1's later version of a game, if it takes nothing away from what is kept here.
 * @param {Row} row
 * @param {GameData} later
 */
function continued(row, later) {
  if (!row.sheet || !isUntouched(row)) return null;
  const { played, analysis } = row.sheet;
  const goesOn = played?.ending
    ? equal(played, later.played)
    : (played?.plies ?? []).every(({ uci }, index) => later.played?.plies[index]?.uci === uci);
  if (!goesOn) return null;
  const game = new Game(later);
  game.root.addEntries(analysis.entries);
  return game.data();
}

/**
 * A game keeps its id. Where both releases have changed it, release 1's version becomes a game of
 * its own. Every tab gives that the same id, so only one of them succeeds in adding it.
 * @param {Saved} saved
 * @param {Saved[]} analyses
 * @param {Map<string, Row>} rows
 */
async function bringOver(saved, analyses, rows) {
  const sheet = convert(saved, analyses);
  const changed = Math.max(saved.changed, ...analyses.map((analysis) => analysis.changed));
  const origin = { digest: await digestOf(sheet), changed };
  let id = saved.id;
  let latest = null;
  for (let copy = 2, row; (row = rows.get(id)); id = `${saved.id}-${copy++}`) {
    if (row.origin?.digest === origin.digest) return;
    latest = row;
  }
  const merged = latest && continued(latest, sheet);
  const place = latest && merged ? { ...latest, sheet: merged } : { id, stamp: null, sheet };
  await library.put({ ...place, changed, origin });
}

/** @param {number} tries How often to start again if another tab writes first. */
async function migrate(tries = 3) {
  const all = loadAll();
  if (all.length === 0) return;
  /** @type {Map<string, {saved: Saved, analyses: Saved[]}>} */
  const games = new Map();
  for (const part of all) {
    const saved = gameOf(part);
    const game = games.get(saved.id) ?? { saved, analyses: [] };
    if (part !== saved) game.analyses.push(part);
    games.set(saved.id, game);
  }
  let outrun = false;
  const rows = await library.rows();
  for (const { saved, analyses } of games.values()) {
    await bringOver(saved, analyses, rows).catch((error) => {
      if (!(error instanceof library.Conflict)) throw error;
      outrun = true;
    });
  }
  // The tab that wrote first may have read an older version.
  if (outrun && tries > 0) await migrate(tries - 1);
}

/** Brings over what there is, and then whatever a tab of release 1 saves. */
export function keepUp() {
  let done = migrate();
  addEventListener('storage', ({ key }) => {
    if (key?.startsWith(PREFIX)) done = done.catch(() => {}).then(() => migrate());
  });
  return done;
}

/**
 * The game that an id of release 1 names, and how release 1 last showed it if that still applies.
 * @param {string} id
 * @returns {Promise<{kept: StoredGame, bookmark: Bookmark | null} | null>}
 */
export async function lookUp(id) {
  const saved = load(id);
  const kept = saved && ((await library.get(id)) ?? (await library.get(gameOf(saved).id)));
  if (!saved || !kept) return null;
  const { mode, bottom, record, cursor } = saved;
  const moves = new TreeNode().addEntries(record.entries)[cursor ?? -1]?.moves() ?? [];
  return { kept, bookmark: isUntouched(kept) || kept.id !== id ? { mode, bottom, moves } : null };
}
