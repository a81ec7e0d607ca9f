// Questions to the backend. It keeps no state, so any question can safely be asked again.

/**
 * @import { Attempt, Batch, Catalogue, DefinitionReading, Draft, DraftEdit, DraftView, GameRecord, Judgement, Line, Link, OpenedLink, ProblemQuestion, ReviewPart, ReviewQuestion, SearchQuestion, SearchResult, Solution, View }
 *   from './protocol.js'
 */
import { connection } from './connection.js';
import { Refusal } from './errors.js';
import { send } from './transport.js';

/** What `read` takes in place of a variant, when the user has chosen none. */
export const NO_CHOICE = 'auto';

let requestLimit = Infinity;

/**
 * @param {string[]} route
 * @param {Blob} [body]
 * @param {AbortSignal} [signal]
 */
async function ask(route, body, signal) {
  // The server would hang up on a larger request, which looks the same as a server that is down.
  if (body && body.size > requestLimit) {
    throw new Refusal(`That is more than the limit of ${requestLimit / 2 ** 20} MiB.`);
  }
  // Read first, so that an unreadable file is not taken for a network failure.
  const bytes = (await body?.arrayBuffer()) ?? null;
  const answer = await connection.retry(() => send(route, bytes, signal), signal);
  if (answer instanceof Refusal) throw answer;
  return answer;
}

/**
 * @param {string} route
 * @param {object | string} question
 * @param {AbortSignal} [signal]
 */
const post = (route, question, signal) =>
  ask([route], new Blob([JSON.stringify(question)]), signal);

export async function catalogue() {
  /** @type {Catalogue} */
  const answer = JSON.parse(await ask(['catalogue']));
  requestLimit = answer.requestLimit;
  return answer;
}

/**
 * The position at the end of a line, or after more moves as someone typed them.
 * @param {Line & {typed?: string}} line
 * @param {AbortSignal} [signal]
 * @returns {Promise<View>}
 */
export const position = (line, signal) => post('position', line, signal).then(JSON.parse);

/**
 * @param {string} text
 * @returns {Promise<DefinitionReading>}
 */
export const definition = (text) => post('definition', text).then(JSON.parse);

/**
 * @param {Draft} draft
 * @param {DraftEdit | null} edit
 * @param {AbortSignal} signal
 * @returns {Promise<DraftView>}
 */
export const draft = (draft, edit, signal) =>
  post('draft', { draft, edit }, signal).then(JSON.parse);

/**
 * @param {SearchQuestion} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<SearchResult>}
 */
export function think(question, signal) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return post('think', { ...question, seed }, signal).then(JSON.parse);
}

/**
 * @param {SearchQuestion} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Solution>}
 */
export const solve = (question, signal) => post('solve', question, signal).then(JSON.parse);

/**
 * @param {ProblemQuestion} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Solution>}
 */
export const problem = (question, signal) => post('problem', question, signal).then(JSON.parse);

/**
 * @param {ReviewQuestion} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<ReviewPart>}
 */
export const review = (question, signal) => post('review', question, signal).then(JSON.parse);

/**
 * @param {Attempt} question
 * @param {AbortSignal} signal Stops the search.
 * @returns {Promise<Judgement>}
 */
export const attempt = (question, signal) => post('attempt', question, signal).then(JSON.parse);

/**
 * Reads a FEN, PGN or score sheet. A file goes as it is, for the backend to tell its encoding.
 * @param {Blob} body
 * @param {string} variant The rules for a text that names none.
 * @param {number} skip How many of its games to pass over.
 * @param {number} count The most games to read.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Batch>}
 */
export async function read(body, variant, skip, count, signal) {
  return JSON.parse(await ask(['read', variant, String(skip), String(count)], body, signal));
}

/**
 * @param {GameRecord} record
 * @param {AbortSignal} [signal]
 */
export const pgn = (record, signal) => post('pgn', record, signal);

/**
 * @param {Link} contents
 * @param {AbortSignal} signal
 * @returns {Promise<string>} The link's fragment.
 */
export const link = (contents, signal) => post('link', contents, signal).then(JSON.parse);

/**
 * @param {Blob} message
 * @param {AbortSignal} [signal]
 * @returns {Promise<OpenedLink | null>} None if the message has no link.
 */
export const follow = (message, signal) => ask(['follow'], message, signal).then(JSON.parse);
