// The dialog that lists the games kept in this browser.

/** @import { Listed } from './gamelist.js' */
/** @import { Catalogue } from './protocol.js' */
/** @import { Kept } from './library.js' */
/** @import { Table } from './table.js' */
import { openKept } from './address.js';
import { FormDialog, ask } from './dialogs.js';
import { button, find, icon } from './dom.js';
import { GameList } from './gamelist.js';
import { titlesOf } from './rules.js';
import * as library from './library.js';
import { dotted, nameOf, numbered, pgnDate } from './words.js';

/**
 * The time of day, or the day if that is not today.
 * @param {number} time
 */
const when = (time) =>
  pgnDate(time) === pgnDate(Date.now())
    ? new Date(time).toLocaleTimeString([], { timeStyle: 'short' })
    : pgnDate(time);

export class Shelf {
  #table;
  #catalogue;
  /** @type {FormDialog} */
  #dialog = new FormDialog('#shelf', () => this.#list.openFirst());
  #list = new GameList(this.#dialog);
  #stamps = '';

  /**
   * @param {Table} table
   * @param {Catalogue} catalogue
   */
  constructor(table, catalogue) {
    this.#table = table;
    this.#catalogue = catalogue;
    library.watch(() => this.#dialog.element.open && this.#refresh());
  }

  async open() {
    await this.#refresh();
    this.#list.draw();
    this.#dialog.open();
  }

  async #refresh() {
    const games = await library.list();
    const stamps = games.map(({ stamp }) => stamp).join();
    find('#shelf-empty').hidden = games.length > 0;
    if (stamps !== this.#stamps) this.#list.show(games.map((kept) => this.#listed(kept)));
    this.#stamps = stamps;
  }

  /**
   * @param {Kept} kept
   * @returns {Listed}
   */
  #listed(kept) {
    const { variant, tags, seats, played, analysis } = kept.sheet;
    const last = played?.plies.at(-1);
    const open = async () => {
      await openKept(this.#table, kept.id);
      this.#dialog.close();
    };
    const remove = async () => {
      const question = `Delete ${nameOf(tags, 'white')} – ${nameOf(tags, 'black')} from this browser?`;
      if (await ask(question, { yes: 'Delete' })) await library.remove(kept);
    };
    const attributes = { class: 'tool', 'aria-label': 'Delete', title: 'Delete' };
    return {
      tags,
      result: played?.ending?.result ?? '*',
      note: dotted(
        titlesOf(this.#catalogue, variant).join(', '),
        !played ? 'a position' : seats && !played.ending && 'in play',
        last && `to ${numbered(last)}`,
        analysis.entries.length > (played?.plies.length ?? 0) && 'with analysis',
        `saved ${when(kept.changed)}`,
      ),
      open,
      isOnBoard: () => kept.id === this.#table.kept.id,
      extras: () => [button(attributes, () => this.#dialog.attempt(remove), icon('delete'))],
    };
  }
}
