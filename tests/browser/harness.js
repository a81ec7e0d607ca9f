// One server and one browser for all the tests, and a fresh profile for each.

/** @import { BrowserContextOptions, Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { chromium, firefox } from 'playwright-core';
import { installMishaps } from './mishaps.js';
import { Visitor } from './visitor.js';

/** Tests wait for what the page shows, never for a time, so only a failure takes this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE ?? 60_000);

export const IN_FIREFOX = process.env.HETERODOX_BROWSER === 'firefox';
export const DOWNLOADS = mkdtempSync(join(tmpdir(), 'heterodox-'));
process.once('exit', () => rmSync(DOWNLOADS, { recursive: true, force: true }));

/**
 * @param {string} variable It may name the program's path.
 * @param {string[]} names
 */
function findBrowser(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`no ${names[0]} on PATH: install it, or set ${variable} to its path`);
  return path;
}

function launch() {
  if (IN_FIREFOX) {
    // This channel is the ordinary Firefox, driven by WebDriver BiDi. Playwright is held at 1.64,
    // since 1.66 needs `emulation.setMediaFeaturesOverride`, which Firefox 153 lacks.
    return firefox.launch({
      channel: 'moz-firefox',
      downloadsPath: DOWNLOADS,
      executablePath: findBrowser('FIREFOX', ['firefox', 'firefox-esr']),
      firefoxUserPrefs: {
        'ui.prefersReducedMotion': 1,
        'ui.systemUsesDarkTheme': 1,
        'ui.useOverlayScrollbars': 1,
      },
    });
  }
  return chromium.launch({
    executablePath: findBrowser('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
    downloadsPath: DOWNLOADS,
    args: ['--disable-gpu', '--disable-quic'],
  });
}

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

export const server = await serve();
export const browser = await launch();

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 * A test that fails, too, if the page throws, breaks its own policy or asks another host for anything.
 * @param {string} name
 * @param {(visitor: Visitor, page: Page) => Promise<void>} run
 * @param {BrowserContextOptions} device
 */
export function visit(name, run, device = DESKTOP) {
  test(name, async () => {
    const context = await browser.newContext({ ...MEDIA, ...device });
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
      await context.addInitScript(installMishaps);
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
