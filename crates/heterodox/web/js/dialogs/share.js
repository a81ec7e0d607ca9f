// The dialog that makes a link to the game or the position on the board.

/** @import { Link, Tags } from '../backend/protocol.js' */
/** @import { Game } from '../store/game.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';
import { capitalise, plural, tag, withTag } from '../store/format.js';
import { other } from '../store/game.js';
import * as library from '../store/library.js';
import { find } from '../board/dom.js';
import { notify, report } from '../board/notice.js';
import { FormDialog } from './dialog.js';

const PRIVATE = 'The link itself holds the moves and the details, and none of your analysis.';
const LOCAL =
  'It points to this computer, so whoever gets it pastes it into Open on a board of their own.';

const isLocal = () => ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

export class ShareDialog {
  #state;
  #dialog = new FormDialog('#share', () => this.#copy(), {
    onDismiss: () => this.#saveName().catch(report),
  });
  #box = find('#share-link', HTMLTextAreaElement);
  #name = find('#share-name', HTMLInputElement);
  #savedName = '';
  /** The game that the dialog was opened on. */
  #id = '';
  #ofGame = find('#share [value=game]', HTMLInputElement);
  /** @type {Promise<string>} The link as the form now stands. */
  #link = Promise.resolve('');

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    this.#dialog.form.addEventListener('input', () => this.#refresh());
    this.#name.addEventListener('change', () =>
      this.#saveName().catch((it) => this.#dialog.fail(it)),
    );
    this.#box.addEventListener('focus', () => this.#box.select());
    state.watch(() => this.#dialog.element.open && this.#refresh());
  }

  open() {
    const { game, playing, end } = this.#state;
    const holds = playing || end !== game.root ? 'game' : 'position';
    find(`#share [value=${holds}]`, HTMLInputElement).checked = true;
    this.#savedName = this.#nameTag ? tag(game.tags, this.#nameTag) : '';
    this.#name.value = this.#savedName;
    this.#id = this.#state.stored.id;
    this.#dialog.open();
    this.#refresh();
  }

  /** The tag that names the player at this board, in a game by link. */
  get #nameTag() {
    const remote = this.#state.game.seats?.remote;
    return remote && capitalise(other(remote));
  }

  /**
   * @param {Game} game
   * @returns {Tags} Its tags, with the name that is typed.
   */
  #tags({ tags }) {
    const [key, name] = [this.#nameTag, this.#name.value.trim()];
    return !key || name === this.#savedName ? tags : withTag(tags, key, name);
  }

  async #saveName() {
    const name = this.#name.value.trim();
    if (name === this.#savedName || this.#id !== this.#state.stored.id) return;
    await this.#state.merge((game) => void (game.tags = this.#tags(game)));
    this.#savedName = name;
  }

  /** @returns {Link} */
  #contents() {
    const { game, stored, latest, view } = this.#state;
    if (!this.#ofGame.checked) return { variant: view.variant, fen: view.fen };
    const { seats, ending, drawOffer } = game;
    // A friend is sent only the moves played, even if there are none yet.
    const end = seats?.remote ? game.end : this.#state.end;
    const isMidTurn = !ending && latest.series && latest.series.pliesLeft < latest.series.number;
    if (seats?.remote && seats.remote !== latest.player && isMidTurn && end.ply) {
      const left = plural(latest.series?.pliesLeft ?? 0, 'move');
      throw new Refusal(`Finish your series first: it has ${left} left.`);
    }
    // Where two people share this board, the link goes to the one who is to move.
    const isAnswered = seats && !seats.engine && end === game.end;
    const from = isAnswered ? other(seats.remote ?? latest.player) : undefined;
    const hasDeclined = from && drawOffer?.declined && drawOffer.by !== from;
    const draw = game.hasOffered ? 'offered' : hasDeclined ? 'declined' : undefined;
    return {
      ...game.lineTo(end),
      id: library.linkId(stored),
      from,
      draw,
      tags: this.#tags(game),
      ...ending,
    };
  }

  async #make() {
    return `${location.origin}${location.pathname}#${await api.link(this.#contents(), this.#dialog.signal)}`;
  }

  #refresh() {
    find('#share-signature').hidden = !this.#nameTag || !this.#ofGame.checked;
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
      // A page on plain HTTP has no clipboard, and a browser may refuse access to it.
      this.#box.select();
      throw new Refusal('This browser does not let the page copy. Copy the selected link.');
    }
    this.#dialog.close();
    notify('The link is copied. Send it in any message.');
  }
}
