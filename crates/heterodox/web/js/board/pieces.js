// The piece set, which the page shares with `show --svg`.

/** @import { Color } from '../backend/protocol.js' */
import { find, svg } from './dom.js';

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
 * @param {string} letter
 */
export function piece(side, letter) {
  const attributes = { class: `piece ${side}`, viewBox: '0 0 100 100', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('use', { href: `#${letter}` }));
}
