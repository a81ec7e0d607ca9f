// Solving the position that is being set up, as a problem with a stipulation.

/** @import { Branch, Draft, GameRecord, Solution } from '../backend/protocol.js' */
/** @import { FormDialog } from './dialog.js' */
import * as api from '../backend/api.js';
import { numbered } from '../store/format.js';
import { TreeNode, flatten } from '../store/tree.js';
import { find } from '../board/dom.js';

const SOLVING_MS = 30_000;
/** PGN's numbers for `!` and `?`. */
const [GOOD, MISTAKE] = [1, 2];

/**
 * @param {TreeNode} parent
 * @param {Branch} branch
 */
function addBranch(parent, { move, threats, replies, refutation }) {
  const node = parent.follow(move);
  const threatened = threats.map((threat) => numbered(threat.move)).join(' or ');
  node.comment = threatened && `Threat: ${threatened}`;
  if (refutation) node.follow(refutation).nags = [GOOD];
  for (const reply of replies) addBranch(node, reply);
  return node;
}

/**
 * The solutions and the tries, as the lines of a study. A series has none, since no game allows it.
 * @param {string} variant
 * @param {Solution} solution
 * @returns {GameRecord}
 */
function studyOf(variant, { fen, mates, tree, text }) {
  const root = new TreeNode();
  for (const key of tree.keys) addBranch(root, key).nags = [GOOD];
  for (const attempt of tree.tries) addBranch(root, attempt).nags = [MISTAKE];
  for (const line of mates) {
    if (line.every(({ side }, index) => side !== line[index - 1]?.side)) root.extend(line);
  }
  const comment = text.split('\n').at(-1) ?? '';
  return { variant, fen, tags: [], comment, entries: flatten(root), result: '*' };
}

export class EditorSolver {
  #solving = new AbortController();
  /** @type {GameRecord | null} */
  #study = null;

  /**
   * @param {FormDialog} dialog
   * @param {() => Promise<Draft>} diagram Gives the draft, once its edits are made.
   * @param {(study: GameRecord, signal: AbortSignal) => Promise<void>} show Puts a study on the board.
   */
  constructor(dialog, diagram, show) {
    const solve = () => this.#solve(dialog, diagram);
    find('#editor-solve').addEventListener('click', solve);
    find('#editor-problem').addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      solve();
    });
    find('#editor-problem').addEventListener('input', () => this.clear());
    find('#editor-study').addEventListener('click', () =>
      dialog.attempt(async (signal) => this.#study && show(this.#study, signal)),
    );
  }

  /** The answer is no longer that of what is shown. */
  clear() {
    this.#solving.abort();
    this.#answer('', null);
  }

  /**
   * @param {FormDialog} dialog
   * @param {() => Promise<Draft>} diagram
   */
  async #solve(dialog, diagram) {
    dialog.clearError();
    const { variant, fen } = await diagram();
    this.#solving.abort();
    this.#solving = new AbortController();
    const signal = AbortSignal.any([dialog.signal, this.#solving.signal]);
    const [stipulation = '', twin = ''] = ['stipulation', 'twin'].map((name) => {
      const { value, placeholder } = find(`#editor-${name}`, HTMLInputElement);
      return name === 'twin' || value.trim() ? value : placeholder;
    });
    this.#answer('Solving…', null);
    try {
      const question = { variant, fen, stipulation, twin, movetime: SOLVING_MS };
      const solution = await api.problem(question, signal);
      this.#answer(solution.text, studyOf(variant, solution));
      find('#editor-solution').scrollIntoView({ block: 'nearest' });
    } catch (error) {
      if (signal.aborted) return;
      this.#answer('', null);
      dialog.fail(error);
    }
  }

  /**
   * @param {string} text
   * @param {GameRecord | null} study
   */
  #answer(text, study) {
    this.#study = study;
    find('#editor-solution').textContent = text;
    find('#editor-study').hidden = !study?.entries.length;
  }
}
