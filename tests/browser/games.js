// Each game played through the page, and what is special to it.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit('Progressive is played to mate, by clicks', async (visitor, page) => {
  await visitor.start({ family: 'progressive' });
  await visitor.click('g1');
  assert.equal(await visitor.marked('.target'), 'f3 h3');
  await visitor.play('click', 'b2-b3 e7-e5');
  await visitor.sees('#headline', 'Black’s series of 2');
  await visitor.sees('#detail', 'White piece next, 1 move left');
  assert.equal(await visitor.marked('.last'), 'e5 e7');
  await visitor.play('click', 'c2-c3 f8-a3 c1-a3 f7-f6 f2-f4 f6-f5 g2-g4 d8-h4');
  await visitor.sees('#headline', 'Black wins');
  await visitor.sees('#detail', /checkmate/i);
  assert.equal(await visitor.marked('.check'), 'e1');
  assert.equal(await visitor.score(), 'b3 e5 c3 Ba3 Bxa3 f6 f4 f5 g4 Qh4#');
  assert.equal(await page.locator('#moves .pip.black').count(), 6);
});

visit('Zero Relay is played to mate, by dragging out of a crowd @browser', async (visitor) => {
  await visitor.start({ family: 'relay' });
  await visitor.play('drag', 'd1-c2 e7-e6');
  assert.equal(
    await visitor.square('c2').getAttribute('aria-label'),
    'c2, White Queen, White Pawn',
  );
  await visitor.click('Qc2');
  assert.equal(await visitor.marked('.borrowed'), '');
  await visitor.press('Pawn');
  assert.equal(await visitor.marked('.target:not(.borrowed)'), 'c3 c4');
  assert.equal(await visitor.marked('.borrowed'), 'a4 b2 b3 c5 c6 d2 d3 e4 f5 g6');
  await visitor.play('drag', 'Pc2-e4 e8-e7 Qc2-b2 e7-d6 c1-b2 d6-c5 g1-e2 c5-c4 d2-d4 f7-f6 b1-d2');
  await visitor.sees('#headline', 'White wins');
  assert.equal(await visitor.score(), 'Qc2 e6 Pce4 Ke7 Qb2 Kd6 Bb2 Kc5 Ne2 Kc4 d4 f6 Nd2#');
});

visit('en passant and a quiet move to one square are told apart', async (visitor) => {
  await visitor.start({ family: 'relay', fen: '4k3/8/8/3(QP)p3/8/8/8/4K3 w - e6 0 9' });
  await visitor.click('Pd5', 'e6');
  await visitor.changes(() => visitor.press('No capture'));
  assert.match(await visitor.fen(), /^4k3\/8\/4P3\/3Qp3\//);
  await visitor.changes(() => visitor.press('Undo'));
  await visitor.click('Pd5', 'e6');
  await visitor.changes(() => visitor.press('Capture'));
  assert.match(await visitor.fen(), /^4k3\/8\/4P3\/3Q4\//);
});

visit('fairy officers have a key, and a Pawn promotes to either army', async (visitor, page) => {
  const fen = '4k3/P7/8/8/8/8/8/4K3 w - - 0 9';
  await visitor.start({ family: 'relay', armies: ['clobberers', 'rookies'], fen });
  const officers = [
    'Bede',
    'Cardinal',
    'Chancellor',
    'FAD',
    'Half Duck',
    'Short Rook',
    'Waffle',
    'Woody Rook',
  ];
  assert.deepEqual((await page.locator('#officers b').allTextContents()).sort(), officers);
  assert.equal(await page.locator('#officers li:has-text("Short Rook") .reach').count(), 16);
  await visitor.drag('a7', 'a8');
  await page.locator('#picker[open]').waitFor();
  assert.equal(await page.locator('#picker button').count(), officers.length);
  await page.keyboard.press('Escape');
  await page.locator('#units .held').waitFor({ state: 'detached' });
  assert.equal(await visitor.fen(), fen);
  await visitor.click('a7', 'a8');
  await visitor.changes(() => visitor.press('Half Duck'));
  assert.equal(await visitor.score(), 'a8=U');
});

visit('Oz is played to mate, with a shift, a round trip and a Tornado', async (visitor, page) => {
  await visitor.start({ family: 'oz-septimal' });
  assert.equal(await visitor.marked('.road'), 'c4 d4 e3');
  await visitor.play('click', 'f1-e3');
  await visitor.play('drag', 'd4-d5');
  assert.equal(await visitor.marked('.road'), 'c4 d5 e3');
  await visitor.click('c4');
  await visitor.sees('#selection', 'cannot shift');
  await visitor.click('e3');
  assert.equal(await visitor.marked('.tornado'), 'c2 d1 g2');
  await visitor.click('d1');
  await visitor.sees('#selection', 'By way of d1');
  assert.equal(await visitor.marked('.target'), 'c3');
  await visitor.click('d1');
  assert.equal(await visitor.marked('.picked'), 'd1');
  await visitor.click('e3');
  await visitor.changes(() => visitor.press('Round trip'));
  assert.equal(await page.locator('#arrows .trail circle').count(), 1);
  await visitor.play('click', 'g6-g5 d2-d3 a6-a5 d3-d4 b6-b5 d4-d5');
  await visitor.sees('#headline', 'White wins');
  assert.equal(await visitor.score(), 'Ne3 Yd4-d5 Ne3 g5 d3 a5 d4 b5 d5#');

  await visitor.start({ family: 'oz-septimal', fen: 'k6/2K4/7/P1R4/7/7/7 b c4,d4,e3 - 0 9' });
  await visitor.sees('#explanation', /cannot go to a6.*by way of the Tornado/);

  await visitor.start({ family: 'oz-septimal', fen: '6k/7/p6/R6/7/7/2K4 w a4,b4,c4 - 0 9' });
  await visitor.type('Ra5');
  await visitor.sees('#notice', 'a5 is a Tornado for the Rook on a4');
  await visitor.drag('a4', 'a5');
  await visitor.sees('#selection', 'By way of a5');
  await visitor.click('b3');
  await visitor.sees('#notice', 'cannot go from a5 to b3');
  await visitor.changes(() => visitor.click('e5'));
  assert.equal(await visitor.score(), 'Re5');
});

visit('a Road is chosen on the map, and a bad one is refused', async (visitor, page) => {
  await page.check('[name=family][value=oz-septimal]');
  for (const square of ['a3', 'd4', 'g5']) await visitor.press(square);
  await page.check('[name=switch][value=contiguous-road]');
  await visitor.press('Start');
  await visitor.sees('#new-game .error', /Road/);
  await page.uncheck('[name=switch][value=contiguous-road]');
  await visitor.start({ family: 'oz-septimal' });
  assert.equal(await visitor.marked('.road'), 'a3 d4 g5');
});

visit('a refused move gets its reason, and draws are agreed or claimed', async (visitor) => {
  await visitor.start({
    family: 'relay',
    ruleSet: 'chess',
    fen: '4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 9',
  });
  await visitor.drag('e2', 'c3');
  await visitor.sees('#notice', /check/);
  await visitor.type('hello');
  await visitor.sees('#notice', /hello/);
  await visitor.enter('Kd1 Kh8 Ke1 Kg8 Kd1 Kh8 Ke1 Kg8');
  await visitor.press('Claim draw');
  await visitor.sees('#detail', /threefold/i);
  await visitor.press('Undo');
  await visitor.sees('#headline', 'White to move');
  await visitor.changes(() => visitor.press('Undo'));
  await visitor.press('Draw');
  await visitor.press('Agree');
  await visitor.sees('#detail', /agreement/);
});

visit('a check ends a Scottish series, and is refused early in an Italian one', async (visitor) => {
  await visitor.start({ family: 'ordinary-progressive' });
  await visitor.play('click', 'e2-e4 f7-f6');
  await visitor.sees('#headline', 'Black’s series of 2');
  await visitor.play('click', 'a7-a6 d1-h5');
  await visitor.sees('#headline', 'Black’s series of 4');
  assert.equal(await visitor.score(), 'e4 f6 a6 Qh5+');
  await visitor.sees('#explanation', 'The check ended White’s series, with 2 moves unused');
  await visitor.type('4. g6 gxh5 Kf5');
  await visitor.sees('#notice', /Kf5.*none of the moves/);
  await visitor.type('4. g6, gxh5 e5 d5');
  await visitor.seesScore('e4 f6 a6 Qh5+ g6 gxh5 e5 d5');

  await visitor.start({ family: 'ordinary-progressive', ruleSet: 'italian-progressive' });
  await visitor.play('click', 'e2-e4 f7-f6 a7-a6');
  await visitor.click('d1');
  assert.equal(await visitor.marked('.target'), 'e2 f3 g4');

  await visitor.study(
    '[Variant "italian"]\n[FEN "k7/8/8/8/8/6rr/K7/R7 b - - 0 2 1"]\n\n2... Rh2 *',
  );
  await visitor.sees('#explanation', 'Every escape from check would give check, as Kb1+ does');
});

visit('a crowd that stays gets a chip of mildew', async (visitor) => {
  await visitor.start({ family: 'relay', ruleSet: 'wilder-mildewed-zero-relay' });
  const label = async () => String(await visitor.square('c2').getAttribute('aria-label'));
  await visitor.play('drag', 'd1-c2 a7-a6 h2-h3 a6-a5 h3-h4 h7-h6');
  assert.match(await label(), /mildew 2/);
  await visitor.play('click', 'h4-h5 g7-g6');
  assert.match(await label(), /chip/);
  await visitor.click('Pc2');
  assert.match(await visitor.fen(), / c2:3$/);
});
