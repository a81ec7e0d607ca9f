// Finds a stored game by its id, which may be one of release 1.

/** @import { StoredGame } from './library.js' */
/** @import { State } from './state.js' */
/** @import { Bookmark } from './tab.js' */
import { Refusal } from '../backend/errors.js';
import * as library from './library.js';
import * as release1 from './release1.js';
import { recall } from './tab.js';

/**
 * A game as it is kept now, and how this tab last looked at it.
 * @param {string} id
 * @returns {Promise<{stored: StoredGame, bookmark: Bookmark | null}>}
 */
export async function lookUp(id) {
  const old = await release1.lookUp(id);
  const stored = old?.stored ?? (await library.get(id));
  if (!stored) throw new Refusal('That game is not kept in this browser.');
  return { stored, bookmark: recall(`bookmark.${id}`) ?? old?.bookmark ?? null };
}

/**
 * @param {State} state
 * @param {string} id
 * @param {AbortSignal} [signal]
 */
export async function openStored(state, id, signal) {
  const { stored, bookmark } = await lookUp(id);
  await state.load(stored, { bookmark, signal });
}
