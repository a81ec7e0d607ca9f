// What stands behind api.js on the static site: workers, in the place of the server.

import { find, pause } from './dom.js';
import { Pool, WorkerError } from './pool.js';

const RETRY_MS = 3000;
/** Searches have workers of their own, so that a move never waits for one. */
const [searches, others] = [new Pool(), new Pool()];

// Only HTTPS and this computer have service workers. Elsewhere the site works, but not offline.
navigator.serviceWorker?.register('service-worker.js', { updateViaCache: 'none' }).catch(() => {});

/**
 * Asks until a worker has loaded, so that a first visit carries on after a lost connection.
 * @param {string[]} route
 * @param {ArrayBuffer | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ok: boolean, text: string}>} The answer, or why there is none.
 */
export async function send(route, body, signal) {
  const pool = route[0] === 'think' || route[0] === 'solve' ? searches : others;
  const question = new Uint8Array(body ?? new ArrayBuffer(0));
  const banner = find('#offline');
  for (;;) {
    try {
      const text = await pool.run({ name: 'page', route, question }, signal);
      banner.hidden = true;
      return { ok: true, text };
    } catch (error) {
      if (!(error instanceof Error) || signal?.aborted) throw error;
      if (!(error instanceof WorkerError)) return { ok: false, text: error.message };
      banner.textContent = `Part of the board has not loaded, and is being tried again (${error.message}).`;
      banner.hidden = false;
      await pause(RETRY_MS, signal);
    }
  }
}
