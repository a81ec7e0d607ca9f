// The line beside the board that says why something was refused.

import { isAbort, reason } from '../backend/errors.js';
import { capitalise } from '../store/format.js';
import { find } from './dom.js';

/** @param {string} text */
export function notify(text) {
  find('#notice').textContent = text;
}

/** @param {unknown} error */
export function sentence(error) {
  const text = reason(error);
  // A reason that starts with a move, such as `b4`, keeps its case.
  return /^[a-z]{2,}\b/.test(text) ? capitalise(text) : text;
}

/** @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) notify(sentence(error));
}
