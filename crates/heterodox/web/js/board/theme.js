// Light or dark: the system's choice, until the button says otherwise.

import { find } from './dom.js';

const KEY = 'heterodox.theme';

export function wireTheme() {
  const { dataset } = document.documentElement;
  find('#theme').addEventListener('click', () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    dataset.theme = (dataset.theme ?? system) === 'dark' ? 'light' : 'dark';
    try {
      localStorage.setItem(KEY, dataset.theme);
    } catch {
      // If the storage is full, the choice lasts until a reload.
    }
  });
  try {
    const chosen = localStorage.getItem(KEY);
    if (chosen) dataset.theme = chosen;
  } catch {
    // A browser that keeps nothing gets the system's theme.
  }
}
