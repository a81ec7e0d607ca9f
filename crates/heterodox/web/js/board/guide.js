// The rules panel, and the key to the fairy officers.

/** @import { Catalogue } from '../backend/protocol.js' */
/** @import { State } from '../store/state.js' */
import { joinParts } from '../store/format.js';
import { titlesOf } from '../store/variants.js';
import { find, html } from './dom.js';
import { keyItems } from './key.js';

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
  const isDefined = view.family === 'defined';
  find('#variant').textContent = isDefined ? introduction.summary : joinParts(...changes);
  find('#to-definition').hidden = !isDefined;
  const { borrowing, crowds, mildewed, terrain, flags } = view;
  const features = {
    borrowing,
    crowds,
    mildew: mildewed,
    terrain: terrain.length > 0,
    flags: flags.length > 0,
  };
  for (const [feature, isInPlay] of Object.entries(features)) {
    for (const mark of document.querySelectorAll(`#marks [data-needs=${feature}]`)) {
      mark.toggleAttribute('hidden', !isInPlay);
    }
  }
  find('#notes').replaceChildren(...[...introduction.basics, ...notes].map(item));
  find('#credit').textContent = introduction.credit;
  find('#key').hidden = find('#to-key').hidden = officers.length === 0;
  find('#officers').replaceChildren(...keyItems(view, officers, bottom));
}
