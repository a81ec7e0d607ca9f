// What belongs to this tab and to no game's record. It outlasts a reload.

/** @import { Color, Draft, Uci } from '../backend/protocol.js' */

/**
 * How the tab is looking at a game.
 * @typedef {object} Bookmark
 * @property {'play' | 'analyse'} mode
 * @property {Color} bottom
 * @property {Uci[] | null} moves The line to the position on the board. None at the game's end.
 */

/** @typedef {{[key: `bookmark.${string}`]: Bookmark, draft: Draft}} Remembered */

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @returns {Remembered[K] | null}
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(`heterodox.${key}`) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @template {keyof Remembered} K
 * @param {K} key
 * @param {Remembered[K] | null} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(`heterodox.${key}`, JSON.stringify(value));
  } catch {
    // Without room for it, a reload forgets it.
  }
}
