// The score: the main line in two columns, with comments and variations between its rows.

/** @import { Ply } from './protocol.js' */
/** @import { Table } from './table.js' */
/** @import { Branch } from './tree.js' */
import { capital, find, html } from './dom.js';
import { report } from './notice.js';
import { prettyResult } from './status.js';

/** @type {Record<number, string>} */
const GLYPHS = {
  1: '!',
  2: '?',
  3: '!!',
  4: '??',
  5: '!?',
  6: '?!',
  10: ' =',
  13: ' ∞',
  14: ' +=',
  15: ' =+',
  16: ' ±',
  17: ' ∓',
  18: ' +−',
  19: ' −+',
};

/**
 * @param {Ply} ply
 * @param {boolean} opens Whether the move is the first of a run, and so always numbered.
 */
export function numbered({ number, side, san }, opens) {
  if (side === 'white') return `${number}. ${san}`;
  return opens ? `${number}… ${san}` : san;
}

/** @param {string} text */
const remark = (text) => (text ? [html('span', { class: 'remark' }, text)] : []);

export class MoveList {
  #table;
  #element = find('#moves');
  #revision = -1;
  /** @type {Map<Branch, HTMLElement>} */
  #buttons = new Map();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.watch(() => {
      if (this.#revision !== table.revision) this.#draw();
      this.#revision = table.revision;
      this.#highlight();
    });
    new ResizeObserver(() => this.#highlight()).observe(this.#element);
  }

  #draw() {
    const { root, game } = this.#table;
    const score = document.createDocumentFragment();
    const aside = (/** @type {Node[]} */ ...parts) =>
      score.append(html('div', { class: 'aside' }, ...parts));
    const gap = () => html('span', { class: 'gap' }, '…');
    this.#buttons.clear();
    if (game.record.comment) aside(...remark(game.record.comment));
    let rowOpen = false;
    for (const branch of root.end().path()) {
      const { ply, parent, before, comment } = branch;
      if (!ply || !parent) continue;
      if (!rowOpen) score.append(html('span', { class: 'number' }, String(ply.number)));
      if (!rowOpen && ply.side === 'black') score.append(gap());
      score.append(this.#button(branch, ply.san));
      rowOpen = ply.side === 'white';
      const asides = [...remark(before), ...remark(comment), ...this.#alternatives(parent)];
      if (asides.length === 0) continue;
      if (rowOpen) score.append(gap());
      rowOpen = false;
      aside(...asides);
    }
    const { result } = game.record;
    if (result !== '*') score.append(html('div', { class: 'result' }, prettyResult(result)));
    this.#element.replaceChildren(score);
  }

  /**
   * The variations that leave the main line of a branch.
   * @param {Branch} parent
   * @returns {HTMLElement[]}
   */
  #alternatives(parent) {
    return parent.children.slice(1).map((first) => {
      const line = html('div', { class: 'variation' });
      let opens = true;
      for (let at = /** @type {Branch | undefined} */ (first); at?.ply; at = at.children[0]) {
        const forks = at !== first && at.parent ? this.#alternatives(at.parent) : [];
        const label = numbered(at.ply, opens);
        line.append(...remark(at.before), this.#button(at, label), ...remark(at.comment), ...forks);
        opens = forks.length > 0 || at.comment !== '';
      }
      return line;
    });
  }

  /**
   * @param {Branch} branch
   * @param {string} label
   */
  #button(branch, label) {
    const glyphs = branch.nags.map((nag) => GLYPHS[nag] ?? ` $${nag}`).join('');
    const chooser = this.#table.view.series && branch.ply?.player;
    const move = html(
      'button',
      { type: 'button', class: 'move', tabindex: -1 },
      chooser
        ? html('span', { class: `pip ${chooser}`, title: `Chosen by ${capital(chooser)}` })
        : null,
      label + glyphs,
    );
    move.addEventListener('click', () => this.#table.go(() => branch).catch(report));
    this.#buttons.set(branch, move);
    return move;
  }

  #highlight() {
    const list = this.#element;
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const current = this.#buttons.get(this.#table.cursor);
    current?.setAttribute('aria-current', 'step');
    // Not scrollIntoView, which on a phone would scroll the board off the screen.
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }
}
