// What New game and the editor of definitions both show of a definition.

/** @import { DefinitionReading, Preview } from '../backend/protocol.js' */
import * as api from '../backend/api.js';
import { Refusal } from '../backend/errors.js';

/**
 * The game that a definition makes. A fault is thrown, with its line.
 * @param {string} text
 */
export async function gameOf(text) {
  const reading = await api.definition(text);
  if ('variant' in reading) return reading;
  const { line, key, cause } = reading;
  throw new Refusal([`Line ${line}`, key, cause].filter(Boolean).join(': '));
}

/**
 * Reads each text that it is given, but skips those that a later one has overtaken. None is
 * cancelled, since on the site that would end a worker at each key.
 * @param {(reading: DefinitionReading) => void} show
 * @param {(error: unknown) => void} fail
 * @returns {(text: string) => void}
 */
export function latestReader(show, fail) {
  let [latest, queue] = [0, Promise.resolve()];
  return (text) => {
    const turn = (latest += 1);
    const read = async () => {
      const reading = turn === latest && (await api.definition(text));
      if (reading && turn === latest) show(reading);
    };
    queue = queue.then(read).catch(fail);
  };
}

/** @param {Preview} preview */
export const diagramOf = ({ diagram }) =>
  new DOMParser().parseFromString(diagram, 'image/svg+xml').documentElement;
