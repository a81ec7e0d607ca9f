// The line beside the board that says why something was refused.

import { capital, find } from './dom.js';

/** @param {string} text */
export function notify(text) {
  find('#notice').textContent = text;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Reports a failure, unless it is only a search that the page itself dropped.
 * @param {unknown} error
 */
export function report(error) {
  if (error instanceof DOMException && error.name === 'AbortError') return;
  const text = reason(error);
  // A reason may open with a move, whose case matters.
  notify(/^[a-z]{2,}\b/.test(text) ? capital(text) : text);
}
