// Starts the browser that is installed.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

export const IN_FIREFOX = process.env.HETERODOX_BROWSER === 'firefox';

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

/** @param {string} [downloadsPath] */
export function launch(downloadsPath) {
  if (IN_FIREFOX) {
    // This channel is the ordinary Firefox, driven by WebDriver BiDi. Playwright is held at 1.64,
    // since 1.66 needs `emulation.setMediaFeaturesOverride`, which Firefox 153 lacks.
    return firefox.launch({
      channel: 'moz-firefox',
      downloadsPath,
      executablePath: findBrowser('FIREFOX', ['firefox', 'firefox-esr']),
      firefoxUserPrefs: {
        'ui.prefersReducedMotion': 1,
        'ui.systemUsesDarkTheme': 1,
        'ui.useOverlayScrollbars': 1,
      },
    });
  }
  // The shell comes first: it builds no window around each page, and so takes half the time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return chromium.launch({
    executablePath: findBrowser('CHROMIUM', names),
    downloadsPath,
    args: ['--disable-gpu', '--disable-quic'],
  });
}
