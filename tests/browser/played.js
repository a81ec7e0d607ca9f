// What was played stays apart from what was tried, with its result, and edits can be undone.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit('a move tried after the end does not join the game or change its result', async (visitor) => {
  await visitor.study('1. f3 e5 2. g4 1-0');
  await visitor.enter('Qh4');
  await visitor.sees('#headline', 'Black wins in this line');
  await visitor.sees('#moves .result', '1–0');
  assert.equal(await visitor.score(), 'f3 e5 g4');
  const { pgn, moves } = await visitor.save();
  assert.equal(moves, '1. f3 e5 2. g4 (2. g4 Qh4#) 1-0');

  await visitor.study(pgn.replaceAll('] ', ']\n'));
  await visitor.sees('#moves .aside', /Tried, not played\s*2… Qh4#$/);
  assert.equal((await visitor.save()).moves, moves);
});

visit(
  'the result outlasts a promotion, and a file says which line it has',
  async (visitor, page) => {
    await visitor.study('1. e4 e5 (1... c5 2. Nf3) 2. d4 0-1');
    await visitor.goTo('c5');
    await visitor.press('Main line');
    await visitor.seesScore('e4 c5 Nf3');
    await visitor.sees('.variation', /d4\s*0–1 · as played/);
    assert.equal(
      (await visitor.save('The game played')).moves,
      '1. e4 e5 (1... c5 2. Nf3) 2. d4 0-1',
    );
    assert.match(
      (await visitor.save('The main line')).moves,
      /^1\. e4 c5 \(1\.\.\. e5 2\. d4 \{.*0-1 \}\) 2\. Nf3 \*$/,
    );
    await visitor.reload();
    await visitor.engineOff();
    await visitor.goTo('e5');
    assert.ok(await page.locator('[data-command=delete]').isDisabled());
    await visitor.press('Main line');
    await visitor.sees('#moves .result', '0–1');
    assert.equal((await visitor.save()).moves, '1. e4 e5 (1... c5 2. Nf3) 2. d4 0-1');
  },
);

visit('moves tried during a game are not in the game that is resigned', async (visitor) => {
  await visitor.start({ family: 'relay' });
  await visitor.mode('Analyse');
  await visitor.enter('d4');
  assert.equal((await visitor.save()).moves, '1. d4 *');
  await visitor.mode('Play');
  await visitor.enter('e4 e5');
  await visitor.mode('Analyse');
  await visitor.enter('Nf3 Nc6');
  await visitor.mode('Play');
  await visitor.press('Resign');
  await visitor.answer('Resign');
  await visitor.sees('#headline', 'Black wins');
  assert.equal((await visitor.save()).moves, '1. e4 e5 0-1');
  await visitor.mode('Analyse');
  assert.equal((await visitor.save()).moves, '1. e4 (1. d4) 1... e5 (1... e5 2. Nf3 Nc6) 0-1');
});

visit(
  'undoing an edit leaves the moves that were played or taken back since',
  async (visitor, page) => {
    await visitor.start({ family: 'relay' });
    await visitor.enter('e4');
    await visitor.mode('Analyse');
    await visitor.enter('c5 Nf3');
    await visitor.goTo('c5');
    await visitor.press('Delete');
    await visitor.sees('#notice', '2 moves deleted');
    await page.keyboard.press('Control+z');
    await visitor.sees('.variation', 'Nf3');
    await visitor.press('Redo');
    await visitor.closed('.variation');
    await visitor.mode('Play');
    await visitor.enter('e5');
    await visitor.mode('Analyse');
    await visitor.press('Undo');
    await visitor.sees('.variation', 'Nf3');
    assert.equal((await visitor.save()).moves, '1. e4 e5 (1... c5 2. Nf3) *');

    await visitor.goTo('e5');
    await visitor.press('Comment');
    await page.fill('#comment-after', 'Solid');
    await visitor.press('Save');
    await visitor.sees('#moves .remark', 'Solid');
    await visitor.mode('Play');
    await visitor.type('d4 d5 c4');
    await visitor.seesScore('e4 e5 d4 d5 c4');
    for (const score of ['e4 e5 d4 d5', 'e4 e5 d4']) {
      await visitor.press('Undo');
      await visitor.seesScore(score);
    }
    await visitor.mode('Analyse');
    await page.keyboard.press('Control+z');
    await visitor.closed('#moves .remark');
    assert.equal(
      (await visitor.save()).moves,
      '1. e4 e5 (1... c5 2. Nf3) 2. d4 (2. d4 d5 3. c4) *',
    );
  },
);

visit(
  'an unfinished record takes a tried line when told to, and gives it back',
  async (visitor) => {
    await visitor.study('1. f3 e5 2. g4 *');
    await visitor.enter('Qh4');
    assert.equal(await visitor.score(), 'f3 e5 g4');
    await visitor.press('Main line');
    await visitor.sees('#moves .result', '0–1');
    await visitor.press('Undo');
    await visitor.seesScore('f3 e5 g4');
    assert.equal((await visitor.save()).moves, '1. f3 e5 2. g4 (2. g4 Qh4#) *');
  },
);

visit('Undo takes back a resignation or a draw, and no move with it', async (visitor) => {
  await visitor.start({ family: 'relay' });
  await visitor.press('Resign');
  await visitor.answer('Resign');
  await visitor.sees('#headline', 'Black wins');
  await visitor.press('Undo');
  await visitor.sees('#headline', 'White to move');
  await visitor.enter('e4 e5');
  for (const [button = '', answer = ''] of [
    ['Resign', 'Resign'],
    ['Draw', 'Agree'],
  ]) {
    await visitor.press(button);
    await visitor.answer(answer);
    await visitor.sees('#moves .result', /\S/);
    await visitor.press('Undo');
    await visitor.sees('#headline', 'White to move');
    assert.equal(await visitor.score(), 'e4 e5');
  }
  await visitor.changes(() => visitor.press('Undo'));
  assert.equal(await visitor.score(), 'e4');
  await visitor.mode('Analyse');
  await visitor.sees('.variation', 'e5');
});

visit(
  'with storage full nothing is lost, and it is kept once there is room @browser',
  async (visitor, page) => {
    await visitor.start({ family: 'oz-septimal' });
    await visitor.start({ family: 'relay' });
    await visitor.enter('e4');
    await visitor.mishaps.set({ full: true });
    await visitor.enter('e5');
    await visitor.sees('#unsaved', 'cannot keep');
    await visitor.mode('Analyse');
    await visitor.enter('Nf3');
    await visitor.mode('Play');
    assert.equal(await visitor.score(), 'e4 e5');
    await visitor.start({ family: 'progressive' });
    await visitor.press('Games');
    await page.locator('#library .game', { hasText: 'Zero Relay' }).click();
    await visitor.seesScore('e4 e5');

    await visitor.mishaps.set({ full: false });
    await visitor.press('Games');
    await page
      .locator('#library li', { hasText: 'Oz' })
      .getByRole('button', { name: 'Delete' })
      .click();
    await visitor.answer('Delete');
    await visitor.closed('#unsaved');
    await visitor.reload();
    await visitor.mode('Analyse');
    assert.equal((await visitor.save()).moves, '1. e4 e5 (1... e5 2. Nf3) *');
    assert.equal((await visitor.stored()).games.length, 2);
  },
);

visit(
  'a game entered under Analyse is saved as one, and reopens as itself',
  async (visitor, page) => {
    await visitor.press('Cancel');
    await visitor.mode('Analyse');
    await visitor.press('Details');
    await page.selectOption('#details-result', '1-0');
    await visitor.press('Save');
    await visitor.closed('#details');
    await visitor.type('e4 e5 Nf3');
    await visitor.seesScore('e4 e5 Nf3');
    const { pgn, moves } = await visitor.save();
    assert.equal(moves, '1. e4 e5 2. Nf3 1-0');
    await visitor.changes(() => visitor.press('Back'));
    await visitor.enter('f4');
    await visitor.study(pgn);
    await visitor.sees('#notice', 'here already');
    await visitor.sees('.variation', 'f4');
    assert.equal((await visitor.stored()).games.length, 1);

    await visitor.study('1. f3 e5 2. g4 Qh4# 0-1');
    await visitor.goTo('e5');
    await visitor.enter('g3');
    await visitor.press('Main line');
    await visitor.seesScore('f3 e5 g3');
    assert.equal((await visitor.save()).moves, '1. f3 e5 2. g3 (2. g4 Qh4#) *');
    await visitor.press('Undo');
    await visitor.sees('#moves .result', '0–1');
    await visitor.goTo('Qh4');
    await visitor.press('Delete');
    await visitor.seesScore('f3 e5 g4');
    assert.equal((await visitor.save()).moves, '1. f3 e5 2. g4 (2. g3) *');
  },
);
