// The fields that someone has changed in a form, merged with what another tab did meanwhile.

import { Refusal } from '../backend/errors.js';

/** @typedef {Map<string, string>} Fields A missing field counts as empty. */

/**
 * @param {Fields} seen The fields as the form first showed them.
 * @param {Fields} typed
 * @returns {Fields} Only those that were changed.
 */
export function changedFields(seen, typed) {
  const names = [...new Set([...seen.keys(), ...typed.keys()])];
  const changed = names.filter((name) => (typed.get(name) ?? '') !== (seen.get(name) ?? ''));
  return new Map(changed.map((name) => [name, typed.get(name) ?? '']));
}

/**
 * Refuses changes to fields that have meanwhile been given another value. It adds those values to
 * `seen`, so that the next try replaces them.
 * @param {Fields} changes
 * @param {Fields} seen
 * @param {Fields} stored
 */
export function refuseClashes(changes, seen, stored) {
  const clashes = [...changedFields(seen, stored)].filter(
    ([name, value]) => changes.has(name) && changes.get(name) !== value,
  );
  if (clashes.length === 0) return;
  for (const [name, value] of clashes) seen.set(name, value);
  const news = clashes.map(([name, value]) => `${name} is now ${value ? `“${value}”` : 'empty'}`);
  throw new Refusal(`This was changed meanwhile: ${news.join(', ')}. Save again to replace it.`);
}
