// The dialog that makes a link to the game or the position on the board.

/** @import { Link, Tags } from './protocol.js' */
/** @import { Table } from './table.js' */
import * as api from './api.js';
import { FormDialog } from './dialogs.js';
import { capital, find } from './dom.js';
import { other } from './game.js';
import { linkId } from './library.js';
import { notify } from './notice.js';
import { counted, tag } from './words.js';

const PRIVATE = 'The link itself holds the moves and the details, and none of your analysis.';
const LOCAL =
  'It points to this computer, so whoever gets it pastes it into Open on a board of their own.';

const isLocal = () => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export class Share {
  #table;
  #dialog = new FormDialog('#share', () => this.#copy());
  #box = find('#share-link', HTMLTextAreaElement);
  #name = find('#share-name', HTMLInputElement);
  #ofGame = find('#share [value=game]', HTMLInputElement);
  /** @type {Promise<string>} The link as the form now stands. */
  #link = Promise.resolve('');

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#dialog.form.addEventListener('input', () => this.#refresh());
    this.#name.addEventListener('change', () => this.#sign().catch((it) => this.#dialog.fail(it)));
    this.#box.addEventListener('focus', () => this.#box.select());
    table.watch(() => this.#dialog.element.open && this.#refresh());
  }

  open() {
    const { game, playing } = this.#table;
    const holds = playing || game.end !== game.root ? 'game' : 'position';
    find(`#share [value=${holds}]`, HTMLInputElement).checked = true;
    this.#name.value = this.#signer ? tag(game.tags, this.#signer) : '';
    this.#dialog.open();
    this.#refresh();
  }

  /** The tag that names the person here, in a game by link. */
  get #signer() {
    const remote = this.#table.game.seats?.remote;
    return remote && capital(other(remote));
  }

  /** @returns {Tags} The game's, with the name that is typed. */
  #tags() {
    const [{ tags }, signer, name] = [this.#table.game, this.#signer, this.#name.value.trim()];
    if (!signer || name === tag(tags, signer)) return tags;
    const others = tags.filter(([it]) => it.toLowerCase() !== signer.toLowerCase());
    return name ? [...others, [signer, name]] : others;
  }

  async #sign() {
    const tags = this.#tags();
    await this.#table.edit((game) => void (game.tags = tags));
  }

  /** @returns {Link} */
  #contents() {
    const { game, kept, latest, view } = this.#table;
    if (!this.#ofGame.checked) return { variant: view.variant, fen: view.fen };
    const { seats, ending, end } = game;
    const isMidTurn = !ending && latest.series && latest.series.pliesLeft < latest.series.number;
    if (seats?.remote && seats.remote !== latest.player && isMidTurn && end.ply) {
      const left = counted(latest.series?.pliesLeft ?? 0, 'move');
      throw new api.Refusal(`Finish your series first: it has ${left} left.`);
    }
    // Of two people at this board, the one to move is the one who has gone away.
    const from = seats && !seats.engine ? other(seats.remote ?? latest.player) : undefined;
    return { ...game.lineTo(end), id: linkId(kept), from, tags: this.#tags(), ...ending };
  }

  async #make() {
    return `${location.origin}${location.pathname}#${await api.link(this.#contents())}`;
  }

  #refresh() {
    find('#share-signature').hidden = !this.#signer || !this.#ofGame.checked;
    const notes = [this.#ofGame.checked && PRIVATE, isLocal() && LOCAL];
    find('#share-note').textContent = notes.filter(Boolean).join(' ');
    this.#box.value = '';
    const link = (this.#link = this.#make());
    link.then(
      (text) => link === this.#link && (this.#box.value = text),
      (error) => link === this.#link && this.#dialog.fail(error),
    );
  }

  async #copy() {
    const link = await this.#link;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it.
      this.#box.select();
      throw new api.Refusal('This browser does not let the page copy. Copy the selected link.');
    }
    this.#dialog.close();
    notify('The link is copied. Send it in any message.');
  }
}
