// Questions to the server. It keeps no state, so any question can safely be asked again.

/** @import { Batch, Catalogue, GameRecord, Line, Solution, Thought, View } from './protocol.js' */
import { find, pause } from './dom.js';

const RETRY_MS = 1000;
let requestLimit = Infinity;

/** The server's answer to bad input, with its reason. */
export class Refusal extends Error {}

/**
 * Asks until the server answers, so that a game carries on after a restart.
 * @param {string} path
 * @param {RequestInit} request
 */
async function ask(path, request) {
  // The server hangs up on more, which from here looks like a server that has stopped.
  if (request.body instanceof Blob && request.body.size > requestLimit) {
    throw new Refusal(`That is more than the limit of ${requestLimit / 2 ** 20} MiB.`);
  }
  // So does a file that can no longer be read, unless it is read first.
  const body = request.body instanceof Blob ? await request.body.arrayBuffer() : null;
  const banner = find('#offline');
  for (;;) {
    try {
      const response = await fetch(`api/${path}`, { ...request, body });
      const text = await response.text();
      banner.hidden = true;
      if (!response.ok) throw new Refusal(text);
      return text;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      banner.hidden = false;
      await pause(RETRY_MS, request.signal);
    }
  }
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} [signal]
 */
function post(path, question, signal) {
  const body = new Blob([JSON.stringify(question)]);
  return ask(path, { method: 'POST', body, signal });
}

export async function catalogue() {
  /** @type {Catalogue} */
  const answer = JSON.parse(await ask('catalogue', {}));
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
export const think = (question, signal) => post('think', question, signal).then(JSON.parse);

/**
 * @param {Line & {movetime: number}} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Solution>}
 */
export const solve = (question, signal) => post('solve', question, signal).then(JSON.parse);

/**
 * Reads a FEN, PGN or score sheet. A file goes as it is, for the server to tell its encoding.
 * @param {Blob} body
 * @param {string} variant The rules for a text that names none.
 * @param {number} skip How many of its games to pass over.
 * @param {number} count The most games to read.
 * @returns {Promise<Batch>}
 */
export async function read(body, variant, skip, count) {
  return JSON.parse(
    await ask(`read/${encodeURIComponent(variant)}/${skip}/${count}`, { method: 'POST', body }),
  );
}

/** @param {GameRecord} record */
export const pgn = (record) => post('pgn', record);
