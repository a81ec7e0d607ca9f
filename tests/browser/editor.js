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
  'a position with a crowd is set up, with the reason while it is not valid @backend',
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
    await apply(visitor, 'Road', 'c4 d4');
    await visitor.sees('#editor-verdict', 'one that is not on it');
    await apply(visitor, 'Road', 'c4 g5');
    await page.getByLabel('White may not shift').check();
    await visitor.press('Play');
    await visitor.sees('#new-game-title', 'Play from this position');
    await visitor.press('Cancel');
    await page.getByLabel('g5, Road').waitFor();
    await visitor.press('Play');
    await visitor.sees('#new-game-title', 'Play from this position');
    await visitor.press('Start');
    await visitor.closed('#editor');
    await visitor.sees('#headline', 'Your turn');
    assert.equal(await visitor.fen(), 'rnbbknr/ppppppp/7/7/7/PPPPPPP/RNKBBNR w d4,e3,g5 w 0 1');
  },
  PHONE,
);

visit('a draft outlasts edits, other rules, Esc and a reload', async (visitor, page) => {
  const shows = (/** @type {string} */ fen) => visitor.seesValue('#editor-fen', fen);
  const choose = (/** @type {string} */ rules) =>
    page.selectOption('#editor [name=rule-set]', rules);
  await visitor.start({ family: 'ordinary-progressive' });
  await visitor.press('Set up');
  await visitor.sees('#editor-verdict', 'series of 1');
  await page.fill('#editor-fen', '4k3/8/8/3Pp3/8/8/8/8 w - e6 0 3');
  await visitor.sees('#editor-verdict', 'one King');
  await page.getByLabel('d5, White Pawn').waitFor();
  await apply(visitor, 'White King', 'e1');
  await apply(visitor, 'White Pawn', 'a2');
  await shows('4k3/8/8/3Pp3/8/8/P7/4K3 w - e6 0 3');
  await page.getByLabel('Moves made').fill('1');
  await apply(visitor, 'White Pawn', 'b2');
  await page.selectOption('#editor-side', 'black');
  await visitor.sees('#editor-verdict', 'Black’s series of 4, 3 moves left');
  await page.selectOption('#editor-side', 'white');
  const fen = '4k3/8/8/3Pp3/8/8/PP6/4K3 w - - 0 3 1';
  await shows(fen);

  await visitor.escape('#editor');
  await visitor.reload();
  await visitor.press('Set up');
  await shows(fen);
  await page.click('#editor summary');
  await choose('oz-septimal');
  await visitor.sees('#editor-rules', 'Oz');
  await choose('unmoved-zero-relay');
  await apply(visitor, 'Unmoved', 'a2');
  await shows('4k3/8/8/3Pp3/8/8/PP6/4K3 w - e6 0 3 B');
  await choose('wilder-mildewed-zero-relay');
  await apply(visitor, 'Mildew', 'b2');
  await apply(visitor, 'En passant', 'e6');
  await page.getByLabel('b2, White Pawn, Mildew chip').waitFor();
  await shows('4k3/8/8/3Pp3/8/8/PP6/4K3 w - - 0 3 b2:3');

  await visitor.press('Cancel');
  await visitor.press('Set up');
  await shows(await visitor.fen());
});
