// The puzzles that come with the page, and how this browser has got on with each.

/** @import { Puzzle } from '../backend/protocol.js' */
import { Refusal } from '../backend/errors.js';

/** @typedef {'solved' | 'tried'} Progress */

/** Each has a file in puzzles/, which `cargo xtask puzzles` writes. */
export const PUZZLE_GAMES = [
  'progressive',
  'zero-relay',
  'oz-septimal',
  'scottish-progressive',
  'italian-progressive',
];

/** @type {Map<string, Progress>} What the storage had no room for. It lasts as long as the tab. */
const unsaved = new Map();

/**
 * A game's puzzles, the easiest first.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle[]>}
 */
export async function puzzlesOf(game, signal) {
  const address = new URL(`../../puzzles/${game}.jsonl`, import.meta.url);
  const response = await fetch(address, { signal }).catch(() => signal.throwIfAborted());
  if (!response?.ok) throw new Refusal('The puzzles could not be loaded. Try again.');
  const lines = (await response.text()).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

/**
 * Each has a key of its own, so that tabs do not undo each other, and a new set keeps the progress.
 * @param {Puzzle} puzzle
 */
const keyOf = ({ variant, fen }) => `heterodox.puzzle.${variant} ${fen}`;

/** @param {Puzzle} puzzle */
export function progressOf(puzzle) {
  try {
    return unsaved.get(keyOf(puzzle)) ?? localStorage.getItem(keyOf(puzzle));
  } catch {
    return null;
  }
}

/**
 * A puzzle that has been solved stays so.
 * @param {Puzzle} puzzle
 * @param {Progress} progress
 */
export function keepProgress(puzzle, progress) {
  if (progressOf(puzzle) === 'solved') return;
  try {
    localStorage.setItem(keyOf(puzzle), progress);
    unsaved.delete(keyOf(puzzle));
  } catch {
    unsaved.set(keyOf(puzzle), progress);
  }
}

/**
 * The first that is not solved, from `start` on and then from the beginning. If all are, it is `start`.
 * @param {Puzzle[]} puzzles
 * @param {number} start
 */
export function nextUnsolved(puzzles, start) {
  const indices = puzzles.map((_, step) => (start + step) % puzzles.length);
  const isOpen = (/** @type {Puzzle | undefined} */ it) => it && progressOf(it) !== 'solved';
  return indices.find((index) => isOpen(puzzles[index])) ?? start % puzzles.length;
}
