// Nothing is played, dropped or stored by accident, and the page does not mislead.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit(
  'a click on another unit is a change of mind, and joining it is asked for',
  async (visitor, page) => {
    await visitor.start({ family: 'relay' });
    await visitor.click('g1', 'e2');
    assert.equal(await visitor.marked('.picked'), 'e2');
    await visitor.changes(() => visitor.click('e4'));
    await page.mouse.click(...(await visitor.point('g8')));
    await page.mouse.dblclick(...(await visitor.point('e7')));
    await visitor.click('b8', 'd7');
    await visitor.changes(() => visitor.press('Join on d7'));
    await visitor.click('h1');
    await page.keyboard.down('Shift');
    await visitor.changes(() => visitor.click('h2'));
    assert.equal(await visitor.score(), 'e4 Nd7 Rh2');
  },
);

visit('a refused click on the Road does not pick the Road up', async (visitor, page) => {
  await visitor.start({ family: 'oz-septimal' });
  await visitor.click('d2', 'd4');
  await visitor.sees('#notice', /d4/);
  assert.equal(await visitor.marked('.picked'), '');
  await visitor.click('d3', 'c2');
  await page.mouse.dblclick(...(await visitor.point('c4')));
  await visitor.sees('#notice', /c4/);
  await visitor.click('c3');
  await visitor.play('click', 'd4-d5');
  assert.equal(await visitor.score(), 'Yd4-d5');
});

visit('a double click promotes to the strongest officer', async (visitor, page) => {
  await visitor.start({ family: 'relay', fen: '8/P7/7k/8/8/8/p7/4K3 w - - 0 9' });
  for (const [from = '', to = ''] of [
    ['a7', 'a8'],
    ['a2', 'a1'],
  ]) {
    await visitor.click(from);
    await visitor.changes(async () => page.mouse.dblclick(...(await visitor.point(to))));
  }
  assert.equal(await visitor.score(), 'a8=Q a1=Q+');
});

visit(
  'a board that takes no move says why, and an earlier position says what it is',
  async (visitor, page) => {
    await visitor.start({ family: 'progressive', engine: { colour: 'white', level: 1 } });
    await visitor.mishaps.set({ slow: 'think' });
    await visitor.enter('e4');
    await visitor.click('e7');
    await visitor.sees('#notice', 'engine’s turn');
    await visitor.changes(() => visitor.press('Start'));
    await visitor.sees('#headline', 'An earlier position');
    await visitor.mishaps.set({ slow: null });
    await page.locator('#moves > .move').nth(2).waitFor();
    await visitor.click('d2');
    await visitor.sees('#notice', 'press Analyse');
    await visitor.sees('#detail', 'The start');
    await visitor.press('Back to the game');
    await visitor.sees('#headline', 'Your series of 3');
  },
);

visit('a failed search says so, and can be tried again @backend', async (visitor, page) => {
  await visitor.start({ family: 'progressive', engine: { colour: 'white', level: 1 } });
  await visitor.mishaps.set({ failing: 'think' });
  await visitor.enter('e4');
  await visitor.sees('#headline', 'The engine could not move');
  assert.equal(await page.locator('.spinner').count(), 0);
  await visitor.mishaps.set({ failing: null });
  await visitor.press('Try again');
  await visitor.sees('#headline', 'Your series of 3');

  await visitor.mishaps.set({ failing: 'think' });
  await visitor.press('Hint');
  await visitor.sees('#notice', 'server failed');
  await visitor.press('Analyse');
  await visitor.sees('#line', 'server failed');
  await visitor.mishaps.set({ failing: 'solve' });
  await visitor.press('Try again');
  await visitor.sees('#score', /\d/);
  await visitor.press('Series mate?');
  await visitor.sees('#solution', 'The search failed');
});

visit(
  'an offer of a draw stands while one looks around, and lapses with a move',
  async (visitor) => {
    const engine = { colour: 'white', level: 1 };
    await visitor.start({
      family: 'relay',
      fen: '4k3/pppp4/8/8/8/8/PPPP4/RQ2K3 w - - 0 9',
      engine,
    });
    await visitor.mishaps.set({ slow: 'think' });
    await visitor.press('Draw');
    await visitor.mishaps.holding();
    await visitor.enter('a3');
    await visitor.sees('#notice', 'lapsed');
    await visitor.mishaps.set({ slow: null });
    await visitor.sees('#headline', 'Your turn');

    await visitor.mishaps.set({ slow: 'think' });
    await visitor.press('Draw');
    await visitor.mishaps.holding();
    await visitor.press('Flip the board');
    await visitor.sees('#seat-bottom', 'Heterodox');
    await visitor.sees('#notice', 'considering');
    await visitor.changes(() => visitor.press('Back'));
    await visitor.mishaps.set({ slow: null });
    await visitor.sees('#headline', 'Draw');
  },
);

visit('a double click or a second Enter stores one game', async (visitor, page) => {
  await visitor.engineOff();
  await page.check('[name=opponent][value=friend]');
  await page.dblclick('#new-game footer .primary');
  await visitor.closed('#new-game');
  await page.dblclick('#mode-analyse');
  await page.dblclick('#open');
  await page.fill('#opener-text', '1. e4 e5 *');
  await page.dblclick('#opener footer .primary');
  await visitor.seesScore('e4 e5');
  await visitor.study('1. e4 e5 *');
  assert.equal((await visitor.stored()).games.length, 2);

  await visitor.press('New game');
  await visitor.mishaps.set({ slow: 'position' });
  await page.press('#new-game-fen', 'Enter');
  await page.press('#new-game-fen', 'Enter');
  await visitor.mishaps.holding();
  assert.equal((await visitor.mishaps.state()).held, 1);
  await visitor.mishaps.set({ slow: null });
  await visitor.closed('#new-game');
  assert.equal((await visitor.stored()).games.length, 3);
});

visit('the unit that was chosen by its button is the one dragged', async (visitor, page) => {
  await visitor.start({ family: 'relay' });
  await visitor.enter('Qc2 a6');
  await page.locator('#typed').blur();
  await visitor.click('c2');
  await visitor.press('Pawn');
  await visitor.play('drag', 'c2-e4 a6-a5');
  await visitor.seesScore('Qc2 a6 Pce4 a5');
  await visitor.changes(() => page.keyboard.press('ArrowLeft'));
  await visitor.changes(() => page.keyboard.press('ArrowRight'));

  await visitor.play('drag', 'c2-d2 a5-a4');
  await visitor.click('Pd2');
  await visitor.play('drag', 'd2-d3');
  assert.match(await visitor.fen(), /\/3P4\/PP1QPPPP\//);
});

visit('Esc loses nothing that was typed, and Cancel drops it @browser', async (visitor, page) => {
  const fen = '4k3/8/8/8/8/8/8/R3K3 w - - 0 9';
  await page.fill('#new-game-fen', fen);
  await visitor.escape('#new-game');
  await visitor.press('New game');
  assert.equal(await page.inputValue('#new-game-fen'), fen);
  await visitor.study('1. e4 e5 *');
  for (const { button, dialog, field } of [
    { button: 'Comment', dialog: '#comment', field: '#comment-after' },
    { button: 'Details', dialog: '#details', field: '[aria-label=Event]' },
  ]) {
    await visitor.press(button);
    await page.fill(field, 'Half a thought');
    await visitor.escape(dialog);
    await visitor.sees('#notice', 'not saved');
    await visitor.press(button);
    assert.equal(await page.inputValue(field), 'Half a thought');
    await visitor.press('Cancel');
    await visitor.press(button);
    assert.equal(await page.inputValue(field), '');
    await visitor.escape(dialog);
  }
});
