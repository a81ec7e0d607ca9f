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

/** @param {unknown} error */
export function sentence(error) {
  const text = reason(error);
  // A reason may open with a move, whose case matters.
  return /^[a-z]{2,}\b/.test(text) ? capital(text) : text;
}

/**
 * Whether a failure is only a search that the page itself dropped.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === 'AbortError';

/** @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) notify(sentence(error));
}
