// Games by definition.

import assert from 'node:assert/strict';
import { IN_FIREFOX, PHONE, visit } from './harness.js';

const CAMELS = `[Zoë 1:gardner]
maxRank = 6
customPiece1 = l:L
promotedPieceType = l:q
promotionRegionWhite = *5 *6
startFen = 4k/4p/5/5/1L3/K4 w - - 0 1`;

visit('the editor points at a fault, shows the game, and loses no text @backend', async (visitor, page) => {
  const openEditor = async () => {
    await page.check('[name=family][value=defined]');
    await visitor.press('Write your own');
  };
  await openEditor();
  await visitor.sees('#definition-key', /Camel.*leaps three squares one way/);
  const text = '[mine:chess]\n\ncannon = c\nmustCaptrue = <b>';
  await page.fill('#definition-text', text);
  await visitor.sees('#definition-verdict', /^Line 4: mustCaptrue: .*did you mean mustCapture/);
  await visitor.press('Play');
  await page.locator('#definition-text:focus').waitFor();
  await page.keyboard.type('#');
  await visitor.sees('#definition-key', /Hops.*Cannon/);

  await page.selectOption('#definition-source', 'shako');
  await visitor.sees('#definition-words', 'The board is 10×10');
  assert.match(await page.inputValue('#definition-text'), /^\[my-shako\]\n[^]*cannon = c\n/);
  await visitor.escape('#definition');
  await visitor.reload();
  await openEditor();
  await visitor.seesValue('#definition-text', text.replace('mustCaptrue', '#'));
});

visit(
  'a game of one’s own is played on a phone, and a friend needs only its link',
  async (ann, _, stranger) => {
    const means = IN_FIREFOX ? 'click' : 'tap';
    await ann.define(CAMELS);
    await ann.sees('#title', 'Zoë 1');
    await ann.sees('#notes', 'The board is 5×6');
    await ann[means]('b2', 'c5');
    await ann.sees('#picker', 'No promotion');
    await ann.changes(() => ann.press('Promoted Camel'));
    await ann.sees('[data-unit=Lc5]', '+L');

    const bob = await stranger(await ann.copyLink());
    await bob.sees('#officers', 'Promoted Camel');
    await bob[means]('e6', 'd6');
    await bob.sees('#notice', 'check');
    await bob.play(means, 'e5-e4');
    assert.equal(await bob.fen(), '4k/2+L2/4p/5/5/K4 w - - 0 2');
    const { name, pgn } = await bob.save();
    assert.match(name, /_Zoë-1\.pgn$/);
    await ann.study(pgn);
    assert.equal(await ann.fen(), await bob.fen());
    await bob.press('Games');
    await bob.sees('#library .game small', /· Zoë 1 · /);
    await bob.escape('#library');
    await bob.press('Edit or copy the definition');
    await bob.sees('#definition-key', 'Promoted Camel');
  },
  PHONE,
);

visit(
  'Chess960 is found, shuffled, castled in, and played by the engine',
  async (visitor, page) => {
    await page.check('[name=family][value=defined]');
    await page.fill('#definitions [type=search]', 'bobby');
    assert.deepEqual(await page.locator('#definition-list strong').allTextContents(), ['Chess960']);
    await page.getByLabel('Start from a shuffled array').waitFor();
    await page.evaluate(() => (Math.random = () => 0));
    await visitor.start({ family: 'defined', engine: { colour: 'black', level: 1 } });
    await visitor.sees('#headline', 'Your turn');
    await visitor.sees('#title', 'Chess960');
    assert.doesNotMatch(await visitor.fen(), /^rnbqkbnr/);

    await visitor.start({ family: 'defined', fen: '1rk4r/8/8/8/8/8/8/1RK4R w HBhb - 0 1' });
    await visitor.play('click', 'c1-h1');
    await visitor.play('drag', 'c8-b8');
    await visitor.seesScore('O-O O-O-O');
  },
);

visit('a defined game is set up, with its checks and its castling', async (visitor, page) => {
  await visitor.start({ family: 'defined', definition: '3check' });
  await visitor.engineOff();
  await visitor.press('Set up');
  await visitor.sees('#editor-rules', 'Three-check');
  await page.getByLabel('White’s checks left').fill('1');
  await page.getByLabel('Black O-O-O').uncheck();
  await page.dragAndDrop('[data-place=f1]', '[data-place=c4]');
  await visitor.press('Analyse');
  await visitor.sees('#seat-bottom', '1 check to give');
  assert.match(await visitor.fen(), / w KQk - 1\+3 0 1$/);
  await visitor.enter('Bxf7');
  await visitor.sees('#headline', 'White wins');
});
