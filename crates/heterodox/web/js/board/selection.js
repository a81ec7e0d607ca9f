// What else can be done with the selected square: another unit of its crowd, a round trip, or a join.

/** @import { Move, Unit, View } from '../backend/protocol.js' */
/** @import { Selection } from './render.js' */
import { capitalise } from '../store/format.js';
import { button, find, html, icon } from './dom.js';
import { piece } from './pieces.js';

/**
 * What to do when nothing is selected.
 * @param {View} view
 */
function prompt({ side, player, moves }) {
  const unit = `a ${capitalise(side)} piece`;
  if (side !== player)
    return `The ${capitalise(player)} player chooses this move too. Pick ${unit}.`;
  const canShift = moves.some(({ letter }) => letter === null);
  return `Click or drag ${unit}${canShift ? ', or an empty Road square' : ''}.`;
}

/**
 * @param {View} view
 * @param {Selection} selection
 * @param {Move[]} moves
 */
function advice(view, selection, moves) {
  if (selection.letter === null) {
    return moves.length > 0 ? 'Shift this square of the Road.' : 'This square cannot shift now.';
  }
  if (moves.length === 0) return 'It has no legal move.';
  if (selection.via) {
    const isOwn = view.units.some(
      ({ square, side }) => square === selection.via && side === view.side,
    );
    const instead = isOwn ? `, or click ${selection.via} again to move that unit` : '';
    return `By way of ${selection.via}. Choose where it lands${instead}.`;
  }
  if (moves.some(({ borrowed }) => borrowed)) return 'Violet marks a borrowed power.';
  const isOwn = (/** @type {Move} */ { from, to }) =>
    to !== from && view.units.some(({ square, side }) => square === to && side === view.side);
  const ring = view.crowds ? 'Drag it onto a ring to join a crowd' : 'To castle, choose a ring';
  if (moves.some(isOwn)) return `Choose a marked square. ${ring}.`;
  return view.terrain.includes(selection.square)
    ? 'It leaves by way of a Tornado.'
    : 'Choose a marked square.';
}

/**
 * @param {View} view
 * @param {Selection | null} selection
 * @param {Move[]} moves The moves of what is selected.
 * @param {object} actions
 * @param {(letter: string) => void} actions.choose
 * @param {(move: Move) => void} actions.play
 * @param {{unit: Unit, run: () => void} | null} actions.join The unit selected before can come here.
 */
export function showSelection(view, selection, moves, { choose, play, join }) {
  const panel = find('#selection');
  const hadFocus = panel.contains(document.activeElement);
  if (!selection) {
    panel.replaceChildren(html('span', {}, prompt(view)));
    if (hadFocus) find('#squares [tabindex="0"]').focus();
    return;
  }
  const crowd = view.units.filter(({ square }) => square === selection.square);
  const kinds = [...new Map(crowd.map((unit) => [unit.letter, unit])).values()];
  const choices = kinds.map((unit) => {
    const { side, letter, name } = unit;
    const pressed = String(letter === selection.letter);
    const attributes = { class: 'kind', title: name, 'aria-label': name, 'aria-pressed': pressed };
    return button(attributes, () => choose(letter), piece(view, side, unit));
  });
  const trips = moves
    .filter(({ from, to }) => from === to)
    .map((trip) => button({ class: 'button' }, () => play(trip), icon('trip'), 'Round trip'));
  const joins = (join ? [join] : []).map(({ unit, run }) =>
    button(
      { class: 'button join' },
      run,
      piece(view, unit.side, unit),
      `Join on ${selection.square}`,
    ),
  );
  panel.replaceChildren(
    ...(choices.length > 1 ? choices : []),
    ...trips,
    ...joins,
    html('span', {}, join ? 'Or choose a marked square.' : advice(view, selection, moves)),
  );
  if (hadFocus)
    find(
      choices.length > 1 ? '#selection [aria-pressed="true"]' : '#squares [tabindex="0"]',
    ).focus();
}
