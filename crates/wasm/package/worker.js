// What a worker runs. It has no top-level await, which Vite's workers cannot have.

import * as native from './built/native.js';
import { builtIn, bytesOf, readModule } from './files.js';

/**
 * @typedef {{terms: string, reports: boolean}} Search
 * @typedef {Search & {name: 'analyse', game: string, network?: Uint8Array}} Analyse
 * @typedef {Search & {name: 'solve' | 'review' | 'puzzle', game: string}} OfGame
 * @typedef {Search & {name: 'stipulation', stipulation: string, variant: string, fen: string}} Stipulation
 * @typedef {{name: 'page', route: string[], question: Uint8Array}} Question One of the board's.
 * @typedef {Analyse | OfGame | Stipulation | Question} Task
 */

/**
 * A refusal is the task's own error. After a trap or a fault the worker is of no more use.
 * @typedef {{progress: string} | {answer: string} | {refusal: {name: string, message: string}}
 *   | {trap: string} | {fault: string}} Reply
 */

const port = builtIn?.('node:worker_threads').parentPort ?? globalThis;
const reply = (/** @type {Reply} */ message) => port.postMessage(message);

/** @type {Promise<unknown> | undefined} */
let started;
/** Each is spelt out, so that a bundler finds it. */
const NETWORKS = new Map([
  ['chess.nn', new URL('./built/chess.nn', import.meta.url)],
  ['oz.nn', new URL('./built/oz.nn', import.meta.url)],
  ['progressive.nn', new URL('./built/progressive.nn', import.meta.url)],
  ['relay.nn', new URL('./built/relay.nn', import.meta.url)],
  ['zero-relay.nn', new URL('./built/zero-relay.nn', import.meta.url)],
]);

/** @param {string} game As JSON, which has its variant. */
async function supplyNetwork(game) {
  const url = NETWORKS.get(native.missing_network(game) ?? '');
  if (url) native.supply_network(game, await bytesOf(url));
}

/** @param {Task} task */
async function prepare(task) {
  await (started ??= readModule().then((module) => native.initSync({ module })));
  if ('game' in task && task.name !== 'solve') await supplyNetwork(task.game);
  if (task.name === 'page' && ['think', 'review', 'attempt'].includes(task.route[0] ?? '')) {
    await supplyNetwork(new TextDecoder().decode(task.question));
  }
}

/** @param {Task} task */
function perform(task) {
  if (task.name === 'page') return native.answer(task.route, task.question);
  const report = task.reports ? (/** @type {string} */ progress) => reply({ progress }) : undefined;
  if (task.name === 'analyse') return native.analyse(task.game, task.terms, task.network, report);
  if (task.name === 'stipulation') {
    return native.solve_stipulation(task.stipulation, task.variant, task.fen, task.terms, report);
  }
  if (task.name === 'puzzle') return native.find_puzzle(task.game);
  return native[task.name](task.game, task.terms, report);
}

/** @param {Task} task */
async function serve(task) {
  await prepare(task);
  try {
    reply({ answer: perform(task) });
  } catch (error) {
    const isOurs = error instanceof Error && !(error instanceof WebAssembly.RuntimeError);
    reply(isOurs ? { refusal: { name: error.name, message: error.message } } : { trap: `${error}` });
  }
}

port.addEventListener('message', (event) => {
  serve(/** @type {MessageEvent} */ (event).data).catch((error) => reply({ fault: String(error) }));
});
