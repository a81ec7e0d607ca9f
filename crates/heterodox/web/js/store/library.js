// The games stored in this browser. A write names the version that it replaces, and fails if
// another has been stored since.

/** @import { GameData } from './game.js' */
import { Refusal } from '../backend/errors.js';
import * as database from './database.js';

/** @typedef {string} Stamp Identifies one version of a game. */

/**
 * @typedef {object} Metadata
 * @property {string} id
 * @property {Stamp | null} stamp None until the game is first stored.
 * @property {number} changed
 * @property {string} [link] The id that its links have, if that is not its own.
 * @property {{digest: string, changed: number}} [origin] The game of release 1 that it was copied from.
 */

/** @typedef {Metadata & {sheet: GameData}} StoredGame */
/** @typedef {Metadata & {sheet: GameData | null}} Row One without a sheet marks a deleted game. */

export class Conflict extends Error {
  message = 'This game has just changed in another tab, so that was not done. Look, and try again.';
}

const UNREADABLE =
  'This browser’s storage cannot be opened just now, so its games are out of reach.';
const UNSAVED =
  'This browser cannot keep your latest changes, so they last only while this tab is open. ' +
  'Save PGN, or delete some games under Games.';

/**
 * The rows that could not be written, each with the stored version that it replaces. This tab goes
 * on as if they were stored.
 * @type {Map<string, {row: Row, replaces: Stamp | null}>}
 */
const unsaved = new Map();
/** @type {Map<Stamp | null, Stamp>} For each version that this tab has replaced, the next one. */
const ownWrites = new Map();
let isReadable = true;
/** @type {Promise<unknown>} */
let writes = Promise.resolve();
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
  // A tab that the browser had suspended has missed the messages.
  document.addEventListener('visibilitychange', () => document.hidden || listener());
}

/** @param {Metadata} stored */
export const linkId = ({ link, id }) => link ?? id;

/** @param {Metadata} stored Whether it is still as it was copied from release 1. */
export const isUneditedCopy = ({ changed, origin }) => changed === origin?.changed;

export const hasUnsaved = () => unsaved.size > 0;

/** What is wrong with the storage, if anything. */
export const problem = () =>
  [!isReadable && UNREADABLE, hasUnsaved() && UNSAVED].filter(Boolean).join(' ');

/**
 * @param {GameData} sheet
 * @returns {StoredGame} A game that is yet to be put.
 */
export const create = (sheet) => ({ id: unique(), stamp: null, changed: Date.now(), sheet });

/**
 * Notes whether a read succeeds.
 * @template T
 * @param {Promise<T>} reading
 */
async function read(reading) {
  const [outcome] = await Promise.allSettled([reading]);
  if (isReadable !== (outcome.status === 'fulfilled')) {
    isReadable = !isReadable;
    thisTab.dispatchEvent(new Event('change'));
  }
  if (outcome.status === 'rejected') throw new Refusal(UNREADABLE);
  return outcome.value;
}

/** Every game that can be reached, and every mark of a deleted one. */
export async function rows() {
  const stored = await read(database.readAll()).catch(() => []);
  const waiting = [...unsaved.values()].map(({ row }) => row);
  return new Map([...stored, ...waiting].map((row) => [row.id, row]));
}

/** Every game that can be reached, the latest first. */
export async function list() {
  return [...(await rows()).values()].filter(isGame).sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
const rowOf = async (id) => unsaved.get(id)?.row ?? read(database.read(id));

/**
 * @param {string} id
 * @throws {Refusal} If the storage cannot be read.
 */
export async function get(id) {
  const row = await rowOf(id);
  return row && isGame(row) ? row : null;
}

/**
 * Runs this tab's writes one at a time.
 * @template T
 * @param {() => Promise<T>} change
 */
function enqueue(change) {
  const done = writes.then(change).then((result) => (announce(), result));
  writes = done.catch(() => {});
  return done;
}

async function writeUnsaved() {
  for (const [id, { row, replaces }] of unsaved) {
    const outcome = await database.swap(id, replaces, row).catch(() => 'failed');
    // A game of release 1 may have been copied again while the first copy was out of reach.
    if (outcome === true || (outcome === false && isUneditedCopy(row))) unsaved.delete(id);
  }
}

/**
 * @template {Row} R
 * @param {R} changed
 * @returns {Promise<R>}
 */
async function write(changed) {
  const { id, stamp } = changed;
  const waiting = unsaved.get(id);
  if (waiting && waiting.row.stamp !== stamp) throw new Conflict();
  const replaces = waiting ? waiting.replaces : stamp;
  const row = { ...changed, stamp: unique() };
  const outcome = await database.swap(id, replaces, row).catch(() => 'failed');
  if (outcome === 'failed') unsaved.set(id, { row, replaces });
  else unsaved.delete(id);
  if (outcome === false) {
    if (!waiting) throw new Conflict();
    // Another tab has gone on from the last stored version, so now there are two games.
    return write({
      ...changed,
      id: unique(),
      stamp: null,
      origin: undefined,
      link: linkId(changed),
    });
  }
  if (stamp !== null) ownWrites.set(stamp, row.stamp);
  if (outcome === true) await writeUnsaved();
  return row;
}

/**
 * @template {Row} R
 * @param {R} changed With the stamp of the version that it was made from.
 * @returns {Promise<R>} With its new stamp.
 * @throws {Conflict}
 */
export const put = (changed) => enqueue(() => write(changed));

/** Tries the storage again, and writes what is unsaved. */
export const retry = () => enqueue(() => rows().then(writeUnsaved));

/** @param {StoredGame} stored A game that was deleted while this tab had it. */
export async function restore(stored) {
  const row = await rowOf(stored.id);
  if (row?.sheet) throw new Conflict();
  return put({ ...stored, stamp: row?.stamp ?? null });
}

/**
 * Deletes a game, unless another tab has changed it since this version. What this tab has written
 * since, such as the engine's reply, is no obstacle.
 * @param {StoredGame} stored
 * @throws {Conflict}
 */
export function remove(stored) {
  return enqueue(async () => {
    let { stamp } = stored;
    for (let next; (next = ownWrites.get(stamp));) stamp = next;
    const waiting = unsaved.get(stored.id);
    const replaces = waiting ? waiting.replaces : stamp;
    // Without a mark, the game would be copied from release 1 again.
    if (stored.origin) await write({ ...stored, stamp, sheet: null });
    else if (replaces === null || (await database.swap(stored.id, replaces, null))) {
      unsaved.delete(stored.id);
    } else throw new Conflict();
    await writeUnsaved();
  });
}
