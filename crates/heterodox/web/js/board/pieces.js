// The piece set, which the page shares with `show --svg`.

/** @import { Color, Figure, Kind, View } from '../backend/protocol.js' */
import { find, html, svg } from './dom.js';

export async function loadPieces() {
  const response = await fetch(new URL('../../pieces.svg', import.meta.url));
  const drawings = new DOMParser().parseFromString(await response.text(), 'image/svg+xml');
  if (!response.ok || drawings.querySelector('parsererror')) {
    throw new Error('pieces.svg is missing or cut short');
  }
  find('#symbols', SVGSVGElement).append(...drawings.documentElement.children);
}

/**
 * @param {Color} side
 * @param {{drawing: string} & Partial<Figure>} figure
 */
export function drawing(side, { drawing, badge }) {
  const attributes = { class: `piece ${side}`, viewBox: '0 0 100 100', 'aria-hidden': 'true' };
  const picture = svg('svg', attributes, svg('use', { href: `#${drawing}` }));
  if (badge) {
    const place = { x: 82, y: 82, dy: '.36em', 'font-size': badge.length > 1 ? 17 : 21 };
    picture.append(svg('use', { href: '#badge' }), svg('text', place, badge));
  }
  return picture;
}

/**
 * A kind that the rules lack, as one in a set-up may be, is a plain disc with its letter.
 * @param {Pick<View, 'figures'>} view
 * @param {Color} side
 * @param {Kind} kind
 */
export const piece = ({ figures }, side, { name, letter }) =>
  drawing(side, figures[name] ?? { drawing: 'stone', badge: letter });

/** The mark on a square that wins. */
export const flag = () => html('span', { class: 'flag' }, drawing('white', { drawing: 'flag' }));
