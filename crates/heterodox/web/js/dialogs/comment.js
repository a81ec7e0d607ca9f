// The dialog that comments on a move, or on the game as a whole.

/** @import { Uci } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
/** @import { TreeNode } from '../store/tree.js' */
import { Refusal } from '../backend/errors.js';
import { GLYPHS, textOf, withText } from '../store/comments.js';
import { numbered } from '../store/format.js';
import { equal } from '../store/game.js';
import { button, find } from '../board/dom.js';
import { FormDialog } from './dialog.js';

/** @typedef {Pick<TreeNode, 'before' | 'comment' | 'nags'>} Notes */

/**
 * @param {TreeNode} node
 * @returns {Notes}
 */
const notesOf = ({ before, comment, nags }) => ({ before, comment, nags });

export class CommentDialog {
  #state;
  #dialog = new FormDialog('#comment', () => this.#save());
  #boxes = {
    before: find('#comment-before', HTMLTextAreaElement),
    comment: find('#comment-after', HTMLTextAreaElement),
  };
  /** @type {Map<number, HTMLElement>} */
  #glyphs = new Map();
  /** @type {Uci[]} The line to the move. */
  #moves = [];
  /** @type {Notes} What the move had when the person last saw it. */
  #seen = { before: '', comment: '', nags: [] };
  /** @type {number[]} */
  #nags = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    for (const [nag, { glyph, meaning, of }] of GLYPHS) {
      const toggle = () => {
        const others = this.#nags.filter((other) => GLYPHS.get(other)?.of !== of);
        this.#showGlyphs(
          this.#nags.includes(nag) ? others : [...others, nag].sort((a, b) => a - b),
        );
      };
      const choice = button(
        { class: 'button', title: meaning, 'aria-label': meaning },
        toggle,
        glyph,
      );
      this.#glyphs.set(nag, find(`#glyphs-${of}`).appendChild(choice));
    }
    this.#dialog.form.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (key === 'Enter' && (ctrlKey || metaKey)) this.#dialog.form.requestSubmit();
    });
  }

  open() {
    const { cursor } = this.#state;
    this.#moves = cursor.moves();
    this.#seen = notesOf(cursor);
    this.#boxes.before.value = textOf(cursor.before);
    this.#boxes.comment.value = textOf(cursor.comment);
    this.#showGlyphs(cursor.nags);
    find('#comment-title').textContent =
      `Comment on ${cursor.ply ? numbered(cursor.ply) : 'the game'}`;
    find('#comment-move').hidden = !cursor.ply;
    this.#dialog.open();
    this.#boxes.comment.focus();
  }

  /** @param {number[]} nags */
  #showGlyphs(nags) {
    this.#nags = nags;
    for (const [nag, choice] of this.#glyphs) choice.ariaPressed = String(nags.includes(nag));
  }

  async #save() {
    await this.#state.edit((game) => {
      const node = game.root.reach(this.#moves);
      if (!equal(node.moves(), this.#moves))
        throw new Refusal('Another tab has deleted this move.');
      if (!equal(notesOf(node), this.#seen)) {
        this.#seen = notesOf(node);
        const now = [node.before, node.comment].map(textOf).filter(Boolean).join(' … ');
        throw new Refusal(
          `Another tab has changed this comment to “${now}”. Save again to replace it.`,
        );
      }
      for (const part of /** @type {const} */ (['before', 'comment'])) {
        const prose = this.#boxes[part].value.trim();
        if (prose !== textOf(node[part])) node[part] = withText(node[part], prose);
      }
      node.nags = this.#nags;
    });
    this.#dialog.close();
  }
}
