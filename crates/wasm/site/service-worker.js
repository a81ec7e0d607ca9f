// Keeps the site for use offline. `cargo xtask site` puts a line before this script that lists each
// file with its hash. So the script changes whenever a file does, and the browser then installs it.
//
// All files but index.html are in a folder that is named after their version. A page that was opened
// before an update therefore goes on asking for its own version, which stays cached for it.

/* global SITE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;
const { scope } = registration;
/** A host may have several copies of the site, and they share its caches. */
const PREFIX = `heterodox ${scope} `;
const CACHE = PREFIX + SITE.version;

/** @param {[file: string, sha256: string]} entry */
async function download([file, sha256]) {
  const response = await fetch(file, { cache: 'reload' });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', body));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') !== sha256) {
    throw new Error(`the host does not have this version of ${file} yet`);
  }
  // A new response, since some hosts redirect index.html, and a page may not be given a redirected one.
  return { file, response: new Response(body, { headers: response.headers }) };
}

/** If any file is wrong this fails, and the browser tries again at the next visit. */
async function install() {
  const files = await Promise.all(Object.entries(SITE.files).map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ file, response }) => cache.put(file, response)));
  await worker.skipWaiting();
}

/** @param {string} id A page of this version. If it is the only one open, no other version is needed. */
async function dropOtherVersions(id) {
  const names = await caches.keys();
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  const hasOthers = pages.some((page) => page.id !== id && page.url.startsWith(scope));
  if (hasOthers || registration.installing || registration.waiting) return;
  const others = names.filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  if (!address.startsWith(scope) || event.request.method !== 'GET') return;
  const file = address.slice(scope.length) || 'index.html';
  if (file === `${SITE.version}/js/main.js`) event.waitUntil(dropOtherVersions(event.clientId));
  const cacheName = file in SITE.files ? CACHE : undefined;
  const cached = caches.match(scope + file, { cacheName, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(event.request)));
});
