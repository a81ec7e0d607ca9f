// A score in figures, and as a share of the game.

/** @import { Color, Score, View } from '../backend/protocol.js' */

/**
 * A mate's length in moves. In a series game every ply counts, and otherwise only the winner's.
 * @param {number} plies
 * @param {View} view
 */
export const movesIn = (plies, { series }) => Math.ceil(Math.abs(plies) / (series ? 1 : 2));

/**
 * @param {Score} score
 * @param {View} view
 */
export function written(score, view) {
  if (score.mate !== undefined) return `#${score.mate < 0 ? '−' : ''}${movesIn(score.mate, view)}`;
  const pawns = Math.abs(score.cp / 100).toFixed(1);
  return pawns === '0.0' ? pawns : (score.cp > 0 ? '+' : '−') + pawns;
}

/**
 * A player's score as White sees it.
 * @param {Score} score
 * @param {Color} player
 * @returns {Score}
 */
export function forWhite(score, player) {
  const sign = player === 'white' ? 1 : -1;
  return score.mate === undefined ? { cp: sign * score.cp } : { mate: sign * score.mate };
}

/**
 * White's share of a gauge or a graph, from 0 to 1.
 * @param {Score} score
 */
export function share(score) {
  return score.mate === undefined ? 1 / (1 + Math.exp(-score.cp / 300)) : Number(score.mate > 0);
}
