// The dialog that comments on a move, or on the game as a whole.

/** @import { Uci } from '../backend/protocol.js' */
/** @import { Fields } from '../store/changes.js' */
/** @import { State } from '../store/state.js' */
/** @import { TreeNode } from '../store/tree.js' */
import { Refusal } from '../backend/errors.js';
import { changedFields, refuseClashes } from '../store/changes.js';
import { GLYPHS, glyphsOf, textOf, withText } from '../store/comments.js';
import { numbered } from '../store/format.js';
import { equal } from '../store/game.js';
import { button, find } from '../board/dom.js';
import { notify } from '../board/notice.js';
import { FormDialog } from './dialog.js';

const [BEFORE, COMMENT, GLYPH] = ['the comment before', 'the comment', 'the glyph'];

/** @param {number[]} nags */
const glyphField = (nags) => glyphsOf(nags).trim();

/** @param {TreeNode} node */
const fieldsOf = ({ before, comment, nags }) =>
  new Map([
    [BEFORE, textOf(before)],
    [COMMENT, textOf(comment)],
    [GLYPH, glyphField(nags)],
  ]);

export class CommentDialog {
  #state;
  #dialog = new FormDialog('#comment', (signal) => this.#save(signal), {
    onDismiss: () => this.#keepUnsaved(),
  });
  #before = find('#comment-before', HTMLTextAreaElement);
  #comment = find('#comment-after', HTMLTextAreaElement);
  /** @type {Map<number, HTMLElement>} */
  #glyphs = new Map();
  /** @type {number[]} */
  #nags = [];
  /** The move that is commented on. */
  #target = { id: '', moves: /** @type {Uci[]} */ ([]) };
  /** @type {Fields} What the move had when the user last saw it. */
  #seen = new Map();
  /** @type {Map<string, {seen: Fields, typed: Fields, nags: number[]}>} By game and move. */
  #unsaved = new Map();

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    for (const [nag, { glyph, meaning, of }] of GLYPHS) {
      const attributes = { class: 'button', title: meaning, 'aria-label': meaning };
      const choice = button(attributes, () => this.#toggle(nag), glyph);
      this.#glyphs.set(nag, find(`#glyphs-${of}`).appendChild(choice));
    }
    this.#dialog.form.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (key === 'Enter' && (ctrlKey || metaKey)) this.#dialog.form.requestSubmit();
    });
  }

  open() {
    const { cursor, stored } = this.#state;
    this.#target = { id: stored.id, moves: cursor.moves() };
    const key = JSON.stringify(this.#target);
    const unsaved = this.#unsaved.get(key);
    this.#unsaved.delete(key);
    this.#seen = unsaved?.seen ?? fieldsOf(cursor);
    const typed = unsaved?.typed ?? this.#seen;
    this.#before.value = typed.get(BEFORE) ?? '';
    this.#comment.value = typed.get(COMMENT) ?? '';
    this.#showGlyphs(unsaved?.nags ?? cursor.nags);
    find('#comment-title').textContent =
      `Comment on ${cursor.ply ? numbered(cursor.ply) : 'the game'}`;
    find('#comment-move').hidden = !cursor.ply;
    this.#dialog.open();
    this.#comment.focus();
  }

  /** @param {number} nag It replaces any other glyph of its kind. */
  #toggle(nag) {
    const others = this.#nags.filter((other) => GLYPHS.get(other)?.of !== GLYPHS.get(nag)?.of);
    this.#showGlyphs(this.#nags.includes(nag) ? others : [...others, nag].sort((a, b) => a - b));
  }

  /** @param {number[]} nags */
  #showGlyphs(nags) {
    this.#nags = nags;
    for (const [nag, choice] of this.#glyphs) choice.ariaPressed = String(nags.includes(nag));
  }

  #typed() {
    return new Map([
      [BEFORE, this.#before.value.trim()],
      [COMMENT, this.#comment.value.trim()],
      [GLYPH, glyphField(this.#nags)],
    ]);
  }

  #keepUnsaved() {
    const [seen, typed] = [this.#seen, this.#typed()];
    if (changedFields(seen, typed).size === 0) return;
    this.#unsaved.set(JSON.stringify(this.#target), { seen, typed, nags: this.#nags });
    notify('The comment is not saved. Press Comment to go on with it.');
  }

  /** @param {AbortSignal} signal */
  async #save(signal) {
    const { moves } = this.#target;
    const changes = changedFields(this.#seen, this.#typed());
    await this.#state.merge((game) => {
      const node = game.root.reach(moves);
      if (!equal(node.moves(), moves)) throw new Refusal('Another tab has deleted this move.');
      refuseClashes(changes, this.#seen, fieldsOf(node));
      const [before, comment] = [changes.get(BEFORE), changes.get(COMMENT)];
      if (before !== undefined) node.before = withText(node.before, before);
      if (comment !== undefined) node.comment = withText(node.comment, comment);
      if (changes.has(GLYPH)) node.nags = this.#nags;
    }, signal);
    this.#dialog.close();
  }
}
