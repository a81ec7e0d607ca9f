// Asks which of several moves to one square is meant: a promotion, castling, or en passant against a
// quiet move.

/** @import { Move, Square } from '../backend/protocol.js' */
/** @import { Board } from './render.js' */
import { button, find, html } from './dom.js';
import { piece } from './pieces.js';

/**
 * What tells a move that does not promote from the others.
 * @param {Move} move
 * @param {Move[]} moves
 */
function plainLabel({ capture, san }, moves) {
  const plain = moves.filter(({ promotion }) => !promotion);
  if (plain.length === 1) return 'No promotion';
  if (plain.filter((other) => other.capture === capture).length > 1) return san;
  return capture ? 'Capture' : 'No capture';
}

/**
 * The choices go from the target toward the middle, column by column. On a board with too few
 * squares for them, each square is divided.
 * @param {Board} board
 * @param {HTMLElement[]} choices
 * @param {Square} target
 */
function layOut(board, choices, target) {
  const { files, ranks } = board.grid;
  const parts = Math.ceil(Math.sqrt(choices.length / (files * ranks)));
  const { x, y } = board.grid.corner(target);
  /** @type {(start: number, span: number, steps: number) => number} */
  const along = (start, span, steps) =>
    (start + span + (start < span / 2 ? steps : -steps) / parts) % span;
  choices.forEach((choice, index) => {
    const [column, row] = [Math.floor(index / (ranks * parts)), index % (ranks * parts)];
    board.place(choice, { x: along(x, files, column), y: along(y, ranks, row) }, 1 / parts);
  });
}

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
  const { view } = board;
  const rank = (/** @type {Move} */ { promotion }) =>
    promotion ? view.kinds.findIndex(({ name }) => name === promotion.name) : view.kinds.length;
  const choices = moves
    .toSorted((a, b) => rank(a) - rank(b))
    .map((move) => {
      const label = move.promotion?.name ?? plainLabel(move, moves);
      const mover = board.unitsOn(move.from).find(({ letter }) => letter === move.letter);
      const kind = move.promotion ?? mover;
      return button(
        { 'aria-label': label, title: label },
        ({ detail }) =>
          (detail === 0 || (pressed && (detail === 1 || move.promotion))) && dialog.close(move.uci),
        kind ? piece(view, move.side, kind) : null,
        !move.promotion && html('span', {}, label),
      );
    });
  layOut(board, choices, moves[0]?.to ?? '');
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
