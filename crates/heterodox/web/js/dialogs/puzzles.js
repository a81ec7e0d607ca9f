// The dialog that lists each game's puzzles, and which of them are solved.

/** @import { Catalogue, Puzzle } from '../backend/protocol.js' */
/** @import { PuzzlePanel } from '../board/puzzle.js' */
/** @import { State } from '../store/state.js' */
import { PUZZLE_GAMES, nextUnsolved, progressOf, puzzlesOf } from '../store/puzzles.js';
import { titlesOf } from '../store/variants.js';
import { button, find, html } from '../board/dom.js';
import { FormDialog } from './dialog.js';

export class PuzzlesDialog {
  #state;
  #panel;
  #choice = find('#puzzles-game', HTMLSelectElement);
  #dialog = new FormDialog('#puzzles', async (signal) => {
    const puzzles = await puzzlesOf(this.#choice.value, signal);
    await this.#start(puzzles, nextUnsolved(puzzles, 0), signal);
  });

  /**
   * @param {State} state
   * @param {Catalogue} catalogue
   * @param {PuzzlePanel} panel
   */
  constructor(state, catalogue, panel) {
    this.#state = state;
    this.#panel = panel;
    const option = (/** @type {string} */ value) =>
      html('option', { value }, titlesOf(catalogue, value).join(', '));
    this.#choice.append(...PUZZLE_GAMES.map(option));
    this.#choice.addEventListener('change', () => this.#list());
  }

  open() {
    const { variant } = this.#state.view;
    if (PUZZLE_GAMES.includes(variant)) this.#choice.value = variant;
    this.#dialog.open();
    this.#list();
  }

  async #list() {
    const [game, dialog] = [this.#choice.value, this.#dialog];
    const puzzles = await puzzlesOf(game, dialog.signal).catch((error) => dialog.fail(error));
    if (game !== this.#choice.value) return;
    const cells = (puzzles ?? []).map((puzzle, index, all) => {
      const progress = progressOf(puzzle);
      const label = `Puzzle ${index + 1}${progress ? `, ${progress}` : ''}`;
      const start = () => dialog.attempt((signal) => this.#start(all, index, signal));
      return button({ class: `button ${progress ?? ''}`, 'aria-label': label }, start, `${index + 1}`);
    });
    const solved = puzzles?.filter((puzzle) => progressOf(puzzle) === 'solved').length;
    find('#puzzles-count').textContent = puzzles ? `${solved} of ${puzzles.length} solved` : '';
    find('#puzzles-list').dataset.game = game;
    find('#puzzles-list').replaceChildren(...cells);
  }

  /**
   * @param {Puzzle[]} puzzles
   * @param {number} index
   * @param {AbortSignal} signal
   */
  async #start(puzzles, index, signal) {
    await this.#panel.start(puzzles, index, signal);
    this.#dialog.close();
  }
}
