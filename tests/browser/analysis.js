// Opening records, and analysing them.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { visit } from './harness.js';

/** @param {string} name */
const record = (name) => fileURLToPath(new URL(`../vectors/records/${name}`, import.meta.url));

visit('a score sheet is stepped through, and its mate is found @backend', async (visitor, page) => {
  await visitor.paste(await readFile(record('poc-10.txt'), 'utf8'));
  await visitor.sees('#headline', 'Black wins');
  await visitor.changes(() => page.keyboard.press('Home'));
  await visitor.press('Series mate?');
  await visitor.sees('#solution', 'White has no mate');
  await visitor.changes(() => page.locator('#moves .move', { hasText: 'f4' }).click());
  await visitor.changes(() => page.keyboard.press('ArrowLeft'));
  await visitor.sees('#headline', 'Black’s series of 4');
  await visitor.sees('#depth', 'Black mates in 4 moves');
  await visitor.press('Series mate?');
  await visitor.sees('#solution', 'Black mates in 4 moves');
  await page.locator('#solution .move').last().click();
  await visitor.sees('#headline', 'Black wins');
});

visit('several lines are shown, and one is followed @backend', async (visitor, page) => {
  await visitor.paste('[Variant "chess"]\n[FEN "k7/8/1K6/8/8/8/7R/6R1 w - - 0 1"]\n\n*');
  await page.selectOption('#line-count', '2');
  await visitor.sees('#other-lines li', /#1.*R[gh]8#/);
  assert.equal(await page.locator('#other-lines li').count(), 1);
  await visitor.sees('#line', /R[gh]8#/);
  await page.locator('#other-lines .move').click();
  await visitor.sees('#headline', 'White wins');
});

visit('variations are tried, promoted and saved with the comments', async (visitor, page) => {
  await visitor.paste(await readFile(record('variations.pgn'), 'utf8'));
  await visitor.sees('.variation + .variation', '2. Nf3!');
  await page.uncheck('#engine-on');
  await visitor.changes(() => visitor.press('Back'));
  await visitor.play('click', 'c1-f4');
  assert.equal(await visitor.score(), 'd4!? d5 c4');
  await visitor.press('Main line');
  await visitor.sees('#moves > .move', 'Bf4');
  const { pgn } = await visitor.save();
  assert.doesNotMatch(pgn, /Variant/);
  const moves = '{ hi (x } 1. d4 $5 1... d5 (1... Nf6 2. c4 (2. Nf3 $1)) 2. Bf4 (2. c4 { e6 }) *';
  assert.ok(pgn.includes(moves), pgn);
});

visit('files are read in their own encoding, and a bad game is located @backend', async (visitor, page) => {
  await visitor.press('Cancel');
  await visitor.press('Open');
  await page.setInputFiles('#opener-file', record('latin-1.pgn'));
  await visitor.sees('#seat-bottom', 'René');
  await visitor.press('Open');
  await page.setInputFiles('#opener-file', record('bad-game-between.pgn'));
  await visitor.sees('#opener .fault', /\b7\b.*Ke3/);
  await page.locator('#opener .game').last().click();
  await visitor.sees('#moves', 'd4');
});

visit('a FEN finds its game, and can be played on from', async (visitor, page) => {
  const fen = '3k3/7/7/3R3/3P3/7/K6 b c4,d4,e3 - 0 1';
  await visitor.paste(fen);
  await visitor.sees('#opener .warning', 'Read as Oz Septimal');
  await page.locator('#opener .game').click();
  await visitor.sees('#title', /Oz/);
  await visitor.sees('#score', /^[+#]\d/);
  await visitor.press('Play on');
  await visitor.press('Start');
  await visitor.sees('#seat-top', 'Heterodox level');
  await visitor.sees('#headline', 'Your turn');
});

visit('names and comments stay text', async (visitor, page) => {
  const markup = '<img src=x><b id=planted>bold</b>';
  await visitor.paste(`[White "${markup}"]\n\n1. e4 {${markup}} *`);
  await visitor.sees('#seat-bottom', markup);
  await visitor.sees('#moves .remark', markup);
  await visitor.press('Games');
  await visitor.sees('#library .game', markup);
  assert.equal(await page.locator('#planted').count(), 0);
});
