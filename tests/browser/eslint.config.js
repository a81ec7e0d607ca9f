// ESLint runs from the repository's root, on the page, the npm package, the site and their tests.

import js from '@eslint/js';
import globals from 'globals';

/** The files that are older than this check. */
const RELEASE_1 = [
  'crates/heterodox/web/js/{analysis,api,arrows,board,controls,dom,grid,guide,main,movelist,mover}.js',
  'crates/heterodox/web/js/{notice,opener,opponent,picker,pieces,protocol,setup,shelf,status}.js',
  'crates/heterodox/web/js/{table,theme,tray,tree}.js',
  'tests/browser/{access,analysis,games,harness,keeping,main,opponent,visitor}.js',
];

export default [
  { ignores: [...RELEASE_1, 'crates/wasm/package/built'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'prefer-const': 'error' },
  },
  { files: ['**/tests/**'], languageOptions: { globals: globals.node } },
];
