// ESLint runs from the repository's root, on the page, the npm package, the site and their tests.

import js from '@eslint/js';
import globals from 'globals';

/** The page's folders. Each may import only those before it. */
const FOLDERS = ['backend', 'store', 'board', 'dialogs'];

const oneWay = FOLDERS.map((folder, index) => {
  const allowed = FOLDERS.slice(0, index).map((lower) => `${lower}/`);
  const regex = index === 0 ? '^[.][.]/' : `^[.][.]/(?!${allowed.join('|')})`;
  const message = `Imports run one way: ${FOLDERS.join(' ← ')}.`;
  return {
    files: [`crates/heterodox/web/js/${folder}/*.js`],
    rules: { 'no-restricted-imports': ['error', { patterns: [{ regex, message }] }] },
  };
});

export default [
  { ignores: ['crates/wasm/package/built'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'prefer-const': 'error' },
  },
  { files: ['**/tests/**'], languageOptions: { globals: globals.node } },
  ...oneWay,
];
