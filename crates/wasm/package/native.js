// The WebAssembly module of the rules, ready for use once this is imported.

import { initSync } from './built/rules.js';
import { rulesModule } from './packed.js';

initSync({ module: rulesModule() });

export * from './built/rules.js';
