// Rows in IndexedDB. Unlike local storage, it has transactions, so tabs cannot overwrite each other.

/** @import { Row, Stamp } from './library.js' */

const STORE = 'games';
/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open('heterodox', 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: 'id' });
  const database = await answer(request);
  // An open connection would hold up a later release's upgrade, or the clearing of the site's data.
  database.onversionchange = database.onclose = () => {
    database.close();
    opened = null;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function rows(mode) {
  try {
    return (await (opened ??= connect())).transaction(STORE, mode).objectStore(STORE);
  } catch (error) {
    // The failure may pass, so the next call opens the database again.
    opened = null;
    throw error;
  }
}

/**
 * @param {string} id
 * @returns {Promise<Row | undefined>}
 */
export const read = async (id) => answer((await rows('readonly')).get(id));

/** @returns {Promise<Row[]>} */
export const readAll = async () => answer((await rows('readonly')).getAll());

/**
 * Replaces or removes a row, if it is still the expected version. The check and the write are one transaction.
 * @param {string} id
 * @param {Stamp | null} expected None if there should be no row.
 * @param {Row | null} row
 * @returns {Promise<boolean>} Whether it was the expected one.
 */
export async function swap(id, expected, row) {
  const store = await rows('readwrite');
  /** @type {Row | undefined} */
  const found = await answer(store.get(id));
  if ((found?.stamp ?? null) !== expected) return false;
  if (row) store.put(row);
  else store.delete(id);
  return new Promise((resolve, reject) => {
    store.transaction.oncomplete = () => resolve(true);
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
