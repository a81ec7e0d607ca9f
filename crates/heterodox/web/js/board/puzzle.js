// A puzzle on the board. The backend judges each of the player's moves, and gives the reply.

/** @import { Puzzle, Uci } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import * as api from '../backend/api.js';
import { pause } from '../backend/connection.js';
import { isAbort, reason } from '../backend/errors.js';
import { capitalise, joinParts } from '../store/format.js';
import { newGameData } from '../store/game.js';
import * as library from '../store/library.js';
import { PLY_MS } from '../store/opponent.js';
import { keepProgress, nextUnsolved } from '../store/puzzles.js';
import { find } from './dom.js';
import { report } from './notice.js';

/**
 * One go at a puzzle.
 * @typedef {object} Go
 * @property {Puzzle[]} puzzles Its game's.
 * @property {number} index
 * @property {Puzzle} puzzle
 * @property {string} id That of the game on the board.
 * @property {number} judged The plies that need no judging.
 * @property {AbortController} stop
 */

export class PuzzlePanel {
  #state;
  /** @type {Go | null} */
  #go = null;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    /** @type {Record<string, (go: Go) => Promise<void>>} */
    const actions = {
      again: ({ puzzles, index }) => this.start(puzzles, index),
      solution: (go) => this.#showSolution(go),
      next: ({ puzzles, index }) => this.start(puzzles, nextUnsolved(puzzles, index + 1)),
    };
    for (const [name, act] of Object.entries(actions)) {
      const press = () => this.#go && act(this.#go).catch(report);
      find(`#puzzle-${name}`).addEventListener('click', press);
    }
    state.watch(() => this.#follow());
  }

  /**
   * @param {Puzzle[]} puzzles
   * @param {number} index
   * @param {AbortSignal} [signal]
   */
  async start(puzzles, index, signal) {
    const puzzle = puzzles[index];
    if (!puzzle) return;
    const { variant, fen, player, turns, level } = puzzle;
    const stored = library.create(newGameData({ variant, fen, seats: { engine: null } }));
    this.#go?.stop.abort();
    await this.#state.load(stored, { bookmark: { bottom: player }, isScratch: true, signal });
    this.#go = { puzzles, index, puzzle, id: stored.id, judged: 0, stop: new AbortController() };
    const within = this.#state.view.series ? 'this series' : turns;
    find('#puzzle-task').textContent = `${capitalise(player)} mates in ${within}`;
    const grade = level ? `level ${level}` : 'beyond the engine';
    find('#puzzle-name').textContent = joinParts(`Puzzle ${index + 1} of ${puzzles.length}`, grade);
    this.#say('', null);
    this.#follow();
  }

  #follow() {
    const { isScratch, stored, game } = this.#state;
    const go = isScratch && this.#go?.id === stored.id ? this.#go : null;
    find('#puzzle').hidden = !go;
    if (!go) return this.#go?.stop.abort();
    const plies = game.end.path().length;
    if (plies <= go.judged || go.stop.signal.aborted) return;
    go.judged = plies;
    this.#judge(go).catch((error) => {
      if (!isAbort(error)) this.#say(`That could not be judged: ${reason(error)}`, 'Try again.');
    });
  }

  /** @param {Go} go */
  async #judge(go) {
    const { puzzle, stop } = go;
    const { game, latest } = this.#state;
    // Within a series the player goes on at once.
    if (latest.player === puzzle.player && !latest.ending) return;
    this.#say('', 'Wait for the reply.');
    const question = { ...this.#state.line(game.end), turns: puzzle.turns };
    const { verdict, reply } = await api.attempt(question, stop.signal);
    const moves = reply.map(({ uci }) => uci);
    await this.#play(go, moves);
    if (verdict === 'open') return this.#say('Right. Go on.', null, 'right');
    keepProgress(puzzle, verdict === 'solved' ? 'solved' : 'tried');
    if (verdict === 'solved') return this.#say('Solved.', 'The puzzle is solved.', 'right');
    const answer = reply.map(({ san }) => san).join(' ');
    const why = answer ? `after ${answer} there is no mate in time` : 'that does not win';
    this.#say(`No: ${why}.`, 'Press Try again.', 'wrong');
  }

  /** @param {Go} old */
  async #showSolution({ puzzles, index, puzzle }) {
    keepProgress(puzzle, 'tried');
    await this.start(puzzles, index);
    this.#say('This is the solution.', 'Press Try again, or Next.');
    if (this.#go) await this.#play(this.#go, puzzle.line);
  }

  /**
   * @param {Go} go
   * @param {Uci[]} moves
   */
  async #play(go, moves) {
    go.judged += moves.length;
    for (const uci of moves) {
      await pause(PLY_MS, go.stop.signal);
      await this.#state.reply(uci, false, go.stop.signal);
    }
  }

  /**
   * @param {string} text
   * @param {string | null} lock Why the player may not move now, if so.
   * @param {string} [tone]
   */
  #say(text, lock, tone = '') {
    Object.assign(find('#puzzle-verdict'), { textContent: text, className: tone });
    this.#state.lockScratch(lock);
  }
}
