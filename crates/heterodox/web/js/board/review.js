// The review of the game on the board: a graph of the score, and marks that lead to better lines.

/** @import { Mark, ScoreAt } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { isAbort, reason } from '../backend/errors.js';
import { numbered, plural } from '../store/format.js';
import { equal } from '../store/game.js';
import { button, find, html, svg } from './dom.js';
import { report } from './notice.js';
import { share } from './score.js';

/** @type {Record<number, string>} By PGN's number. */
const GLYPHS = { 2: '?', 4: '??' };

export class Review {
  #state;
  #graph = find('#review-graph', SVGSVGElement);
  #stop = new AbortController();
  /** @type {unknown} The game and the moves that are reviewed. */
  #subject = null;
  /** @type {ScoreAt[]} */
  #scores = [];
  /** @type {Mark[]} */
  #marks = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    find('#review-start').addEventListener('click', () => this.#start());
    find('#review-close').addEventListener('click', () => this.#close());
    this.#graph.addEventListener('click', ({ clientX }) => {
      const { left, width } = this.#graph.getBoundingClientRect();
      this.#goTo(Math.round(((clientX - left) / width) * this.#plies().length));
    });
    state.watch(() => {
      if (equal(this.#subject, this.#currentSubject())) this.#drawGraph();
      else this.#close();
    });
  }

  #plies() {
    return this.#state.game.recordEnd.plies();
  }

  #currentSubject() {
    const { stored, game } = this.#state;
    return [stored.id, game.recordEnd.moves()];
  }

  #close() {
    this.#stop.abort();
    this.#subject = null;
    find('#review').hidden = true;
    find('#review-start').hidden = this.#plies().length === 0;
  }

  async #start() {
    this.#stop = new AbortController();
    [this.#subject, this.#scores, this.#marks] = [this.#currentSubject(), [], []];
    find('#review').hidden = false;
    find('#review-start').hidden = true;
    const [line, status] = [this.#state.line(this.#state.game.recordEnd), find('#review-status')];
    try {
      for (let done = 0; done < line.moves.length; ) {
        status.textContent = `Reviewing: ${Math.round((100 * done) / line.moves.length)}%`;
        this.#show();
        const part = await api.review({ ...line, done }, this.#stop.signal);
        this.#scores.push(...part.scores);
        this.#marks.push(...part.marks);
        done = part.done;
      }
    } catch (error) {
      if (!isAbort(error)) status.textContent = `The review failed: ${reason(error)}`;
      return;
    }
    const faults = this.#marks.filter(({ nag }) => nag).length;
    status.textContent = `Review: ${faults === 0 ? 'no mistakes' : plural(faults, 'mistake')}`;
    this.#show();
  }

  #show() {
    this.#drawGraph();
    find('#review-marks').replaceChildren(...this.#marks.map((mark) => this.#item(mark)));
  }

  /** The graph is as wide as the game has plies, and 1 high. */
  #drawGraph() {
    const { cursor, game } = this.#state;
    const points = this.#scores.map(({ ply, score }) => `${ply},${1 - share(score)}`);
    const end = this.#scores.at(-1)?.ply ?? 0;
    const upright = (/** @type {number} */ x, /** @type {string} */ name) =>
      svg('line', { x1: x, x2: x, y1: 0, y2: 1, class: name });
    const plies = this.#plies().length;
    this.#graph.setAttribute('viewBox', `0 0 ${plies} 1`);
    this.#graph.replaceChildren(
      svg('rect', { width: end, height: 1 }),
      svg('polygon', { points: ['0,1', ...points, `${end},1`].join(' ') }),
      svg('line', { x1: 0, x2: plies, y1: 0.5, y2: 0.5 }),
      ...this.#marks.filter(({ nag }) => nag).map(({ ply }) => upright(ply, 'fault')),
      ...(game.recordEnd.path().includes(cursor) ? [upright(cursor.path().length, 'here')] : []),
    );
  }

  /** @param {Mark} mark */
  #item({ ply, nag, comment, better }) {
    const [plies, first] = [this.#plies(), better?.line[0]];
    const played = plies[ply - 1];
    const explore = () =>
      this.#state
        .edit(({ root }) => {
          const fork = root.extend(plies.slice(0, better?.ply));
          fork.extend(better?.line ?? []);
          return fork.child(first?.uci ?? '');
        })
        .catch(report);
    const name = played && numbered(played) + (GLYPHS[nag ?? 0] ?? '');
    return html(
      'li',
      {},
      name ? button({ class: 'move played' }, () => this.#goTo(ply), name) : null,
      html('span', {}, comment),
      first ? button({ class: 'move better' }, explore, `Better: ${numbered(first)}`) : null,
    );
  }

  /** @param {number} ply */
  #goTo(ply) {
    const state = this.#state;
    state.go(() => state.game.recordEnd.path()[ply - 1] ?? state.game.root).catch(report);
  }
}
