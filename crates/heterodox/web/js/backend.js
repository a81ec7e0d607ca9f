// What stands behind api.js: the server. The static site has a worker in this file's place.

import { find, pause } from './dom.js';

const RETRY_MS = 1000;

/**
 * Asks until the server answers, so that a game carries on after a restart.
 * @param {string[]} route
 * @param {ArrayBuffer | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ok: boolean, text: string}>} The answer, or why there is none.
 */
export async function send(route, body, signal) {
  const address = `api/${route.map(encodeURIComponent).join('/')}`;
  const banner = find('#offline');
  for (;;) {
    try {
      const response = await fetch(address, { method: body ? 'POST' : 'GET', body, signal });
      const text = await response.text();
      banner.hidden = true;
      return { ok: response.ok, text };
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      banner.hidden = false;
      await pause(RETRY_MS, signal);
    }
  }
}
