// One server, or one host of the site, and one browser for all the tests. Each has a fresh profile.

/** @import { BrowserContextOptions, Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { IN_FIREFOX, launch } from './browsers.js';
import { host } from './host.js';
import { installMishaps } from './mishaps.js';
import { Visitor } from './visitor.js';

/** Tests wait for what the page shows, never for a time, so only a failure takes this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE ?? 60_000);

export { IN_FIREFOX };
/** The site's folder, if the tests run against that and not the server. */
export const SITE = process.env.HETERODOX_SITE;
export const DOWNLOADS = mkdtempSync(join(tmpdir(), 'heterodox-'));
process.once('exit', () => rmSync(DOWNLOADS, { recursive: true, force: true }));

/** @type {BrowserContextOptions} Firefox cannot emulate these, so it has them as preferences. */
const MEDIA = IN_FIREFOX ? {} : { reducedMotion: 'reduce', colorScheme: 'dark' };

/** Starts `heterodox serve`, on any free port unless one is named. */
export async function serve(port = '0') {
  const binary = process.env.HETERODOX;
  if (!binary) throw new Error('set HETERODOX to the binary, or run `cargo xtask browser`');
  const child = spawn(binary, ['serve', '--port', port], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const stop = () => (child.kill(), exited);
  process.once('exit', stop);
  for await (const url of createInterface(child.stdout)) return { url, stop };
  throw new Error('the server stopped before it printed its address');
}

export const server = await (SITE ? host(SITE) : serve());
export const browser = await launch(DOWNLOADS);

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** @typedef {(address: string) => Promise<Visitor>} Stranger Opens an address in another profile. */

/**
 * A test that fails, too, if the page throws, breaks its own policy or asks another host for anything.
 * @param {string} name CI runs it in Chromium against the server. With `@browser` in its name, it
 *   also runs in Firefox, and with `@backend`, against the site.
 * @param {(visitor: Visitor, page: Page, stranger: Stranger) => Promise<void>} run
 * @param {BrowserContextOptions} device
 */
export function visit(name, run, device = DESKTOP) {
  test(name, async () => {
    /** @type {string[]} */
    const faults = [];
    /** @type {Stranger} */
    async function arrive(address) {
      const context = await browser.newContext({ ...MEDIA, ...device });
      context.setDefaultTimeout(PATIENCE_MS);
      context.on('weberror', (error) => faults.push(String(error.error())));
      context.on(
        'console',
        (line) => /Security Policy/.test(line.text()) && faults.push(line.text()),
      );
      context.on('request', (request) => {
        if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
      });
      await context.addInitScript(installMishaps);
      const visitor = new Visitor(await context.newPage());
      await visitor.page.goto(address);
      return visitor;
    }
    try {
      const visitor = await arrive(server.url);
      await visitor.page.locator('#new-game[open]').waitFor();
      await run(visitor, visitor.page, arrive);
    } finally {
      await Promise.all(browser.contexts().map((context) => context.close()));
      assert.deepEqual(faults, []);
    }
  });
}
