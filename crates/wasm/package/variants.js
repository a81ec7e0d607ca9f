// The variants by name, by definition, and in words.

/** @import { Section, Source } from './types.js' */
import { text, textOf } from './arguments.js';
import * as native from './native.js';

/** The names of the rule sets, which may have `+options`, and of the shipped definitions. */
export const variants = () => native.variants();

/**
 * The rules of a game by definition as sentences, or `null` for another game.
 * @param {string} variant
 */
export const toWords = (variant) => native.to_words(text('a variant', variant)) ?? null;

/**
 * A game by definition as a section that needs no parent, or `null` for another game.
 * @param {string} variant
 */
export const toIni = (variant) => native.to_ini(text('a variant', variant)) ?? null;

/**
 * The sections of a `variants.ini`.
 * @param {Source} source
 * @returns {Section[]}
 */
export function readDefinitions(source) {
  const sections = native.sections(textOf('a text', source));
  return sections.map(([name, variant, error]) => ({ name, variant, error }));
}
