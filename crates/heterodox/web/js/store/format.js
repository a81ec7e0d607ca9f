// How moves, results, counts and tags are put into words.

/** @import { Color, Ply, Tags } from '../backend/protocol.js' */

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} result */
export const prettyResult = (result) => result.replaceAll('1/2', '½').replace('-', '–');

/**
 * @param {number} count
 * @param {string} noun
 */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {Ply} ply */
export const startsNumber = ({ first, side }) => first ?? side === 'white';

/**
 * A move with its number, unless the move before it has the same number.
 * @param {Ply} ply
 * @param {Ply | null} [before]
 */
export function numbered(ply, before) {
  const { number, san } = ply;
  if (before?.number === number) return san;
  return `${number}${startsNumber(ply) ? '.' : '…'} ${san}`;
}

/**
 * A tag's value. PGN's marks for "unknown" count as none.
 * @param {Tags} tags
 * @param {string} name
 */
export function tag(tags, name) {
  const value = tags.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1] ?? '';
  return /^[?.\s-]*$/.test(value) ? '' : value;
}

/**
 * The tags with one set, in its old place if it has one. An empty value removes it.
 * @param {Tags} tags
 * @param {string} name
 * @param {string} value
 * @returns {Tags}
 */
export function withTag(tags, name, value) {
  const at = tags.findIndex(([other]) => other.toLowerCase() === name.toLowerCase());
  /** @type {Tags} */
  const entry = value ? [[name, value]] : [];
  return at < 0 ? [...tags, ...entry] : tags.toSpliced(at, 1, ...entry);
}

/**
 * @param {Tags} tags
 * @param {Color} player
 */
export const nameOf = (tags, player) => tag(tags, player) || capitalise(player);

/** @param {Tags} tags */
export const dateOf = (tags) =>
  (tag(tags, 'Date') || tag(tags, 'UTCDate')).replace(/(\.\?+)+$/, '');

/** @param {(string | false | null | undefined)[]} parts */
export const joinParts = (...parts) => parts.filter(Boolean).join(' · ');

/**
 * A day as PGN writes it.
 * @param {number} time
 */
export const pgnDate = (time) => new Date(time).toLocaleDateString('sv').replaceAll('-', '.');
