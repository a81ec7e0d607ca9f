// The page's address names the game on the board, so that a reload and the Back button find it.

/** @import { Bookmark } from './bookmarks.js' */
/** @import { Kept } from './library.js' */
/** @import { Table } from './table.js' */
import { Refusal } from './api.js';
import { followLink, isLink } from './links.js';
import { report } from './notice.js';
import { recall, remember } from './bookmarks.js';
import * as library from './library.js';
import * as release1 from './release1.js';

/** The id of a kept game, or a link's fragment. */
export const fragment = () => location.hash.slice(1);

/**
 * A game as it is kept now, and how this tab last looked at it.
 * @param {string} id
 * @returns {Promise<{kept: Kept, bookmark: Bookmark | null}>}
 */
export async function lookUp(id) {
  const old = await release1.lookUp(id);
  const kept = old?.kept ?? (await library.get(id));
  if (!kept) throw new Refusal('That game is not kept in this browser.');
  return { kept, bookmark: recall(id) ?? old?.bookmark ?? null };
}

/**
 * @param {Table} table
 * @param {string} id
 */
export async function openKept(table, id) {
  const { kept, bookmark } = await lookUp(id);
  await table.load(kept, bookmark);
}

/** @param {Table} table */
export function wireAddress(table) {
  /** Whether the address already stands for the game that comes next. */
  let arriving = true;
  table.watch(() => {
    const { id, stamp } = table.kept;
    if (stamp === null) return;
    remember(id, table.bookmark);
    if (fragment() !== id) history[arriving ? 'replaceState' : 'pushState'](null, '', `#${id}`);
    arriving = false;
  });
  addEventListener('popstate', () => {
    // A dialog about this game must not act on the next.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    arriving = true;
    if (fragment()) (isLink(fragment()) ? followLink : openKept)(table, fragment()).catch(report);
  });
}
