// The dialog that makes a link to the game or the position on the board.

/** @import { Link, Tags } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { capitalise, plural, tag } from '../store/format.js';
import { other } from '../store/game.js';
import * as library from '../store/library.js';
import { find } from '../board/dom.js';
import { notify } from '../board/notice.js';
import { FormDialog } from './dialog.js';

const PRIVATE = 'The link itself holds the moves and the details, and none of your analysis.';
const LOCAL =
  'It points to this computer, so whoever gets it pastes it into Open on a board of their own.';

const isLocal = () => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export class Share {
  #state;
  #dialog = new FormDialog('#share', () => this.#copy());
  #box = find('#share-link', HTMLTextAreaElement);
  #name = find('#share-name', HTMLInputElement);
  #ofGame = find('#share [value=game]', HTMLInputElement);
  /** @type {Promise<string>} The link as the form now stands. */
  #link = Promise.resolve('');

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#dialog.form.addEventListener('input', () => this.#refresh());
    this.#name.addEventListener('change', () => this.#sign().catch((it) => this.#dialog.fail(it)));
    this.#box.addEventListener('focus', () => this.#box.select());
    state.watch(() => this.#dialog.element.open && this.#refresh());
  }

  open() {
    const { game, playing } = this.#state;
    const holds = playing || game.end !== game.root ? 'game' : 'position';
    find(`#share [value=${holds}]`, HTMLInputElement).checked = true;
    this.#name.value = this.#signer ? tag(game.tags, this.#signer) : '';
    this.#dialog.open();
    this.#refresh();
  }

  /** The tag that names the person here, in a game by link. */
  get #signer() {
    const remote = this.#state.game.seats?.remote;
    return remote && capitalise(other(remote));
  }

  /** @returns {Tags} The game's, with the name that is typed. */
  #tags() {
    const [{ tags }, signer, name] = [this.#state.game, this.#signer, this.#name.value.trim()];
    if (!signer || name === tag(tags, signer)) return tags;
    const others = tags.filter(([it]) => it.toLowerCase() !== signer.toLowerCase());
    return name ? [...others, [signer, name]] : others;
  }

  async #sign() {
    const tags = this.#tags();
    await this.#state.edit((game) => void (game.tags = tags));
  }

  /** @returns {Link} */
  #contents() {
    const { game, kept, latest, view } = this.#state;
    if (!this.#ofGame.checked) return { variant: view.variant, fen: view.fen };
    const { seats, ending, end } = game;
    const isMidTurn = !ending && latest.series && latest.series.pliesLeft < latest.series.number;
    if (seats?.remote && seats.remote !== latest.player && isMidTurn && end.ply) {
      const left = plural(latest.series?.pliesLeft ?? 0, 'move');
      throw new Refusal(`Finish your series first: it has ${left} left.`);
    }
    // Of two people at this board, the one to move is the one who has gone away.
    const from = seats && !seats.engine ? other(seats.remote ?? latest.player) : undefined;
    return { ...game.lineTo(end), id: library.linkId(kept), from, tags: this.#tags(), ...ending };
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
      throw new Refusal('This browser does not let the page copy. Copy the selected link.');
    }
    this.#dialog.close();
    notify('The link is copied. Send it in any message.');
  }
}
