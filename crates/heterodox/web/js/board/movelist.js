// The move list: the main line in rows, with comments and variations between them. A row has two
// columns, or where a colour moves several times running, a run of moves.

/** @import { Ply } from '../backend/protocol.js' */
/** @import { Game } from '../store/game.js' */
/** @import { State } from '../store/state.js' */
/** @import { TreeNode } from '../store/tree.js' */
import { clockOf, glyphsOf, textOf } from '../store/comments.js';
import {
  capitalise,
  dateOf,
  joinParts,
  numbered,
  prettyResult,
  startsNumber,
  tag,
} from '../store/format.js';
import { button, find, html } from './dom.js';
import { report } from './notice.js';

/** Variations within variations are indented this many times at most. */
const DEEPEST = 6;

/** @param {string} comment */
function remark(comment) {
  const prose = textOf(comment);
  return prose ? [html('span', { class: 'remark' }, prose)] : [];
}

export class MoveList {
  #state;
  #element = find('#moves');
  /** @type {{game: Game, playing: boolean} | null} */
  #drawn = null;
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {Set<TreeNode>} */
  #played = new Set();

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    state.watch(() => {
      const { game, playing } = state;
      if (this.#drawn?.game !== game || this.#drawn.playing !== playing) this.#draw();
      this.#drawn = { game, playing };
      this.#highlight();
    });
    new ResizeObserver(() => this.#highlight()).observe(this.#element);
  }

  /** None where the main line stands for the game, so that no move is marked as only tried. */
  get #lastPlayed() {
    const { game, playing } = this.#state;
    return playing || !game.isUnplayed ? game.lastPlayed : null;
  }

  #draw() {
    const { game, playing, view } = this.#state;
    const { root, tags } = game;
    const lastPlayed = this.#lastPlayed;
    const end = playing ? game.end : root.end(lastPlayed);
    const score = document.createDocumentFragment();
    const gap = () => html('span', { class: 'gap' }, '…');
    /** @type {Ply | null} White's move in a row that still has room for Black's. */
    let open = null;
    /** @type {HTMLElement | null} The run that the next move of its series joins. */
    let run = null;
    const aside = (/** @type {Node[]} */ parts) => {
      if (parts.length === 0) return;
      if (open) score.append(gap());
      open = run = null;
      const box = score.appendChild(html('div', { class: 'aside' }));
      for (const part of parts) box.append(part);
    };
    this.#buttons.clear();
    this.#played = new Set(lastPlayed?.path());
    const occasion = joinParts(tag(tags, 'Event'), dateOf(tags));
    if (tag(tags, 'Event')) score.append(html('div', { class: 'caption' }, occasion));
    aside(remark(root.comment));
    for (const node of end.path()) {
      const { ply, parent, before, comment } = node;
      if (!ply || !parent) continue;
      aside(remark(before));
      if (startsNumber(ply) || !(run || open?.number === ply.number)) {
        if (open) score.append(html('span', { class: 'gap' }));
        score.append(html('span', { class: 'number' }, String(ply.number)));
        run = view.alternating ? null : score.appendChild(html('div', { class: 'run' }));
        if (!startsNumber(ply)) (run ?? score).append(gap());
      }
      const move = (run ?? score).appendChild(this.#button(node, ply.san));
      if (clockOf(comment)) move.dataset.clock = clockOf(comment);
      open = !run && ply.side === 'white' ? ply : null;
      aside([...remark(comment), ...(playing ? [] : this.#variations(parent.children.slice(1)))]);
    }
    open = null;
    if (end === this.#state.end && game.ending) {
      score.append(html('div', { class: 'result' }, prettyResult(game.ending.result)));
    }
    if (!playing && end.children.length > 0) {
      aside([
        html('span', { class: 'label' }, 'Tried, not played'),
        ...this.#variations(end.children),
      ]);
    }
    this.#element.replaceChildren(score);
    find('#choosers').hidden = !view.series || !this.#element.querySelector('.pip');
  }

  /**
   * Each variation as a run of moves. A variation within it breaks the run, and is indented.
   * @param {TreeNode[]} firsts
   */
  #variations(firsts) {
    const [lastPlayed, { ending }] = [this.#lastPlayed, this.#state.game];
    const runs = [];
    const waiting = firsts.map((first) => ({ first, depth: 0, starts: true })).reverse();
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { first, depth, starts } = next;
      const run = html('div', { class: 'variation' });
      run.style.setProperty('--depth', String(Math.min(depth, DEEPEST)));
      runs.push(run);
      /** @type {Ply | null} */
      let before = null;
      for (let at = /** @type {TreeNode | undefined} */ (first); at?.ply; at = at.children[0]) {
        const [lead, tail] = [remark(at.before), remark(at.comment)];
        run.append(...lead, this.#button(at, numbered(at.ply, lead[0] ? null : before)), ...tail);
        before = tail[0] ? null : at.ply;
        if (at === lastPlayed) {
          run.append(
            html(
              'b',
              { class: 'label' },
              joinParts(ending && prettyResult(ending.result), 'as played'),
            ),
          );
        }
        const forks = at === first && starts ? [] : (at.parent?.children.slice(1) ?? []);
        if (forks.length === 0) continue;
        if (at.children[0]) waiting.push({ first: at.children[0], depth, starts: false });
        waiting.push(
          ...forks.map((fork) => ({ first: fork, depth: depth + 1, starts: true })).reverse(),
        );
        break;
      }
    }
    return runs;
  }

  /**
   * @param {TreeNode} node
   * @param {string} label
   */
  #button(node, label) {
    const { view } = this.#state;
    const chooser = view.series && view.alternating && node.ply?.player;
    const tried = this.#lastPlayed && !this.#played.has(node);
    const move = button(
      { class: tried ? 'move tried' : 'move', tabindex: -1 },
      () => this.#state.go(() => node).catch(report),
      chooser
        ? html('span', { class: `pip ${chooser}`, title: `Chosen by ${capitalise(chooser)}` })
        : null,
      label + glyphsOf(node.nags),
    );
    this.#buttons.set(node, move);
    return move;
  }

  #highlight() {
    const list = this.#element;
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const current = this.#buttons.get(this.#state.cursor);
    current?.setAttribute('aria-current', 'step');
    // Not scrollIntoView, which on a phone would scroll the board off the screen.
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  }
}
