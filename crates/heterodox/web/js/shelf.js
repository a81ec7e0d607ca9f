// The dialog that lists the games kept in this browser.

/** @import { GameRecord } from './protocol.js' */
/** @import { Table } from './table.js' */
import { confirmed } from './controls.js';
import { button, find, html, icon } from './dom.js';
import * as library from './library.js';
import { report } from './notice.js';
import { plies, prettyResult } from './status.js';
import { grow } from './tree.js';

/**
 * @param {GameRecord} record
 * @param {string} note
 */
export function summary(record, note) {
  const length = grow(record.entries).root.end().path().length;
  return [
    html('strong', {}, `${library.nameOf(record, 'white')} – ${library.nameOf(record, 'black')}`),
    html('b', {}, record.result === '*' ? '' : prettyResult(record.result)),
    html('small', {}, `${plies(length)} · ${note}`),
  ];
}

/** @param {Table} table */
export function openShelf(table) {
  const dialog = find('#shelf', HTMLDialogElement);
  const rows = library.list().map((game) => {
    const when = new Date(game.changed).toLocaleString([], {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    const note = [game.record.variant, game.mode === 'play' ? 'game' : 'analysis', when].join(
      ' · ',
    );
    const open = () =>
      table
        .load(game)
        .catch(report)
        .finally(() => dialog.close());
    const remove = async () => {
      if (!(await confirmed('Delete this game from the browser?', 'Delete'))) return;
      library.forget(game.id);
      openShelf(table);
    };
    const onBoard = game.id === table.game.id;
    return html(
      'li',
      {},
      button(
        { class: 'game', 'aria-current': onBoard && 'true' },
        open,
        ...summary(game.record, note),
      ),
      button(
        { class: 'tool', 'aria-label': 'Delete', title: 'Delete', disabled: onBoard },
        remove,
        icon('delete'),
      ),
    );
  });
  find('#shelf ul').replaceChildren(...rows);
  if (!dialog.open) dialog.showModal();
}
