// Keeps the site for use offline. `cargo xtask site` writes a line before this one, which names the
// files and their version. So this script changes whenever they do, and that brings the new ones.

/* global SITE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** A host may have several copies of the site, and they share its caches. */
const PREFIX = `heterodox ${scope} `;
const CACHE = PREFIX + SITE.version;

/** @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`the host answers ${response.status} for ${file}`);
  // Some hosts redirect index.html, and a page may not be answered with what came by a redirect.
  const body = await response.blob();
  return { file, response: new Response(body, { headers: response.headers }) };
}

/** The new version takes over only once it is whole. */
async function install() {
  const files = await Promise.all(SITE.files.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ file, response }) => cache.put(file, response)));
  await worker.skipWaiting();
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const file = address.slice(scope.length) || 'index.html';
  if (!address.startsWith(scope) || !SITE.files.includes(file)) return;
  const kept = caches.match(file, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
