// Asks which of several moves to one square is meant: a promotion, or en passant against a quiet move.

/** @import { Move } from '../backend/protocol.js' */
/** @import { Board } from './render.js' */
import { button, find, html } from './dom.js';
import { piece } from './pieces.js';

/**
 * @param {Board} board
 * @param {Move[]} moves
 * @returns {Promise<Move | null>} None if the question was dismissed.
 */
export function chooseMove(board, moves) {
  const dialog = find('#picker', HTMLDialogElement);
  // The tap that opens this dialog ends in a click on its first choice, which must not count.
  let pressed = false;
  // The strongest officer comes first, on the target square, where a double click lands.
  const rank = (/** @type {Move} */ { promotion }) =>
    board.view.kinds.findIndex(({ letter }) => letter === promotion?.letter);
  const choices = moves
    .toSorted((a, b) => rank(a) - rank(b))
    .map((move, index) => {
      const label = move.promotion?.name ?? (move.capture ? 'Capture' : 'No capture');
      const choice = button(
        { 'aria-label': label, title: label },
        ({ detail }) =>
          (detail === 0 || (pressed && (detail === 1 || move.promotion))) && dialog.close(move.uci),
        piece(move.side, move.promotion?.letter ?? move.letter ?? 'P'),
        !move.promotion && html('span', {}, label),
      );
      const { x, y } = board.grid.corner(move.to);
      board.place(choice, { x, y: y < board.grid.ranks / 2 ? y + index : y - index }, 1);
      return choice;
    });
  const { left, top, width, height } = board.element.getBoundingClientRect();
  const [x, y, w, h] = [left + scrollX, top + scrollY, width, height].map(
    (pixels) => `${pixels}px`,
  );
  Object.assign(dialog.style, { left: x, top: y, width: w, height: h });
  dialog.replaceChildren(...choices);
  dialog.returnValue = '';
  dialog.onpointerdown = ({ target }) => {
    pressed = true;
    if (target === dialog) dialog.close();
  };
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(moves.find(({ uci }) => uci === dialog.returnValue) ?? null);
  });
}
