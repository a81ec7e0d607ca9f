// The suites run in one process, so that they share a browser.

import { after } from 'node:test';
import { browser, server } from './harness.js';

import './games.js';
import './opponent.js';
import './analysis.js';
import './keeping.js';
import './tabs.js';
import './played.js';
import './stored.js';
import './outages.js';
import './accidents.js';
import './dialogs.js';
import './newcomer.js';
import './study.js';
import './lists.js';
import './editor.js';
import './training.js';
import './definitions.js';
import './access.js';
import './links.js';
import './backends.js';

after(() => Promise.all([browser.close(), server.stop()]));
