// The key to the pieces: how each looks and moves.

/** @import { Color, Officer, View } from '../backend/protocol.js' */
import { html, svg } from './dom.js';
import { piece } from './pieces.js';

/** The diagram shows this many squares each way, one more than a Short Rook goes. */
const RADIUS = 5;

/** The parts of an officer's entry that have a mark of their own, and what each means. */
const MARKS = /** @type {const} */ ([
  ['reach', 'Moves or captures'],
  ['onlyMoves', 'Only moves'],
  ['onlyCaptures', 'Only captures'],
  ['hops', 'Hops'],
]);

/**
 * The diagram faces the same way as the board, so forward is down for the side at the top.
 * @param {Officer} officer
 * @param {Color} bottom
 */
function reachDiagram(officer, bottom) {
  const turn = officer.side === bottom ? 1 : -1;
  const span = 2 * RADIUS + 1;
  const lines = Array.from(
    { length: span - 1 },
    (_, n) => `M${n + 1} 0v${span}M0 ${n + 1}h${span}`,
  );
  /** @type {(kind: string, offset: [number, number]) => SVGElement} */
  const cell = (kind, [files, ranks]) => {
    const [x, y] = [RADIUS + files * turn, RADIUS - ranks * turn];
    return kind === 'hops'
      ? svg('circle', { class: kind, cx: x + 0.5, cy: y + 0.5, r: 0.3 })
      : svg('rect', { class: kind, x, y, width: 1, height: 1 });
  };
  return svg(
    'svg',
    { class: 'diagram', viewBox: `0 0 ${span} ${span}`, 'aria-hidden': 'true' },
    ...MARKS.flatMap(([kind]) => officer[kind].map((offset) => cell(kind, offset))),
    cell('origin', [0, 0]),
    svg('path', { d: lines.join('') }),
  );
}

/**
 * The items of a key. If its diagrams have several marks, the first item says what they mean.
 * @param {Pick<View, 'figures'>} view
 * @param {Officer[]} officers
 * @param {Color} bottom
 */
export function keyItems(view, officers, bottom) {
  const used = MARKS.filter(([kind]) => officers.some((officer) => officer[kind].length > 0));
  const meanings = used.map(([kind, meaning]) => html('span', { class: kind }, meaning));
  const entries = officers.map((officer) =>
    html(
      'li',
      {},
      piece(view, officer.side, officer),
      reachDiagram(officer, bottom),
      html('p', {}, html('b', {}, officer.name), ` ${officer.description}`),
    ),
  );
  const isPlain = used.every(([kind]) => kind === 'reach');
  return isPlain ? entries : [html('li', { class: 'meanings' }, ...meanings), ...entries];
}
