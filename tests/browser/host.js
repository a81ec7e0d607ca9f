// A plain static host, which serves a folder below its root.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const BASE = '/some/folder/';
/** Browsers insist on these. A host need know no others. */
const TYPES = new Map([
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

/** @param {string} folder */
export async function host(folder) {
  /** @type {string[]} The files that were asked for. */
  const asked = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://127.0.0.1');
    const file = pathname.slice(BASE.length) || 'index.html';
    const isOurs = pathname.startsWith(BASE);
    if (isOurs) asked.push(file);
    const bytes = isOurs && (await readFile(join(folder, file)).catch(() => null));
    const type = TYPES.get(extname(file)) ?? 'application/octet-stream';
    if (!bytes) return response.writeHead(404).end();
    // As many hosts do, it lets browsers keep a file without asking again.
    response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=600' }).end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const stop = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  return { url: `http://127.0.0.1:${port}${BASE}`, asked, stop };
}
