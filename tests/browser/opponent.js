// Games against the engine.

/** @import { Wishes } from './visitor.js' */
import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit('the engine plays its series move by move, and undo takes it back', async (visitor, page) => {
  await visitor.start({ family: 'progressive', engine: { colour: 'white', level: 1 } });
  const lengths = await page.evaluateHandle(() => {
    /** @type {Set<number>} */
    const seen = new Set();
    const note = () => seen.add(document.querySelectorAll('#moves > .move').length);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    return seen;
  });
  await visitor.type('e4');
  await visitor.sees('#headline', 'Your series of 3');
  assert.deepEqual(await lengths.evaluate((seen) => [...seen].filter(Boolean)), [1, 2, 3]);
  await visitor.press('Undo');
  await visitor.sees('#headline', 'Your series of 1');
  await visitor.type('e4 e5');
  await visitor.sees('#notice', 'Your turn ends before e5');
  assert.equal(await visitor.score(), '');
});

visit(
  'the engine opens for White, gives a hint, and takes a resignation',
  async (visitor, page) => {
    await visitor.start({ family: 'oz-septimal', engine: { colour: 'black', level: 1 } });
    await visitor.sees('#headline', 'Your turn');
    assert.equal(await page.locator('.square').first().getAttribute('data-square'), 'g1');
    await visitor.press('Hint');
    await visitor.sees('#notice', /^Try \S+$/);
    assert.equal(await page.locator('#arrows .advice').count(), 1);
    await visitor.press('Resign');
    await visitor.press('Resign');
    await visitor.sees('#headline', 'White wins');
    await visitor.type('a5');
    await visitor.sees('#notice', 'The game is over');
  },
);

visit('the engine takes a draw only when it stands worse', async (visitor) => {
  const engine = { colour: 'white', level: 1 };
  await visitor.start({ family: 'relay', fen: 'rq2k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 9', engine });
  await visitor.press('Draw');
  await visitor.sees('#notice', 'declines');
  await visitor.start({ family: 'relay', fen: '4k3/pppp4/8/8/8/8/PPPP4/RQ2K3 w - - 0 9', engine });
  await visitor.press('Draw');
  await visitor.sees('#headline', 'Draw');
});

visit('the engine claims a draw, and its game can be deleted as it replies', async (visitor) => {
  /** @type {Wishes} */
  const game = { family: 'relay', ruleSet: 'chess', engine: { colour: 'white', level: 8 } };
  await visitor.start({ ...game, fen: '7k/8/5K2/8/8/8/8/R7 b - - 99 90' });
  await visitor.sees('#detail', /fifty.*claimed by the engine/i);
  assert.match(await visitor.score(), /^K..$/);
  await visitor.start({ ...game, fen: '7k/8/5K2/8/8/8/8/1R6 w - - 99 90' });
  await visitor.enter('Ra1');
  await visitor.sees('#detail', 'claimed by the engine');
  assert.equal(await visitor.score(), 'Ra1');
  await visitor.press('Undo');
  await visitor.seesScore('');

  await visitor.start({ family: 'relay', engine: { colour: 'white', level: 1 } });
  await visitor.mishaps.set({ slow: 'think' });
  await visitor.enter('e4');
  await visitor.press('Games');
  await visitor.page.locator('#library [aria-label=Delete]').first().click();
  await visitor.mishaps.set({ slow: null });
  await visitor.sees('#headline', 'Your turn');
  await visitor.answer('Delete');
  await visitor.sees('#library .count', '2 games');
});
