// The package's own files, wherever it runs.

/**
 * Node's modules, in Node. They are not imported, so that a bundler does not look for them.
 * @type {typeof process.getBuiltinModule | undefined}
 */
export const builtIn = globalThis.process?.getBuiltinModule;

/**
 * @param {URL} url
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function bytesOf(url) {
  if (builtIn && url.protocol === 'file:') return builtIn('node:fs/promises').readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: the host answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export const readModule = () => bytesOf(new URL('./built/native_bg.wasm', import.meta.url));
