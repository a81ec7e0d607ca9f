// The package's WebAssembly and networks. Each is packed into a script as text, since only a script
// is found by every bundler, test runner and host with no setting. The engine's are loaded on demand.

import rules from './built/rules.packed.js';
import { initSync, unpack } from './built/unpack.js';
import unpacker from './built/unpack.packed.js';

/** Each is spelt out, so that a bundler finds it. */
const ON_DEMAND = new Map([
  ['engine.wasm', () => import('./built/engine.packed.js')],
  ['chess.nn', () => import('./built/chess.packed.js')],
  ['oz.nn', () => import('./built/oz.packed.js')],
  ['progressive.nn', () => import('./built/progressive.packed.js')],
  ['relay.nn', () => import('./built/relay.packed.js')],
  ['scottish.nn', () => import('./built/scottish.packed.js')],
  ['zero-relay.nn', () => import('./built/zero-relay.packed.js')],
]);

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {string} base64
 * @param {Uint8Array} known The file that it was packed against, if any.
 */
function unpacked(base64, known = new Uint8Array()) {
  initSync({ module: decode(unpacker) });
  const file = unpack(decode(base64), known);
  if (!file) throw new Error('a file of the package heterodox is damaged');
  return /** @type {Uint8Array<ArrayBuffer>} */ (file);
}

export const rulesModule = () => unpacked(rules);

/** @param {string} name */
async function load(name) {
  const packed = (await ON_DEMAND.get(name)?.())?.default ?? '';
  // The engine has the rules too, so it is packed against them.
  if (name === 'engine.wasm') return WebAssembly.compile(unpacked(packed, rulesModule()));
  return unpacked(packed);
}

/** @type {Map<string, Promise<WebAssembly.Module | Uint8Array>>} */
const loaded = new Map();

/**
 * A file that a worker needs. It is loaded once, for all workers.
 * @param {string} name
 */
export function fileOf(name) {
  const file = loaded.get(name) ?? load(name);
  loaded.set(name, file);
  file.catch(() => loaded.delete(name));
  return file;
}
