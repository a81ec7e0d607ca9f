// Questions to the backend. It keeps no state, so any question can safely be asked again.

/**
 * @import { Batch, Catalogue, Followed, GameRecord, Line, Link, Solution, Thought, View }
 *   from './protocol.js'
 */
import { send } from './backend.js';

let requestLimit = Infinity;

/** The answer to bad input, with its reason. */
export class Refusal extends Error {}

/**
 * @param {string[]} route
 * @param {Blob} [body]
 * @param {AbortSignal} [signal]
 */
async function ask(route, body, signal) {
  // The server hangs up on more, which from here looks like a server that has stopped.
  if (body && body.size > requestLimit) {
    throw new Refusal(`That is more than the limit of ${requestLimit / 2 ** 20} MiB.`);
  }
  // So does a file that can no longer be read, unless it is read first.
  const { ok, text } = await send(route, (await body?.arrayBuffer()) ?? null, signal);
  if (!ok) throw new Refusal(text);
  return text;
}

/**
 * @param {string} route
 * @param {object | string} question
 * @param {AbortSignal} [signal]
 */
const post = (route, question, signal) => ask([route], new Blob([JSON.stringify(question)]), signal);

export async function catalogue() {
  /** @type {Catalogue} */
  const answer = JSON.parse(await ask(['catalogue']));
  requestLimit = answer.requestLimit;
  return answer;
}

/**
 * The position at the end of a line, or after one more move as someone typed it.
 * @param {Line & {typed?: string}} line
 * @returns {Promise<View>}
 */
export const position = (line) => post('position', line).then(JSON.parse);

/**
 * @param {Line & {level?: number, lines?: number, movetime: number}} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Thought>}
 */
export function think(question, signal) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return post('think', { ...question, seed }, signal).then(JSON.parse);
}

/**
 * @param {Line & {movetime: number}} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Solution>}
 */
export const solve = (question, signal) => post('solve', question, signal).then(JSON.parse);

/**
 * Reads a FEN, PGN or score sheet. A file goes as it is, for the backend to tell its encoding.
 * @param {Blob} body
 * @param {string} variant The rules for a text that names none.
 * @param {number} skip How many of its games to pass over.
 * @param {number} count The most games to read.
 * @returns {Promise<Batch>}
 */
export async function read(body, variant, skip, count) {
  return JSON.parse(await ask(['read', variant, String(skip), String(count)], body));
}

/** @param {GameRecord} record */
export const pgn = (record) => post('pgn', record);

/**
 * @param {Link} contents
 * @returns {Promise<string>} The link's fragment.
 */
export const link = (contents) => post('link', contents).then(JSON.parse);

/**
 * @param {string} text A link, or its fragment.
 * @returns {Promise<Followed>}
 */
export const follow = (text) => post('follow', text).then(JSON.parse);
