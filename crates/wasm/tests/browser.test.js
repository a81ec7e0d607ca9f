// The package in a browser: from a plain script, and by way of Vite.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { build, createServer } from 'vite';
import { importOf } from './checkout.js';

const { host } = await importOf('tests/browser/host.js');
const browser = await (await importOf('tests/browser/browsers.js')).launch();
after(() => browser.close());

const pageOf = (address) => `<!doctype html><script type="module">
  import { Game, analyse } from '${address}';
  const game = new Game('oz-septimal');
  game.move('Ne3');
  window.thinkByDefinition = async () => (await analyse(new Game('[mine:relay]'), { depth: 2 })).depth;
  window.think = async () => {
    const depths = [];
    const stop = new AbortController();
    const endless = { time: 3600000, signal: stop.signal, onProgress: () => stop.abort() };
    const stopped = await analyse(game, endless).catch((error) => error.name);
    await analyse(game, { depth: 3, onProgress: ({ depth }) => depths.push(depth) });
    return { stopped, depths };
  };
  document.title = game.fen();
</script>`;
writeFileSync('index.html', pageOf('heterodox'));
writeFileSync('plain.html', pageOf('./node_modules/heterodox/index.js'));

const ON_DEMAND = /\b(engine|chess|oz|progressive|relay|zero-relay)\.packed\b/;

/** `asked` is the list of the files that the host has been asked for, if it keeps one. */
async function check(address, asked) {
  const parts = () => asked.flatMap((file) => file.match(ON_DEMAND)?.[1] ?? []).toSorted();
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(address);
  await page.waitForFunction(() => document.title);
  assert.match(await page.title(), /^rnbbknr\/ppppppp\/7\/7\/4N2\//);
  if (asked) assert.deepEqual(parts(), []);
  assert.equal(await page.evaluate(() => window.thinkByDefinition()), 2);
  if (asked) assert.deepEqual(parts(), ['engine']);
  const thought = await page.evaluate(() => window.think());
  assert.deepEqual(thought, { stopped: 'AbortError', depths: [1, 2, 3] });
  if (asked) assert.deepEqual(parts(), ['engine', 'oz']);
  await page.close();
}

test('from a plain script, where a search fetches only the engine and its own network', async (context) => {
  const { url, asked, stop } = await host('.');
  context.after(stop);
  await check(`${url}plain.html`, asked);
});

test('in a Vite build, likewise', async (context) => {
  await build({ base: './', logLevel: 'warn' });
  const { url, asked, stop } = await host('dist');
  context.after(stop);
  await check(url, asked);
});

test("on Vite's development server", async (context) => {
  const vite = await createServer({ logLevel: 'warn', server: { host: '127.0.0.1', port: 0 } });
  context.after(() => vite.close());
  await vite.listen();
  await check(vite.resolvedUrls.local[0]);
});
