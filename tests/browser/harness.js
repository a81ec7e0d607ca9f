// One server and one browser for all the tests, and a fresh profile for each.

/** @import { BrowserContextOptions, Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { Visitor } from './visitor.js';

/** Tests wait for what the page shows, never for a time, so only a failure takes this long. */
const PATIENCE_MS = 60_000;
const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error('no Chromium on PATH: install it, or set CHROMIUM to its path');
  return path;
}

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

export const server = await serve();
export const browser = await chromium.launch({
  executablePath: findBrowser(),
  args: ['--disable-gpu', '--disable-quic'],
});

export const DESKTOP = { viewport: { width: 1360, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * A test that fails, too, if the page throws, breaks its own policy or asks another host for anything.
 * @param {string} name
 * @param {(visitor: Visitor, page: Page) => Promise<void>} run
 * @param {BrowserContextOptions} device
 */
export function visit(name, run, device = DESKTOP) {
  test(name, async () => {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    /** @type {string[]} */
    const faults = [];
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on(
      'console',
      (line) => /Security Policy/.test(line.text()) && faults.push(line.text()),
    );
    context.on('request', (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(request.url());
    });
    try {
      const page = await context.newPage();
      await page.goto(server.url);
      await page.locator('#setup[open]').waitFor();
      await run(new Visitor(page), page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
