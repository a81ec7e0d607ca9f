// The engine's lines and scores for the position on the board, and the search for a mate in a series.

/** @import { Move, View } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
/** @import { Board } from './render.js' */
import * as api from '../backend/api.js';
import { isAbort, reason } from '../backend/errors.js';
import { capitalise, numbered, plural } from '../store/format.js';
import { button, find, html } from './dom.js';
import { report } from './notice.js';
import { forWhite, movesIn, share, written } from './score.js';

/** A quick answer first, and better ones while the position stays. */
const THINKING_MS = [250, 1500, 6000];
const SOLVING_MS = 10_000;

export class Analysis {
  #state;
  #board;
  #switch = find('#engine-on', HTMLInputElement);
  #lineCount = find('#line-count', HTMLSelectElement);
  #thinking = new AbortController();
  #solving = new AbortController();
  /** @type {View | null} */
  #view = null;
  #playing = false;

  /**
   * @param {State} state
   * @param {Board} board
   */
  constructor(state, board) {
    this.#state = state;
    this.#board = board;
    this.#switch.addEventListener('change', () => this.#restart());
    this.#lineCount.addEventListener('change', () => this.#restart());
    find('#solve').addEventListener('click', () => this.#solve());
    find('#rethink').addEventListener('click', () => this.#restart());
    state.watch(() => {
      find('#gauge').dataset.bottom = state.bottom;
      if (this.#view === state.view && this.#playing === state.playing) return;
      this.#playing = state.playing;
      this.#view = state.view;
      this.#solving.abort();
      find('#solution').replaceChildren();
      find('#solve').hidden = !state.view.hasSolver || state.view.moves.length === 0;
      this.#restart();
    });
  }

  #restart() {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const on = this.#switch.checked && !this.#state.playing;
    const live = on && !this.#state.view.ending;
    find('#gauge').hidden = !live;
    find('#score').textContent = live ? '…' : '–';
    find('#depth').textContent = live ? 'Thinking' : on ? 'The game is over' : 'Off';
    find('#line').replaceChildren();
    find('#other-lines').replaceChildren();
    this.#board.suggest(null);
    find('#rethink').hidden = true;
    if (live)
      this.#think(this.#thinking.signal).catch((error) => isAbort(error) || this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    find('#score').textContent = '–';
    find('#depth').textContent = 'Failed';
    find('#line').replaceChildren(capitalise(reason(error)));
    find('#gauge').hidden = true;
    find('#rethink').hidden = false;
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const { view } = this.#state;
    const question = { ...this.#state.line(), lines: Number(this.#lineCount.value) };
    for (const movetime of THINKING_MS) {
      const found = await api.think({ ...question, movetime }, signal);
      const { depth, line, lines, player } = found;
      const score = forWhite(found.score, player);
      const mate =
        score.mate !== undefined &&
        `${score.mate > 0 ? 'White' : 'Black'} mates in ${plural(movesIn(score.mate, view), 'move')}`;
      find('#score').textContent = written(score, view);
      find('#depth').textContent = mate || `Depth ${depth}`;
      find('#gauge').style.setProperty('--white', String(share(score)));
      find('#line').replaceChildren(...this.#links(line));
      const items = lines.slice(1).map((other) => {
        const label = html('strong', {}, written(forWhite(other.score, player), view));
        return html('li', {}, label, ...this.#links(other.line));
      });
      find('#other-lines').replaceChildren(...items);
      this.#board.suggest(line[0] ?? null);
      if (mate) return;
    }
  }

  async #solve() {
    this.#solving.abort();
    this.#solving = new AbortController();
    const answer = find('#solution');
    const player = capitalise(this.#state.view.player);
    answer.textContent = 'Searching…';
    const question = { ...this.#state.line(), movetime: SOLVING_MS };
    const solution = await api.solve(question, this.#solving.signal).catch((error) => {
      if (!isAbort(error)) answer.textContent = `The search failed: ${reason(error)}`;
    });
    if (!solution) return;
    const [line = []] = solution.mates;
    const verdicts = {
      mate: `Yes, ${player} mates in ${plural(line.length, 'move')}: `,
      none: `No. ${player} has no mate in this series.`,
      unknown: 'Unknown. The search stopped before it found a mate or ruled one out.',
    };
    answer.replaceChildren(verdicts[solution.status], ...this.#links(line));
  }

  /**
   * A button for each move of a line, which plays the line up to there.
   * @param {Move[]} line
   */
  #links(line) {
    const from = this.#state.cursor.plies();
    return line.map((move, index) => {
      const explore = () =>
        this.#state
          .edit(({ root }) => root.extend([...from, ...line.slice(0, index + 1)]))
          .catch(report);
      return button({ class: 'move' }, explore, numbered(move, line[index - 1]));
    });
  }
}
