// The dialog that comments on a move, or on the game as a whole.

/** @import { Uci } from './protocol.js' */
/** @import { Table } from './table.js' */
/** @import { Branch } from './tree.js' */
import { Refusal } from './api.js';
import { GLYPHS, proseOf, reworded } from './comments.js';
import { FormDialog } from './dialogs.js';
import { button, find } from './dom.js';
import { alike } from './game.js';
import { numbered } from './words.js';

/** @typedef {Pick<Branch, 'before' | 'comment' | 'nags'>} Notes */

/**
 * @param {Branch} branch
 * @returns {Notes}
 */
const notesOf = ({ before, comment, nags }) => ({ before, comment, nags });

export class Annotator {
  #table;
  #dialog = new FormDialog('#annotator', () => this.#save());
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

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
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
    const { cursor } = this.#table;
    this.#moves = cursor.moves();
    this.#seen = notesOf(cursor);
    this.#boxes.before.value = proseOf(cursor.before);
    this.#boxes.comment.value = proseOf(cursor.comment);
    this.#showGlyphs(cursor.nags);
    find('#annotator-title').textContent =
      `Comment on ${cursor.ply ? numbered(cursor.ply) : 'the game'}`;
    find('#annotator-move').hidden = !cursor.ply;
    this.#dialog.open();
    this.#boxes.comment.focus();
  }

  /** @param {number[]} nags */
  #showGlyphs(nags) {
    this.#nags = nags;
    for (const [nag, choice] of this.#glyphs) choice.ariaPressed = String(nags.includes(nag));
  }

  async #save() {
    await this.#table.edit((game) => {
      const branch = game.root.reach(this.#moves);
      if (!alike(branch.moves(), this.#moves))
        throw new Refusal('Another tab has deleted this move.');
      if (!alike(notesOf(branch), this.#seen)) {
        this.#seen = notesOf(branch);
        const now = [branch.before, branch.comment].map(proseOf).filter(Boolean).join(' … ');
        throw new Refusal(
          `Another tab has changed this comment to “${now}”. Save again to replace it.`,
        );
      }
      for (const part of /** @type {const} */ (['before', 'comment'])) {
        const prose = this.#boxes[part].value.trim();
        if (prose !== proseOf(branch[part])) branch[part] = reworded(branch[part], prose);
      }
      branch.nags = this.#nags;
    });
    this.#dialog.close();
  }
}
