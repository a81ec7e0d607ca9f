// The games kept in this browser. A write names the version that it saw, and fails on any other.

/** @import { GameData } from './game.js' */
import * as database from './database.js';

/** @typedef {string} Stamp Tells one version of a game from every other. */

/**
 * @typedef {object} Label
 * @property {string} id
 * @property {Stamp | null} stamp None until the game is first kept.
 * @property {number} changed
 * @property {string} [link] The id that its links have, if that is not its own.
 * @property {{digest: string, changed: number}} [origin] What it was made from, if release 1 saved it.
 */

/** @typedef {Label & {sheet: GameData}} StoredGame */
/** @typedef {Label & {sheet: GameData | null}} Row One without a sheet marks a deleted game. */

export class Conflict extends Error {
  message = 'This game has just changed in another tab, so that was not done. Look, and try again.';
}

/**
 * What the browser had no room or leave to keep, and the stored version that it stems from. This
 * tab goes on with these as if they were kept.
 * @type {Map<string, {row: Row, seen: Stamp | null}>}
 */
const unsaved = new Map();
const tabs = new BroadcastChannel('heterodox.games');
const thisTab = new EventTarget();

const unique = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 10);

/**
 * @param {Row} row
 * @returns {row is StoredGame}
 */
const isGame = (row) => row.sheet !== null;

function announce() {
  tabs.postMessage(null);
  thisTab.dispatchEvent(new Event('change'));
}

/** @param {() => void} listener Called when any tab may have changed any game. */
export function watch(listener) {
  tabs.addEventListener('message', listener);
  thisTab.addEventListener('change', listener);
  // A tab that the browser had put to sleep has heard nothing.
  document.addEventListener('visibilitychange', () => document.hidden || listener());
}

/** @param {Label} kept */
export const linkId = ({ link, id }) => link ?? id;

export const hasUnsaved = () => unsaved.size > 0;

/**
 * @param {GameData} sheet
 * @returns {StoredGame} A game that is yet to be put.
 */
export const label = (sheet) => ({ id: unique(), stamp: null, changed: Date.now(), sheet });

/** Every game, and every mark of a deleted one. */
export async function rows() {
  const stored = await database.readAll().catch(() => []);
  const waiting = [...unsaved.values()].map(({ row }) => row);
  return new Map([...stored, ...waiting].map((row) => [row.id, row]));
}

/** Every game, the latest first. */
export async function list() {
  return [...(await rows()).values()].filter(isGame).sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
const rowOf = async (id) => unsaved.get(id)?.row ?? database.read(id).catch(() => undefined);

/** @param {string} id */
export async function get(id) {
  const row = await rowOf(id);
  return row && isGame(row) ? row : null;
}

/**
 * @template {Row} R
 * @param {R} changed With the stamp of the version that it was made from.
 * @returns {Promise<R>} With its new stamp.
 * @throws {Conflict}
 */
export async function put(changed) {
  const { id, stamp } = changed;
  const waiting = unsaved.get(id);
  if (waiting && waiting.row.stamp !== stamp) throw new Conflict();
  const seen = waiting ? waiting.seen : stamp;
  const row = { ...changed, stamp: unique() };
  const outcome = await database.swap(id, seen, row).catch(() => 'failed');
  if (outcome === 'failed') unsaved.set(id, { row, seen });
  else unsaved.delete(id);
  if (outcome === false) {
    if (!waiting) throw new Conflict();
    // Another tab has gone on from the last version that was saved, so now there are two games.
    return put({ ...changed, id: unique(), stamp: null, origin: undefined, link: linkId(changed) });
  }
  announce();
  return row;
}

/**
 * The kept game that has just this sheet, which is added if there is none.
 * @param {GameData} sheet
 */
export async function admit(sheet) {
  const text = JSON.stringify(sheet);
  const same = (/** @type {StoredGame} */ kept) =>
    kept.sheet.analysis.entries.length === sheet.analysis.entries.length &&
    JSON.stringify(kept.sheet) === text;
  return (await list()).find(same) ?? put(label(sheet));
}

/** @param {StoredGame} kept A game that was deleted while this tab had it. */
export async function restore(kept) {
  const row = await rowOf(kept.id);
  if (row?.sheet) throw new Conflict();
  return put({ ...kept, stamp: row?.stamp ?? null });
}

/**
 * @param {StoredGame} kept
 * @throws {Conflict}
 */
export async function remove(kept) {
  const waiting = unsaved.get(kept.id);
  const seen = waiting ? waiting.seen : kept.stamp;
  // Without a mark, release 1's copy would be brought over again.
  if (kept.origin) await put({ ...kept, sheet: null });
  else if (seen === null || (await database.swap(kept.id, seen, null))) unsaved.delete(kept.id);
  else throw new Conflict();
  // There may be room now.
  for (const [id, entry] of unsaved) {
    const saved = await database.swap(id, entry.seen, entry.row).catch(() => false);
    if (saved && unsaved.get(id) === entry) unsaved.delete(id);
  }
  announce();
}
