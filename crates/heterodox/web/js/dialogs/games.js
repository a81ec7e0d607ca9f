// The dialog that lists the games kept in this browser.

/** @import { Catalogue } from '../backend/protocol.js' */
/** @import { StoredGame } from '../store/library.js' */
/** @import { State } from '../store/state.js' */
/** @import { Listed } from './gamelist.js' */
import { joinParts, nameOf, numbered, pgnDate } from '../store/format.js';
import * as library from '../store/library.js';
import { openStored } from '../store/lookup.js';
import { mainLine } from '../store/tree.js';
import { titlesOf } from '../store/variants.js';
import { button, find, icon } from '../board/dom.js';
import { FormDialog, ask } from './dialog.js';
import { GameList } from './gamelist.js';

/**
 * The time of day, or the day if that is not today.
 * @param {number} time
 */
const when = (time) =>
  pgnDate(time) === pgnDate(Date.now())
    ? new Date(time).toLocaleTimeString([], { timeStyle: 'short' })
    : pgnDate(time);

export class GamesDialog {
  #state;
  #catalogue;
  /** @type {FormDialog} */
  #dialog = new FormDialog('#library', (signal) => this.#list.openFirst(signal));
  #list = new GameList(this.#dialog);
  #stamps = '';

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   */
  constructor(state, catalogue) {
    this.#state = state;
    this.#catalogue = catalogue;
    library.watch(() => this.#dialog.element.open && this.#refresh());
  }

  async open() {
    if (library.problem()) await library.retry();
    await this.#refresh();
    this.#list.draw();
    this.#dialog.open();
  }

  async #refresh() {
    const games = await library.list();
    const stamps = games.map(({ stamp }) => stamp).join();
    find('#library-problem').textContent = library.problem();
    find('#library-empty').hidden = games.length > 0 || library.problem() !== '';
    if (stamps !== this.#stamps) this.#list.show(games.map((stored) => this.#listed(stored)));
    this.#stamps = stamps;
  }

  /**
   * @param {StoredGame} stored
   * @returns {Listed}
   */
  #listed(stored) {
    const { variant, tags, seats, played, analysis } = stored.sheet;
    const plies =
      played?.plies[0] || played?.ending?.reason ? played.plies : mainLine(analysis.entries);
    const last = plies.at(-1);
    const open = async (/** @type {AbortSignal} */ signal) => {
      await openStored(this.#state, stored.id, signal);
      this.#dialog.close();
    };
    const remove = async () => {
      const question = `Delete ${nameOf(tags, 'white')} – ${nameOf(tags, 'black')} from this browser?`;
      if (await ask(question, { yes: 'Delete' })) await library.remove(stored);
    };
    const attributes = { class: 'tool', 'aria-label': 'Delete', title: 'Delete' };
    return {
      tags,
      result: played?.ending?.result ?? '*',
      note: joinParts(
        titlesOf(this.#catalogue, variant).join(', '),
        !played && !last ? 'a position' : seats && !played?.ending && 'in play',
        last && `to ${numbered(last)}`,
        analysis.entries.length > plies.length && 'with analysis',
        `saved ${when(stored.changed)}`,
      ),
      flaw: null,
      open,
      isOnBoard: () => stored.id === this.#state.stored.id,
      extras: () => [button(attributes, () => this.#dialog.attempt(remove), icon('delete'))],
    };
  }
}
