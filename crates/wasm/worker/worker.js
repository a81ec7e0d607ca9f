// What a worker runs. It is a plain script with no imports, so that it can be started from its text.
// `cargo xtask npm` puts the glue of the engine's module before it.

/* global wasm_bindgen */

/** @import { Reply, Supply, Task } from '../package/tasks.js' */

const native = wasm_bindgen;
const port = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ?? globalThis;
const reply = (/** @type {Reply} */ message) => port.postMessage(message);

/** @type {(file: Supply['file']) => void} */
let receive = () => {};

/**
 * Only the thread that started this one knows where the files are.
 * @param {string} name
 * @returns {Promise<Supply['file']>}
 */
function need(name) {
  reply({ needs: name });
  return new Promise((resolve) => (receive = resolve));
}

/** @type {Promise<unknown> | undefined} */
let started;

/** @param {string} game As JSON, which has its variant. */
async function supplyNetwork(game) {
  const name = native.missing_network(game);
  if (name) native.supply_network(game, /** @type {Uint8Array} */ (await need(name)));
}

/** @param {Task} task */
async function prepare(task) {
  await (started ??= need('engine.wasm').then((module) => native({ module_or_path: module })));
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
  const { data } = /** @type {MessageEvent<Task | Supply>} */ (event);
  if ('file' in data) receive(data.file);
  else serve(data).catch((error) => reply({ fault: String(error) }));
});
