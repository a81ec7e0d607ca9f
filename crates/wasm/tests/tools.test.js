// The package in the tools that its users have. Each is the real one.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { Game, readRecords, writePgn } from 'heterodox';
import { computed, reactive, ref } from 'vue';
import webpack from 'webpack';

const env = { ...process.env, NODE_TEST_CONTEXT: undefined, NEXT_TELEMETRY_DISABLED: '1' };
const node = (...words) => promisify(execFile)(process.execPath, words, { env });

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return resolve(path);
}

/** A folder from which no `node_modules` can be reached. */
function elsewhere(context) {
  const folder = mkdtempSync(join(tmpdir(), 'bundle-'));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const THINK = `analyse(new Game('chess'), { nodes: 300 }).then(({ best }) => console.log(best.length));`;
const entry = write('tools/think.mjs', `import { Game, analyse } from 'heterodox';\n${THINK}`);

test('Vue follows a game in a ref', () => {
  const game = ref(new Game('chess'));
  const last = computed(() => game.value.history().at(-1)?.san);
  assert.equal(last.value, undefined);
  assert.equal(game.value.move('e4').san, 'e4');
  assert.equal(last.value, 'e4');
  game.value.undo();
  assert.equal(last.value, undefined);
  assert.match(writePgn(reactive([...readRecords('1. e4 e5 *')][0])), /1\. e4 e5/);
});

test('require works, with and without require of ES modules', async () => {
  const file = write('tools/think.cjs', `const { Game, analyse } = require('heterodox');\n${THINK}`);
  assert.equal((await node(file)).stdout, '1\n');
  assert.equal((await node('--no-experimental-require-module', file)).stdout, '1\n');
});

test("Jest's jsdom loads it in both of its modes", async () => {
  const body = `test('it plays', async () => {
    expect(new Game('chess').moves().length).toBe(20);
    expect([...readRecords('1. e4 {é} *')][0].moves[0].comment).toBe('é');
    expect((await analyse(new Game('chess'), { nodes: 300 })).best.length).toBe(1);
  }, 120_000);`;
  const names = '{ Game, analyse, readRecords }';
  write('tools/jest/module.spec.mjs', `import ${names} from 'heterodox';\n${body}`);
  write('tools/jest/common.spec.cjs', `const ${names} = require('heterodox');\n${body}`);
  const config = { rootDir: 'tools/jest', testEnvironment: 'jsdom', testRegex: 'spec', transform: {} };
  const jest = ['node_modules/jest/bin/jest.js', '--runInBand', '--config', JSON.stringify(config)];
  assert.match((await node('--experimental-vm-modules', ...jest)).stderr, /Tests: +2 passed/);
});

test('a bundle by esbuild searches with no other file', async (context) => {
  for (const [format, name] of [['esm', 'main.mjs'], ['cjs', 'main.cjs']]) {
    const outfile = join(elsewhere(context), name);
    await build({ entryPoints: [entry], outfile, bundle: true, platform: 'node', format });
    assert.equal((await node(outfile)).stdout, '1\n');
  }
});

test('so does one by webpack', async (context) => {
  const output = { path: elsewhere(context) };
  const stats = await promisify(webpack)({ entry, output, target: 'node', mode: 'none' });
  assert.deepEqual([stats.compilation.errors, stats.compilation.warnings], [[], []]);
  assert.equal((await node(join(output.path, 'main.js'))).stdout, '1\n');
});

test('Next builds a page with it', async () => {
  const layout = 'export default ({ children }) => <html><body>{children}</body></html>;';
  write('tools/next/app/layout.js', layout);
  write(
    'tools/next/app/page.js',
    `'use client';
    import { Game } from 'heterodox';
    export default function Page() { return <p>{new Game('chess').fen()}</p>; }`,
  );
  await node('node_modules/next/dist/bin/next', 'build', 'tools/next');
  assert.match(readFileSync('tools/next/.next/server/app/index.html', 'utf8'), /RNBQKBNR w KQkq/);
});
