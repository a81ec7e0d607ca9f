// Sends a request to the server. The static site replaces this file with one that asks a worker.

import { Unreachable } from './connection.js';
import { Refusal } from './errors.js';

/**
 * @param {string[]} route
 * @param {ArrayBuffer | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | Refusal>}
 */
export async function send(route, body, signal) {
  const address = `api/${route.map(encodeURIComponent).join('/')}`;
  try {
    const response = await fetch(address, { method: body ? 'POST' : 'GET', body, signal });
    const text = await response.text();
    return response.ok ? text : new Refusal(text);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new Unreachable(
      'The server does not answer. Start “heterodox serve” again, and the page will carry on.',
    );
  }
}
