// What goes wrong around a page: a slow or failing server, a full disk, a tab that misses news.

/** @import { Page } from 'playwright-core' */

/**
 * @typedef {object} Mishaps
 * @property {string | null} failing A route that answers with an error.
 * @property {string | null} slow A route whose answers are held back.
 * @property {number} held How many are.
 * @property {number} searches How many have been asked for.
 * @property {number | null} movetime How long the site's workers think, whatever the page asks.
 * @property {string[]} busy The routes that the site's workers are searching for.
 * @property {string[]} ended Those whose workers were ended meanwhile.
 * @property {boolean} unreachable Whether the backend is away.
 * @property {boolean} locked Whether the database refuses to open.
 * @property {boolean} full Whether the database refuses to grow.
 * @property {boolean} deaf Whether the tab hears nothing of the others.
 */

/** Runs in each page before its own scripts. What is set lasts over a reload. */
export function installMishaps() {
  const state = { held: 0, searches: 0, busy: [], ended: [], ...JSON.parse(window.name || '{}') };
  const released = new EventTarget();
  const set = (/** @type {Partial<Mishaps>} */ change) => {
    window.name = JSON.stringify({ ...JSON.parse(window.name || '{}'), ...change });
    Object.assign(state, change);
    if (!state.slow) released.dispatchEvent(new Event('release'));
  };
  Object.assign(window, { mishaps: { state, set } });

  /**
   * Holds a question back if its route is slow.
   * @param {string} route
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<boolean>} Whether it is to fail.
   */
  async function meddle(route, signal) {
    if (route === 'think') state.searches += 1;
    if (route === state.failing) return true;
    if (route === state.slow) {
      state.held += 1;
      await new Promise((resolve) => {
        released.addEventListener('release', resolve);
        signal?.addEventListener('abort', resolve);
      });
      state.held -= 1;
    }
    return false;
  }
  const FAILURE = 'the server failed';

  const { fetch } = window;
  window.fetch = async (address, request) => {
    if (state.unreachable) throw new TypeError('Failed to fetch');
    const fails = await meddle(String(address).replace('api/', ''), request?.signal);
    return fails ? new Response(FAILURE, { status: 500 }) : fetch(address, request);
  };

  window.Worker = class extends Worker {
    #life = new AbortController();
    #route = '';
    #hear = (/** @type {MessageEvent} */ { data }) => 'needs' in data || this.#rest();

    /** @param {{route: [string], question: Uint8Array} | {file: unknown}} task */
    async postMessage(task) {
      if ('file' in task) return super.postMessage(task);
      const [route] = task.route;
      if (state.unreachable) {
        queueMicrotask(() =>
          this.dispatchEvent(new MessageEvent('message', { data: { fault: 'away' } })),
        );
        return;
      }
      if (await meddle(route, this.#life.signal)) {
        const refusal = { name: 'Refusal', message: FAILURE };
        this.dispatchEvent(new MessageEvent('message', { data: { refusal } }));
        return;
      }
      if (route === 'think' || route === 'solve') state.busy.push((this.#route = route));
      if (route === 'think' && state.movetime) {
        const asked = JSON.parse(new TextDecoder().decode(task.question));
        task.question = new TextEncoder().encode(
          JSON.stringify({ ...asked, movetime: state.movetime }),
        );
      }
      this.addEventListener('message', this.#hear);
      super.postMessage(task);
    }

    terminate() {
      if (this.#route) state.ended.push(this.#route);
      this.#rest();
      this.#life.abort();
      super.terminate();
    }

    #rest() {
      if (this.#route) state.busy.splice(state.busy.indexOf(this.#route), 1);
      this.#route = '';
    }
  };

  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (
    /** @type {string} */ name,
    /** @type {number=} */ version,
  ) {
    if (!state.locked) return open.call(this, name, version);
    const request = open.call(this, 'locked');
    request.addEventListener('upgradeneeded', (event) => {
      event.stopImmediatePropagation();
      request.transaction?.abort();
    });
    return request;
  };

  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (/** @type {unknown} */ row) {
    const request = put.call(this, row);
    // A browser finds that it has no room only as it commits.
    if (state.full) request.addEventListener('success', () => this.transaction.abort());
    return request;
  };

  const muffle = (/** @type {Event} */ event) => state.deaf && event.stopImmediatePropagation();
  document.addEventListener('visibilitychange', muffle);
  window.BroadcastChannel = class extends BroadcastChannel {
    constructor(/** @type {string} */ name) {
      super(name);
      this.addEventListener('message', muffle);
    }
  };
}

/** @param {Page} page */
export function mishaps(page) {
  return {
    set: (/** @type {Partial<Mishaps>} */ change) =>
      page.evaluate((change) => Reflect.get(window, 'mishaps').set(change), change),
    /** @returns {Promise<Mishaps>} */
    state: () => page.evaluate(() => Reflect.get(window, 'mishaps').state),
    /** Waits until an answer is being held back. */
    holding: () => page.waitForFunction(() => Reflect.get(window, 'mishaps').state.held > 0),
  };
}
