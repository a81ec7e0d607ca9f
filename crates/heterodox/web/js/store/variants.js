// Variant strings, and their titles.

/** @import { Catalogue } from '../backend/protocol.js' */
import { capitalise } from './format.js';

/**
 * Takes apart a name such as `zero-relay+white=clobberers`.
 * @param {Catalogue} catalogue
 * @param {string} variant
 */
export function termsOf({ games }, variant) {
  const [name = '', ...terms] = variant.split('+');
  const info = games.find(({ ruleSets }) => ruleSets.some((ruleSet) => ruleSet.name === name));
  return { name, terms, info, ruleSet: info?.ruleSets.find((ruleSet) => ruleSet.name === name) };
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
  message.replace(/(?<=\b(?:as|[Ii]n|of) )[a-z][a-z+=-]+/g, (variant) =>
    termsOf(catalogue, variant).ruleSet ? titlesOf(catalogue, variant).join(', ') : variant,
  );
