// What holds of the server alone, or of the site alone.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DOWNLOADS, SITE, serve, visit } from './harness.js';
import { host } from './host.js';

/** @type {typeof visit} */
const never = () => {};
const [visitServer, visitSite] = SITE ? [never, visit] : [visit, never];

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

visitSite('a new version replaces the kept one, once it is whole', async (visitor, page) => {
  const { folder, stop } = await keptCopy(page);
  /** @type {(name: string, old: RegExp, text: string) => void} */
  const edit = (name, old, text) => {
    const file = join(folder, name);
    writeFileSync(file, readFileSync(file, 'utf8').replace(old, text));
  };
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      const ended = new Promise((resolve) => {
        registration.onupdatefound = () => {
          const worker = registration.installing;
          const isSettled = () => ['activated', 'redundant'].includes(worker?.state ?? '');
          worker?.addEventListener('statechange', () => isSettled() && resolve(worker.state));
        };
      });
      await registration.update();
      return ended;
    });
  try {
    await visitor.study('1. e4 e5 *');
    edit('index.html', /<body/, '<body data-version="new"');
    edit('service-worker.js', /"version":"\w+"/, '"version":"new"');
    const icon = readFileSync(join(folder, 'icon.svg'));
    rmSync(join(folder, 'icon.svg'));
    assert.equal(await update(), 'redundant');
    assert.doesNotMatch(await page.evaluate(async () => (await fetch('./')).text()), /data-version/);

    writeFileSync(join(folder, 'icon.svg'), icon);
    assert.equal(await update(), 'activated');
  } finally {
    await stop();
  }
  await visitor.reload();
  assert.equal(await page.getAttribute('body', 'data-version'), 'new');
  await visitor.seesScore('e4 e5');
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

visitSite('the page answers during a search, and stops one that is not wanted', async (visitor, page) => {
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
});
