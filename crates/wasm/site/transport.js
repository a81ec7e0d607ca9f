// Sends a request to a worker. On the static site, this file replaces the one that asks the server.

import { Unreachable } from './connection.js';
import { Refusal } from './errors.js';
import { Pool, WorkerError } from './pool.js';

/** @param {string} name */
async function fileOf(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the host answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

const script = new URL('worker.js', import.meta.url);
/** Searches have workers of their own, so that a move never waits for one. */
const [searches, others] = [new Pool(script, fileOf), new Pool(script, fileOf)];
const SEARCHES = ['think', 'solve', 'problem', 'review', 'attempt'];

// Only HTTPS and this computer have service workers. Elsewhere the site works, but not offline.
navigator.serviceWorker?.register('service-worker.js', { updateViaCache: 'none' }).catch(() => {});

/**
 * @param {string[]} route
 * @param {ArrayBuffer | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | Refusal>}
 */
export async function send(route, body, signal) {
  const pool = SEARCHES.includes(route[0] ?? '') ? searches : others;
  const question = new Uint8Array(body ?? new ArrayBuffer(0));
  try {
    return await pool.run({ name: 'page', route, question }, signal);
  } catch (error) {
    if (!(error instanceof Error) || signal?.aborted) throw error;
    if (!(error instanceof WorkerError)) return new Refusal(error.message);
    throw new Unreachable(
      `Part of the board has not loaded (${error.message}). If this lasts, reload the page.`,
    );
  }
}
