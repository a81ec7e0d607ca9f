// The piece set, which the page shares with `show --svg`.

/** @import { Colour } from '../backend/protocol.js' */
import { find, svg } from './dom.js';

export async function loadPieces() {
  const text = await (await fetch(new URL('../../pieces.svg', import.meta.url))).text();
  const drawings = new DOMParser().parseFromString(text, 'image/svg+xml');
  find('#symbols', SVGSVGElement).append(...drawings.documentElement.children);
}

/**
 * @param {Colour} side
 * @param {string} letter
 */
export function piece(side, letter) {
  const attributes = { class: `piece ${side}`, viewBox: '0 0 100 100', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('use', { href: `#${letter}` }));
}
