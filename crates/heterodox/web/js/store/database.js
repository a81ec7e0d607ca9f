// Rows in IndexedDB. Local storage would not do: a tab may read it before another's write arrives.

/** @import { Row, Stamp } from './library.js' */

const STORE = 'games';
/** @type {Promise<IDBDatabase> | null} */
let connection = null;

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
    connection = null;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function rows(mode) {
  connection ??= connect();
  return (await connection).transaction(STORE, mode).objectStore(STORE);
}

/**
 * @param {string} id
 * @returns {Promise<Row | undefined>}
 */
export const read = async (id) => answer((await rows('readonly')).get(id));

/** @returns {Promise<Row[]>} */
export const readAll = async () => answer((await rows('readonly')).getAll());

/**
 * Replaces or removes a row, in one transaction with the check that it is still the one seen.
 * @param {string} id
 * @param {Stamp | null} seen None if there was no row.
 * @param {Row | null} row
 * @returns {Promise<boolean>} Whether it was the one seen.
 */
export async function swap(id, seen, row) {
  const store = await rows('readwrite');
  /** @type {Row | undefined} */
  const found = await answer(store.get(id));
  if ((found?.stamp ?? null) !== seen) return false;
  if (row) store.put(row);
  else store.delete(id);
  return new Promise((resolve, reject) => {
    store.transaction.oncomplete = () => resolve(true);
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}
