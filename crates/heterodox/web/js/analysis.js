// The engine's line and score for the position on the board, and the search for a mate in a series.

/** @import { Board } from './board.js' */
/** @import { Move, Thought, View } from './protocol.js' */
/** @import { Table } from './table.js' */
import * as api from './api.js';
import { button, capital, find } from './dom.js';
import { numbered } from './movelist.js';
import { report } from './notice.js';
import { plies } from './status.js';

/** A quick answer first, and better ones while the position stays. */
const THINKING_MS = [250, 1500, 6000];
const SOLVING_MS = 10_000;

/** @param {Thought['score']} score */
function written(score) {
  if ('mate' in score) return `#${score.mate}`.replace('-', '−');
  const pawns = Math.abs(score.cp / 100).toFixed(1);
  return pawns === '0.0' ? pawns : (score.cp > 0 ? '+' : '−') + pawns;
}

/**
 * White's share of the gauge, from 0 to 1.
 * @param {Thought['score']} score
 */
function share(score) {
  return 'mate' in score ? Number(score.mate > 0) : 1 / (1 + Math.exp(-score.cp / 300));
}

export class Analysis {
  #table;
  #board;
  #switch = find('#engine-on', HTMLInputElement);
  #thinking = new AbortController();
  #solving = new AbortController();
  /** @type {View | null} */
  #view = null;

  /**
   * @param {Table} table
   * @param {Board} board
   */
  constructor(table, board) {
    this.#table = table;
    this.#board = board;
    this.#switch.addEventListener('change', () => this.#restart());
    find('#solve').addEventListener('click', () => this.#solve().catch(report));
    table.watch(() => {
      find('#gauge').dataset.bottom = table.game.bottom;
      if (this.#view === table.view) return;
      this.#view = table.view;
      this.#solving.abort();
      find('#solution').replaceChildren();
      find('#solver').hidden = !table.view.series || table.view.moves.length === 0;
      this.#restart();
    });
  }

  #restart() {
    this.#thinking.abort();
    this.#thinking = new AbortController();
    const on = this.#switch.checked && !this.#table.playing;
    const live = on && !this.#table.view.ending;
    find('#gauge').hidden = !live;
    find('#score').textContent = live ? '…' : '–';
    find('#depth').textContent = live ? 'Thinking' : on ? 'The game is over' : 'Off';
    find('#line').replaceChildren();
    this.#board.advise(null);
    if (live) this.#think(this.#thinking.signal).catch(report);
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
    const question = this.#table.line();
    for (const movetime of THINKING_MS) {
      const { score, depth, line } = await api.think({ ...question, movetime }, signal);
      const mate =
        'mate' in score &&
        `${score.mate > 0 ? 'White' : 'Black'} mates in ${plies(Math.abs(score.mate))}`;
      find('#score').textContent = written(score);
      find('#depth').textContent = mate || `Depth ${depth}`;
      find('#gauge').style.setProperty('--white', String(share(score)));
      find('#line').replaceChildren(...this.#links(line));
      this.#board.advise(line[0] ?? null);
      if (mate) return;
    }
  }

  async #solve() {
    this.#solving.abort();
    this.#solving = new AbortController();
    const answer = find('#solution');
    const player = capital(this.#table.view.player);
    answer.textContent = 'Searching…';
    const question = { ...this.#table.line(), movetime: SOLVING_MS };
    const { status, line } = await api.solve(question, this.#solving.signal);
    const verdicts = {
      mate: `Yes, ${player} mates in ${plies(line.length)}: `,
      none: `No. ${player} has no mate in this series.`,
      unknown: 'Unknown. The search stopped before it found a mate or ruled one out.',
    };
    answer.replaceChildren(verdicts[status], ...this.#links(line));
  }

  /**
   * A button for each move of a line, which plays the line up to there.
   * @param {Move[]} line
   */
  #links(line) {
    const from = this.#table.cursor;
    return line.map((move, index) => {
      const explore = () => this.#table.explore(from, line.slice(0, index + 1)).catch(report);
      return button({ class: 'move' }, explore, numbered(move, index === 0));
    });
  }
}
