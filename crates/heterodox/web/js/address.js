// The page's address names the game on the board, so that a reload and the Back button find it.

/** @import { State } from './store/state.js' */
import { openStored } from './store/lookup.js';
import { remember } from './store/tab.js';
import { report } from './board/notice.js';
import { followLink } from './dialogs/follow.js';

/** The id of a stored game, or a link's fragment. */
export const fragment = () => location.hash.slice(1);

export const isAtLink = () => fragment().startsWith('link=');

/** @param {State} state */
export function wireAddress(state) {
  /** Whether the current entry of the history stands for the game that comes next. */
  let isArriving = true;
  state.watch(() => {
    const { id, stamp } = state.stored;
    if (stamp === null) return;
    remember(`bookmark.${id}`, state.bookmark);
    if (fragment() !== id) history[isArriving ? 'replaceState' : 'pushState'](null, '', `#${id}`);
    isArriving = false;
  });
  addEventListener('popstate', () => {
    // A dialog about this game must not act on the next.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    isArriving = true;
    if (isAtLink()) followLink(state, new Blob([fragment()])).catch(report);
    else if (fragment()) openStored(state, fragment()).catch(report);
  });
}
