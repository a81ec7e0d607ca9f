// The backend or the database is away for a while.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit('a dialog says that the backend is away, and Cancel cancels @backend', async (visitor, page) => {
  await visitor.study('1. e4 e5 *');
  const before = await visitor.stored();
  await visitor.mishaps.set({ unreachable: true });
  for (const { button, dialog, field, submit } of [
    { button: 'Details', dialog: '#details', field: '[aria-label=Event]', submit: 'Save' },
    { button: 'Open', dialog: '#opener', field: '#opener-text', submit: 'Open' },
    { button: 'New game', dialog: '#new-game', field: '', submit: 'Start' },
    { button: 'Set up', dialog: '#editor', field: '', submit: 'Analyse' },
  ]) {
    await visitor.press(button);
    if (field) await page.fill(field, '1. d4 *');
    await visitor.press(submit);
    await visitor.sees(`${dialog} .error`, /does not answer|has not loaded/);
    await visitor.press('Cancel');
  }
  // The banner stays for as long as any request waits.
  await visitor.closed('#offline');
  await visitor.mishaps.set({ unreachable: false });
  await visitor.changes(() => visitor.press('Back'));
  assert.deepEqual(await visitor.stored(), before);
});

visit('a database that failed to open is tried again', async (visitor) => {
  await visitor.study('1. e4 e5 *');
  await visitor.mishaps.set({ locked: true });
  await visitor.reload();
  await visitor.sees('#unsaved', 'cannot be opened');
  await visitor.study('1. d4 *');
  await visitor.press('Games');
  await visitor.sees('#library-problem', 'cannot be opened');
  await visitor.press('Close');
  await visitor.mishaps.set({ locked: false });
  await visitor.press('Games');
  await visitor.sees('#library .count', '2 games');
  await visitor.closed('#unsaved');
  assert.equal((await visitor.stored()).games.length, 2);
});
