// The rules panel, and the key to the fairy officers. The prose is in index.html.

/** @import { Officer, View } from './protocol.js' */
import { find, html, svg } from './dom.js';
import { piece } from './pieces.js';

/** The diagram shows this many squares each way, one more than a Short Rook goes. */
const RADIUS = 5;

/** @param {Officer} officer */
function reachDiagram({ reach }) {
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
    ...reach.map(([files, ranks]) => cell(files, ranks)),
    cell(0, 0, 'origin'),
    svg('path', { d: lines.join('') }),
  );
}

/** @param {View} view */
export function showGuide({ variant, family, title, notes, officers }) {
  if (find('#variant').textContent === variant) return;
  find('#variant').replaceChildren(
    ...variant.split(/(?=\+)/).map((term) => html('span', {}, term)),
  );
  find('#title').textContent = title;
  for (const part of document.querySelectorAll('#guide [data-family]')) {
    part.toggleAttribute('hidden', part.getAttribute('data-family') !== family);
  }
  find('#notes').replaceChildren(...notes.map((note) => html('li', {}, note)));
  find('#key').hidden = officers.length === 0;
  const entries = officers.map((officer) =>
    html(
      'li',
      {},
      piece(officer.side, officer.letter),
      reachDiagram(officer),
      html('p', {}, html('b', {}, officer.name), ` ${officer.description}`),
    ),
  );
  find('#officers').replaceChildren(...entries);
}
