// Finds a stored game by its id, which may be one of release 1.

/** @import { Bookmark } from './bookmarks.js' */
/** @import { StoredGame } from './library.js' */
/** @import { State } from './state.js' */
import { Refusal } from '../backend/errors.js';
import { recall } from './bookmarks.js';
import * as library from './library.js';
import * as release1 from './release1.js';

/**
 * A game as it is kept now, and how this tab last looked at it.
 * @param {string} id
 * @returns {Promise<{kept: StoredGame, bookmark: Bookmark | null}>}
 */
export async function lookUp(id) {
  const old = await release1.lookUp(id);
  const kept = old?.kept ?? (await library.get(id));
  if (!kept) throw new Refusal('That game is not kept in this browser.');
  return { kept, bookmark: recall(id) ?? old?.bookmark ?? null };
}

/**
 * @param {State} state
 * @param {string} id
 */
export async function openStored(state, id) {
  const { kept, bookmark } = await lookUp(id);
  await state.load(kept, bookmark);
}
