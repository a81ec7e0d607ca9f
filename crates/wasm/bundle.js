// Writes the package as one CommonJS file, for the `require` of an older Node.js and of Jest:
// `node bundle.js PACKAGE`. It reads the packed files as it needs them, so that they are not held twice.

import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import process from 'node:process';

const { build } = createRequire(new URL('../../tests/browser/', import.meta.url))('esbuild');
const folder = process.argv[2] ?? '';

/** @param {{path: string}} file It exports one string. */
const readWhenNeeded = ({ path }) => ({
  contents: `const path = require('node:path').join(__dirname, 'built', '${basename(path)}');
    const text = require('node:fs').readFileSync(path, 'utf8');
    export default JSON.parse(text.slice(text.indexOf('"'), text.lastIndexOf('"') + 1));`,
});

await build({
  entryPoints: [join(folder, 'index.js')],
  outfile: join(folder, 'index.cjs'),
  absWorkingDir: folder,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  plugins: [{ name: 'packed', setup: (it) => it.onLoad({ filter: /[.]packed[.]js$/ }, readWhenNeeded) }],
});
