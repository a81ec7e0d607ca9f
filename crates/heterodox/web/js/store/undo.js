// The edits of one game that this tab can undo and redo.

/** @import { Uci } from '../backend/protocol.js' */
/** @import { Content } from './game.js' */
import { Game, equal } from './game.js';

/** @typedef {{content: Content, cursor: Uci[]}} Moment */
/** @typedef {'undo' | 'redo'} Direction */

const MOST_EDITS = 200;

export class Edits {
  /** @type {Record<Direction, {from: Moment, to: Moment}[]>} */
  #steps = { undo: [], redo: [] };

  /**
   * @param {Moment} before
   * @param {Moment} after
   */
  add(before, after) {
    const undo = [...this.#steps.undo, { from: after, to: before }].slice(-MOST_EDITS);
    this.#steps = { undo, redo: [] };
  }

  /** @param {Direction} direction */
  can(direction) {
    return this.#steps[direction].length > 0;
  }

  /**
   * What a step would make of a game. Moves that were played since the edit stay played.
   * @param {Direction} direction
   * @param {Game} game
   */
  preview(direction, game) {
    const step = this.#steps[direction].at(-1);
    if (!step) return null;
    const sheet = game.data();
    const playedOn = !equal(sheet.played, step.from.content.played);
    const { tags, analysis, played } = step.to.content;
    const result = new Game({ ...sheet, tags, analysis, played: playedOn ? sheet.played : played });
    if (playedOn) result.end.makeMainLine();
    return { game: result, cursor: result.root.reach(step.to.cursor) };
  }

  /** @param {Direction} direction The step that was taken. */
  took(direction) {
    const step = this.#steps[direction].pop();
    const back = direction === 'undo' ? 'redo' : 'undo';
    if (step) this.#steps[back].push({ from: step.to, to: step.from });
  }
}
