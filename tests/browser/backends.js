// What holds of the server alone, or of the site alone.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DOWNLOADS, SITE, serve, visit } from './harness.js';
import { host } from './host.js';

/** @type {typeof visit} */
const never = () => {};
/** @type {typeof visit} */
const tagged = (name, run) => visit(`${name} @backend`, run);
const [visitServer, visitSite] = SITE ? [never, tagged] : [tagged, never];

visitServer('a game carries on after the server restarts', async (visitor, page) => {
  let server = await serve();
  try {
    await page.goto(server.url);
    await page.locator('#new-game[open]').waitFor();
    await visitor.start({ family: 'progressive' });
    await visitor.enter('e4');
    await server.stop();
    await visitor.type('e5');
    await visitor.sees('#offline', 'does not answer');
    server = await serve(new URL(server.url).port);
    await visitor.sees('#moves', 'e5');
    assert.equal(await visitor.score(), 'e4 e5');
    assert.ok(await page.locator('#offline').isHidden());
  } finally {
    await server.stop();
  }
});

/**
 * Goes to a copy of the site, on a host of its own, and waits until the browser has kept it.
 * @param {Page} page
 */
async function keptCopy(page) {
  const folder = mkdtempSync(join(DOWNLOADS, 'site-'));
  cpSync(SITE ?? '', folder, { recursive: true });
  const copy = await host(folder);
  await page.goto(copy.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.locator('#new-game[open]').waitFor();
  return { ...copy, folder };
}

visitSite('after one visit the site and its engine work offline', async (visitor, page) => {
  await (await keptCopy(page)).stop();
  await visitor.reload();
  await visitor.start({ family: 'relay', engine: { colour: 'black', level: 8 } });
  await visitor.sees('#headline', 'Your turn');
  assert.match(await visitor.fen(), / b /);
  assert.ok(await page.locator('#offline').isHidden());
});

/**
 * Makes a later version of a site, as files that are yet to be uploaded.
 * @param {string} folder
 */
function nextVersion(folder) {
  const script = readFileSync(join(folder, 'service-worker.js'), 'utf8');
  const [manifest = ''] = /\{.*\}/.exec(script) ?? [];
  /** @type {{version: string, files: Record<string, string>}} */
  const { version: old, files } = JSON.parse(manifest);
  /** @type {Map<string, Buffer | string>} */
  const upload = new Map(
    Object.keys(files).map((name) => [name.replace(old, 'next'), readFileSync(join(folder, name))]),
  );
  upload.set('index.html', String(upload.get('index.html')).replaceAll(old, 'next'));
  const hashes = [...upload].map(([name, bytes]) => [
    name,
    createHash('sha256').update(bytes).digest('hex'),
  ]);
  const site = JSON.stringify({ version: 'next', files: Object.fromEntries(hashes) });
  return { old, upload: upload.set('service-worker.js', script.replace(manifest, site)) };
}

visitSite(
  'a new version is kept once it is whole, and no page mixes two',
  async (visitor, page, stranger) => {
    const { folder, stop, url, asked } = await keptCopy(page);
    const { old, upload } = nextVersion(folder);
    const put = (/** @type {string} */ name, /** @type {Buffer | string} */ bytes) => {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), bytes);
    };
    const update = () =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (worker && !['activated', 'redundant'].includes(worker.state)) {
          await new Promise((resolve) => worker.addEventListener('statechange', resolve));
        }
        return (await (await fetch('./')).text()).includes('"next/');
      });
    const script = 'next/js/store/state.js';
    try {
      await visitor.study('1. e4 e5 *');
      rmSync(join(folder, old), { recursive: true });
      for (const [name, bytes] of upload) put(name, name === script ? bytes.slice(0, 4000) : bytes);
      assert.equal(await update(), false);
      const newcomer = await stranger(url);
      await newcomer.sees('#loading', 'The board did not load');

      put(script, upload.get(script) ?? '');
      await newcomer.page.click('#loading a');
      await newcomer.ready();
      await newcomer.page.context().close();
      assert.equal(await update(), true);

      // The open page now starts a worker for its search. The host no longer has that version.
      asked.length = 0;
      await page.check('#engine-on');
      await visitor.sees('#score', /\d/);
      assert.deepEqual(
        asked.filter((file) => file.includes('/')),
        [],
      );
      assert.ok(page.workers().every((worker) => worker.url().includes(old)));
    } finally {
      await stop();
    }
    await visitor.reload();
    await visitor.seesScore('e4 e5');
    assert.equal(await page.getAttribute('script', 'src'), 'next/js/boot.js');
    await page.evaluate(() => {
      const count = async () =>
        (document.body.dataset.caches = String((await caches.keys()).length));
      setInterval(count, 50);
    });
    await page.locator('[data-caches="1"]').waitFor();
  },
);

visitSite(
  'the page answers during a search, and stops one that is not wanted',
  async (visitor, page) => {
    await visitor.mishaps.set({ movetime: 30_000 });
    await visitor.start({ family: 'relay', engine: { colour: 'white', level: 8 } });
    await visitor.enter('e4');
    await page.waitForFunction(() => Reflect.get(window, 'mishaps').state.busy.length > 0);
    await visitor.changes(() => visitor.press('Back'));
    assert.deepEqual((await visitor.mishaps.state()).busy, ['think']);
    await visitor.press('Undo');
    await visitor.seesScore('');
    const { busy, ended } = await visitor.mishaps.state();
    assert.deepEqual({ busy, ended }, { busy: [], ended: ['think'] });
  },
);
