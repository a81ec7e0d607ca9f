// The page's address names the game on the board, so that a reload and the Back button find it.

/** @import { State } from './store/state.js' */
import { remember } from './store/bookmarks.js';
import { openStored } from './store/lookup.js';
import { report } from './board/notice.js';
import { followLink, isLink } from './dialogs/follow.js';

/** The id of a kept game, or a link's fragment. */
export const fragment = () => location.hash.slice(1);

/** @param {State} state */
export function wireAddress(state) {
  /** Whether the address already stands for the game that comes next. */
  let arriving = true;
  state.watch(() => {
    const { id, stamp } = state.kept;
    if (stamp === null) return;
    remember(id, state.bookmark);
    if (fragment() !== id) history[arriving ? 'replaceState' : 'pushState'](null, '', `#${id}`);
    arriving = false;
  });
  addEventListener('popstate', () => {
    // A dialog about this game must not act on the next.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    arriving = true;
    if (fragment()) {
      const opened = isLink(fragment())
        ? followLink(state, fragment())
        : openStored(state, fragment());
      opened.catch(report);
    }
  });
}
