// Variant strings, and their titles.

/** @import { Catalogue } from '../backend/protocol.js' */
import { capitalise } from './format.js';

/**
 * The name in a definition's last header. A variant string that is no definition has none.
 * @param {string} text
 */
export const definedName = (text) =>
  [...text.matchAll(/^[^\S\n]*\[([^\]:\n]*)/gm)].at(-1)?.[1]?.trim();

/**
 * Takes apart a name such as `zero-relay+white=clobberers`. A definition has only its name.
 * @param {Catalogue} catalogue
 * @param {string} variant
 */
export function termsOf({ games, definitions }, variant) {
  const defined = definedName(variant);
  const [name = '', ...terms] = defined === undefined ? variant.split('+') : [defined];
  const isNamed = (/** @type {{name: string}} */ choice) => choice.name === name;
  const info = games.find(({ ruleSets }) => defined === undefined && ruleSets.some(isNamed));
  return { name, terms, info, ruleSet: (info?.ruleSets ?? definitions).find(isNamed) };
}

/**
 * The rule set's title, and then what has been changed in it.
 * @param {Catalogue} catalogue
 * @param {string} variant
 */
export function titlesOf(catalogue, variant) {
  const { name, terms, info, ruleSet } = termsOf(catalogue, variant);
  const changes = terms.map((term) => {
    const [option = '', value = ''] = term.split('=');
    const army = info?.armyTitles[value];
    if (army) return `${capitalise(option)}: ${army}`;
    const title = info?.switches.find((choice) => choice.name === term)?.title;
    return title ?? capitalise(term.replace('=', ': ').replaceAll('-', ' '));
  });
  return [ruleSet?.title ?? name, ...changes];
}

/**
 * A message of the server's, with titles for the rules that it names, as in "not legal in relay".
 * @param {Catalogue} catalogue
 * @param {string} message
 */
export const withTitles = (catalogue, message) =>
  message.replace(/(?<=\b(?:as|[Ii]n|of) )[a-z\d][a-z\d+=-]+/g, (variant) =>
    termsOf(catalogue, variant).ruleSet ? titlesOf(catalogue, variant).join(', ') : variant,
  );
