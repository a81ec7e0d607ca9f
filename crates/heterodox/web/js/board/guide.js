// The rules panel, and the key to the fairy officers.

/** @import { Catalogue, Color, Officer } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import { joinParts } from '../store/format.js';
import { titlesOf } from '../store/variants.js';
import { find, html, svg } from './dom.js';
import { piece } from './pieces.js';

/** The diagram shows this many squares each way, one more than a Short Rook goes. */
const RADIUS = 5;

/**
 * The diagram faces the same way as the board, so forward is down for the side at the top.
 * @param {Officer} officer
 * @param {Color} bottom
 */
function reachDiagram({ reach, side }, bottom) {
  const turn = side === bottom ? 1 : -1;
  const span = 2 * RADIUS + 1;
  const lines = Array.from(
    { length: span - 1 },
    (_, n) => `M${n + 1} 0v${span}M0 ${n + 1}h${span}`,
  );
  const cell = (/** @type {number} */ files, /** @type {number} */ ranks, kind = 'reach') =>
    svg('rect', { class: kind, x: RADIUS + files, y: RADIUS - ranks, width: 1, height: 1 });
  return svg(
    'svg',
    { class: 'diagram', viewBox: `0 0 ${span} ${span}`, 'aria-hidden': 'true' },
    ...reach.map(([files, ranks]) => cell(files * turn, ranks * turn)),
    cell(0, 0, 'origin'),
    svg('path', { d: lines.join('') }),
  );
}

/** @param {string} sentence Words between asterisks are stressed. */
const item = (sentence) =>
  html(
    'li',
    {},
    ...sentence.split('*').map((words, at) => (at % 2 ? html('b', {}, words) : words)),
  );

/**
 * @param {State} state
 * @param {Catalogue} catalogue
 */
export function showGuide({ view, bottom }, catalogue) {
  const { variant, introduction, notes, officers } = view;
  const { dataset } = find('#guide');
  if (dataset.variant === variant && dataset.bottom === bottom) return;
  Object.assign(dataset, { variant, bottom });
  const [title = '', ...changes] = titlesOf(catalogue, variant);
  find('#title').textContent = title;
  find('#variant').textContent = joinParts(...changes);
  const { borrowing, crowds, mildewed, terrain } = view;
  const features = {
    borrowing,
    crowds,
    mildew: mildewed,
    terrain: terrain.length > 0,
  };
  for (const [feature, isInPlay] of Object.entries(features)) {
    for (const mark of document.querySelectorAll(`#marks [data-needs=${feature}]`)) {
      mark.toggleAttribute('hidden', !isInPlay);
    }
  }
  find('#notes').replaceChildren(...[...introduction.basics, ...notes].map(item));
  find('#credit').textContent = introduction.credit;
  find('#key').hidden = find('#to-key').hidden = officers.length === 0;
  const entries = officers.map((officer) =>
    html(
      'li',
      {},
      piece(officer.side, officer.letter),
      reachDiagram(officer, bottom),
      html('p', {}, html('b', {}, officer.name), ` ${officer.description}`),
    ),
  );
  find('#officers').replaceChildren(...entries);
}
