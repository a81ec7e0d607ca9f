// Workers that run one task at a time. A busy worker reads no message, and shared memory needs
// headers that a static host does not send, so a task is stopped by ending its worker.

/** @import { Reply, Supply, Task } from './tasks.js' */
import { builtIn } from './host.js';

/** A worker could not start, for instance since its files could not be fetched. */
export class WorkerError extends Error {
  name = 'WorkerError';
}

/**
 * A worker of the browser's or of Node's.
 * @typedef {object} Thread
 * @property {(message: Task | Supply) => void} post
 * @property {(reply: Reply) => void} listener
 * @property {() => void} rest Lets Node's process end without it.
 * @property {() => void} end
 */

/**
 * @param {string | URL} script Its text, or in a browser its address.
 * @returns {Thread}
 */
function spawn(script) {
  const breakDown = (/** @type {string} */ message) => thread.listener({ fault: message });
  /** @type {Thread} */
  const thread = { post() {}, listener() {}, rest() {}, end() {} };
  if (builtIn && typeof Worker === 'undefined') {
    // A worker would inherit flags such as `--eval`, which only the main thread may have.
    const worker = new (builtIn('node:worker_threads').Worker)(script, { eval: true, execArgv: [] });
    worker.on('message', (reply) => thread.listener(reply));
    worker.on('error', (error) => breakDown(error.message));
    thread.post = (task) => (worker.ref(), worker.postMessage(task));
    thread.rest = () => worker.unref();
    thread.end = () => void worker.terminate();
  } else {
    const blob = script instanceof URL ? null : new Blob([script], { type: 'text/javascript' });
    const address = blob ? URL.createObjectURL(blob) : script;
    const worker = new Worker(address);
    worker.onmessage = ({ data }) => thread.listener(data);
    worker.onerror = (event) => {
      event.preventDefault();
      breakDown(event.message || 'its script could not be loaded');
    };
    thread.post = (task) => worker.postMessage(task);
    thread.end = () => (worker.terminate(), blob && URL.revokeObjectURL(String(address)));
  }
  return thread;
}

/** @param {{name: string, message: string}} refusal */
const errorOf = ({ name, message }) =>
  name === 'RangeError' ? new RangeError(message) : Object.assign(new Error(message), { name });

const cores = () =>
  globalThis.navigator?.hardwareConcurrency ?? builtIn?.('node:os').availableParallelism() ?? 1;

/** Runs as many tasks at once as there are cores, and at least two. The rest wait their turn. */
export class Pool {
  #seats = Math.max(2, cores());
  /** @type {Thread[]} */
  #idle = [];
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #script;
  #fileOf;

  /**
   * @param {string | URL} script What a worker runs: its text, or in a browser its address.
   * @param {(name: string) => Promise<Supply['file']>} fileOf Gives a file that a worker needs.
   */
  constructor(script, fileOf) {
    this.#script = script;
    this.#fileOf = fileOf;
  }

  /**
   * @param {Task} task
   * @param {AbortSignal} [signal] Ends the task, which then fails with its reason.
   * @param {(progress: string) => void} [report] If it throws, the task fails with that.
   * @returns {Promise<string>}
   */
  run(task, signal, report) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      /** @type {Thread | undefined} */
      let thread;
      const finish = (/** @type {boolean} */ isSound) => {
        signal?.removeEventListener('abort', abort);
        if (!this.#waiting.delete(begin)) this.#release(thread, isSound);
      };
      const fail = (/** @type {unknown} */ reason) => (finish(false), reject(reason));
      const abort = () => fail(signal?.reason);
      const hear = (/** @type {Reply} */ reply) => {
        if ('needs' in reply) return this.#supply(/** @type {Thread} */ (thread), reply.needs);
        if ('progress' in reply) return report?.(reply.progress);
        if ('fault' in reply) throw new WorkerError(`a worker cannot start: ${reply.fault}`);
        if ('trap' in reply) throw new Error(`the worker failed: ${reply.trap}`);
        finish(true);
        if ('answer' in reply) resolve(reply.answer);
        else reject(errorOf(reply.refusal));
      };
      const orFail = (/** @type {() => void} */ step) => {
        try {
          step();
        } catch (error) {
          fail(error);
        }
      };
      const begin = () =>
        orFail(() => {
          thread = this.#idle.pop() ?? spawn(this.#script);
          thread.listener = (reply) => orFail(() => hear(reply));
          thread.post(task);
        });
      signal?.addEventListener('abort', abort);
      this.#waiting.add(begin);
      this.#seat();
    });
  }

  /**
   * @param {Thread} thread If its task has ended meanwhile, it no longer listens.
   * @param {string} name
   */
  #supply(thread, name) {
    this.#fileOf(name).then(
      (file) => thread.post({ file }),
      (error) => thread.listener({ fault: `${name} could not be loaded: ${error}` }),
    );
  }

  /**
   * @param {Thread | undefined} thread
   * @param {boolean} isSound Whether it can take another task.
   */
  #release(thread, isSound) {
    if (thread) {
      thread.listener = () => {};
      thread.rest();
      if (isSound) this.#idle.push(thread);
      else thread.end();
    }
    this.#seats += 1;
    // Later, since tasks that share a signal are ending together.
    queueMicrotask(() => this.#seat());
  }

  #seat() {
    for (const begin of this.#waiting) {
      if (this.#seats === 0) return;
      this.#seats -= 1;
      this.#waiting.delete(begin);
      begin();
    }
  }
}
