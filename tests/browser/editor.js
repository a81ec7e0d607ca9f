// Setting up a position by hand.

/** @import { Visitor } from './visitor.js' */
import assert from 'node:assert/strict';
import { PHONE, visit } from './harness.js';

/**
 * @param {Visitor} visitor
 * @param {string} tool
 * @param {string} squares
 */
async function apply(visitor, tool, squares) {
  await visitor.press(tool);
  for (const square of squares.split(' ')) await visitor.page.click(`[data-place=${square}]`);
}

visit(
  'a position with a crowd is set up, with the reason while it is not valid',
  async (visitor, page) => {
    await visitor.start({ family: 'relay' });
    await visitor.engineOff();
    await visitor.press('Set up');
    await visitor.press('Clear board');
    await visitor.sees('#editor-verdict', 'King');
    await visitor.press('Analyse');
    await page.locator('#editor-verdict:focus').waitFor();
    await apply(visitor, 'White King', 'e1');
    await apply(visitor, 'Black King', 'e8');
    await apply(visitor, 'White Rook', 'h1 e4 a3');
    await visitor.sees('#editor-verdict', 'Black is in check');
    await apply(visitor, 'Move', 'e4 c2');
    await apply(visitor, 'Remove', 'a3');
    await page.dragAndDrop('#palette [aria-label="White Pawn"]', '[data-place=c2]');
    await page.dragAndDrop('[data-place=e8]', '[data-place=g8]');
    await page.selectOption('#editor-side', 'black');
    await visitor.sees('#editor-verdict', 'Black to move');
    assert.ok(await page.getByLabel('White O-O-O').isDisabled());
    await visitor.press('Analyse');
    await visitor.closed('#editor');
    assert.equal(await visitor.fen(), '6k1/8/8/8/8/8/2(RP)5/4K2R b K - 0 1');
    await visitor.enter('Kf7 Pc7');
    assert.equal((await visitor.save()).moves, '1... Kf7 2. Pc7 *');
  },
);

visit(
  'a Road is set up on a phone, and played from',
  async (visitor, page) => {
    await visitor.press('Cancel');
    await visitor.press('Set up');
    await page.click('#editor summary');
    await page.selectOption('#editor [name=rule-set]', 'oz-septimal');
    await apply(visitor, 'Road', 'c4');
    await visitor.sees('#editor-verdict', /Road.*three/);
    await page.click('[data-place=g5]');
    await page.selectOption('#editor-barred', 'w');
    await visitor.press('Play');
    await visitor.sees('#new-game-title', 'Play from this position');
    await visitor.press('Start');
    await visitor.sees('#headline', 'Your turn');
    assert.equal(await visitor.fen(), 'rnbbknr/ppppppp/7/7/7/PPPPPPP/RNKBBNR w d4,e3,g5 w 0 1');
  },
  PHONE,
);

visit('a typed FEN is drawn, and the move number gives the series', async (visitor, page) => {
  await visitor.press('Cancel');
  await visitor.press('Set up');
  await page.fill('#editor-fen', '4k3/8/8/3Pp3/8/8/8/4K3 w - e6 0 1');
  await page.getByLabel('d5, White Pawn').waitFor();
  assert.equal(await page.inputValue('#editor-passing'), 'e6');
  await page.fill('#editor-number', '4');
  await visitor.sees('#editor-verdict', 'Black’s series of 4, 4 moves left');
  await page.fill('#editor-passing', 'd6');
  await visitor.sees('#editor-verdict', /en passant.*d6/);
});
