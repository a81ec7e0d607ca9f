import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { bytesOf } from './checkout.js';

for (const page of ['README.md', 'docs/javascript.md', 'crates/wasm/package/README.md']) {
  test(`the examples of ${page} run`, () => {
    const examples = [...String(bytesOf(page)).matchAll(/```js\n([^]*?)```/g)];
    assert.ok(examples.length > 0);
    for (const [, code] of examples) {
      // A line that ends in `// → VALUE` says what it gives.
      const checked = code.replace(/^(.+?);\s*\/\/ → (.+)$/gm, 'assert.deepEqual($1, $2);');
      const input = `import assert from 'node:assert/strict';\n${checked}`;
      execFileSync(process.execPath, ['--input-type=module'], { input });
    }
  });
}
