// The WebAssembly module, ready for use once this is imported.

import start from './built/native.js';
import { readModule } from './files.js';

await start({ module_or_path: await readModule() });

export * from './built/native.js';
