// Waiting for a backend that does not answer, and telling the page why it waits.

const RETRY_MS = 1000;

/** The backend cannot be reached just now. The message is for the user. */
export class Unreachable extends Error {}

/** Fires `change` when `problem` does. */
class Connection extends EventTarget {
  /** Why requests are waiting. Empty if none is. */
  problem = '';
  /** @type {Set<unknown>} */
  #waiting = new Set();

  /**
   * Repeats a request until the backend answers it.
   * @template T
   * @param {() => Promise<T>} request
   * @param {AbortSignal} [signal]
   */
  async retry(request, signal) {
    try {
      for (;;) {
        try {
          return await request();
        } catch (error) {
          if (!(error instanceof Unreachable)) throw error;
          this.#waiting.add(request);
          this.#report(error.message);
          await pause(RETRY_MS, signal);
        }
      }
    } finally {
      if (this.#waiting.delete(request) && this.#waiting.size === 0) this.#report('');
    }
  }

  /** @param {string} problem */
  #report(problem) {
    if (problem === this.problem) return;
    this.problem = problem;
    this.dispatchEvent(new Event('change'));
  }
}

export const connection = new Connection();

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal]
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}
