// How this tab is looking at each game. It outlasts a reload, and is no part of the game.

/** @import { Colour, Uci } from '../backend/protocol.js' */

/**
 * @typedef {object} Bookmark
 * @property {'play' | 'analyse'} mode
 * @property {Colour} bottom
 * @property {Uci[] | null} moves The line to the position on the board. None at the game's end.
 */

const PREFIX = 'heterodox.bookmark.';

/**
 * @param {string} id
 * @returns {Bookmark | null}
 */
export function recall(id) {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + id) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * @param {string} id
 * @param {Bookmark} bookmark
 */
export function remember(id, bookmark) {
  try {
    sessionStorage.setItem(PREFIX + id, JSON.stringify(bookmark));
  } catch {
    // Then a reload shows the game's end.
  }
}
