// Two tabs on one game: looking never writes, and no write is made on top of one that was not seen.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit('a list that another tab has outdated opens the game as it is now', async (a) => {
  await a.start({ family: 'relay' });
  const b = await a.secondTab();
  await b.mishaps.set({ deaf: true });
  await b.press('Games');
  await b.sees('#library .game', 'Zero Relay');
  await a.enter('e4 e5');
  const stored = await a.stored();
  await b.page.click('#library .game');
  await b.seesScore('e4 e5');
  assert.deepEqual(await b.stored(), stored);
});

visit('looking writes nothing, and a move on a stale board is refused', async (a) => {
  await a.start({ family: 'relay' });
  await a.enter('e4 e5');
  const b = await a.secondTab();
  await b.mishaps.set({ deaf: true });
  await a.enter('Nf3');
  const stored = await a.stored();
  await b.changes(() => b.press('Back'));
  await b.press('Flip the board');
  await b.mode('Analyse');
  await b.enter('e5');
  await b.mode('Play');
  await b.type('d4');
  await b.sees('#notice', 'another tab');
  assert.equal(await b.score(), 'e4 e5 Nf3');
  await b.changes(() => b.press('Back'));
  const looking = await b.fen();
  await b.reload();
  assert.equal(await b.fen(), looking);
  assert.deepEqual(await b.stored(), stored);
  assert.notEqual(await a.fen(), looking);

  await a.enter('Nc6');
  await b.press('Undo');
  await b.sees('#notice', 'another tab');
  assert.equal(await b.score(), 'e4 e5 Nf3 Nc6');
});

visit('a deleted game comes back only when that is asked for', async (a) => {
  await a.start({ family: 'progressive' });
  await a.enter('e4 e5');
  const b = await a.secondTab();
  await b.mishaps.set({ deaf: true });
  await a.press('Games');
  await a.press('Delete');
  await a.answer('Delete');
  await a.sees('#library-empty', 'None yet');
  await b.changes(() => b.press('Back'));
  await b.changes(() => b.press('Forward'));
  await b.type('d4');
  await b.sees('#gone', 'deleted');
  assert.deepEqual((await b.stored()).games, []);
  await b.press('Keep it again');
  await a.sees('#library .game', 'to 1… e5');
  await a.closed('#gone');
});

visit('a game that changed after the question was put is not deleted', async (a) => {
  await a.start({ family: 'progressive' });
  const b = await a.secondTab();
  await b.press('Games');
  await b.press('Delete');
  await a.enter('e4');
  await b.answer('Delete');
  await b.sees('#library .error', 'another tab');
  assert.equal((await b.stored()).games.length, 1);
});

visit('one tab plays the whole of the engine’s series, and the other shows it @browser', async (a) => {
  await a.start({ family: 'progressive', engine: { colour: 'white', level: 1 } });
  const b = await a.secondTab();
  for (const tab of [a, b]) await tab.mishaps.set({ slow: 'think' });
  await a.enter('e4');
  await b.seesScore('e4');
  for (const tab of [a, b]) await tab.mishaps.set({ slow: null });
  for (const tab of [a, b]) await tab.sees('#headline', 'Your series of 3');
  assert.equal(await a.score(), await b.score());
  assert.equal((await a.mishaps.state()).searches + (await b.mishaps.state()).searches, 1);
});

visit('the engine replies once when a tab closes, and when tabs have no locks', async (a) => {
  await a.start({ family: 'relay', engine: { colour: 'white', level: 1 } });
  await a.mishaps.set({ slow: 'think' });
  await a.enter('e4');
  await a.mishaps.holding();
  const b = await a.secondTab();
  await a.page.close();
  await b.sees('#headline', 'Your turn');

  const c = await b.secondTab();
  for (const tab of [b, c]) {
    await tab.page.evaluate(
      () => Object.defineProperty(navigator, 'locks', { value: undefined }) && 0,
    );
    await tab.mishaps.set({ slow: 'think' });
  }
  await b.enter('Ke2');
  for (const tab of [b, c]) await tab.mishaps.holding();
  await c.mishaps.set({ deaf: true });
  await b.mishaps.set({ slow: null });
  await b.sees('#headline', 'Your turn');
  const stored = await b.stored();
  await c.mishaps.set({ slow: null });
  await c.seesScore(await b.score());
  assert.deepEqual(await c.stored(), stored);
});

visit('two tabs keep each other’s edits, and replace one only knowingly', async (a) => {
  await a.study('1. e4 e5 1-0');
  const b = await a.secondTab();
  await b.engineOff();
  for (const { button, dialog, field } of [
    { button: 'Comment', dialog: '#comment', field: '#comment-after' },
    { button: 'Details', dialog: '#details', field: '[aria-label=Event]' },
  ]) {
    await b.press(button);
    await b.page.fill(field, 'Second');
    await a.press(button);
    await a.page.fill(field, `First ${button}`);
    await a.press('Save');
    await b.sees('#moves', `First ${button}`);
    await b.press('Save');
    await b.sees(`${dialog} .error`, `First ${button}`);
    await b.press('Save');
    await b.closed(dialog);
    await a.page.locator('#moves', { hasText: 'First' }).waitFor({ state: 'hidden' });
  }
  assert.ok(await a.page.locator('[data-command=undo-edit]').isDisabled());
  assert.match((await a.save()).pgn, /Event "Second".* e5 \{ Second \} 1-0$/);

  await b.mishaps.set({ deaf: true });
  for (const { tab, tag } of [
    { tab: b, tag: 'White' },
    { tab: a, tag: 'Black' },
  ]) {
    await tab.press('Details');
    await tab.page.fill(`#tags [aria-label=${tag}]`, `Mr ${tag}`);
  }
  for (const tab of [a, b]) {
    await tab.press('Save');
    await tab.closed('#details');
  }
  assert.match((await b.save()).pgn, /White "Mr White".*Black "Mr Black"/);
});

visit(
  'what a full browser could not keep becomes a game of its own, not an overwrite',
  async (a) => {
    await a.start({ family: 'relay' });
    const b = await a.secondTab();
    await a.mishaps.set({ full: true });
    await a.enter('e4');
    await b.enter('d4');
    await a.mishaps.set({ full: false });
    await a.enter('e5');
    await a.closed('#unsaved');
    await b.press('Games');
    await b.sees('#library .game', 'to 1… e5');
    await b.sees('#library .game', 'to 1. d4');
  },
);
