// Puzzles, the review of a game, and problems.

/** @import { Page } from 'playwright-core' */
/** @import { Visitor } from './visitor.js' */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { PHONE, visit } from './harness.js';

/**
 * Starts the first of a game's puzzles that passes a test, and returns it.
 * @param {Visitor} visitor
 * @param {Page} page
 * @param {string} game
 * @param {(puzzle: {turns: number, line: string[]}) => boolean} isWanted
 */
async function startPuzzle(visitor, page, game, isWanted) {
  const file = new URL(`../../crates/heterodox/web/puzzles/${game}.jsonl`, import.meta.url);
  const lines = (await readFile(file, 'utf8')).trim().split('\n');
  const puzzles = lines.map((line) => JSON.parse(line));
  const number = puzzles.findIndex(isWanted) + 1;
  await page.click('#to-puzzles');
  await page.selectOption('#puzzles-game', game);
  await page.locator(`#puzzles-list[data-game="${game}"] button:nth-child(${number})`).click();
  await visitor.sees('#puzzle-name', `Puzzle ${number} of`);
  await visitor.closed('#puzzles');
  return puzzles[number - 1];
}

visit('a wrong try is refuted, a right one is kept @backend', async (visitor, page) => {
  await visitor.press('Cancel');
  const { line } = await startPuzzle(visitor, page, 'zero-relay', ({ turns }) => turns === 2);
  const example = (await page.getAttribute('#typed', 'placeholder'))?.split(', as ')[1];
  await visitor.type(example ?? '');
  await visitor.sees('#puzzle-verdict', /^No: after \S+ there is no mate in time/);
  assert.equal(await page.locator('#moves > .move').count(), 2);

  await page.click('#puzzle-again');
  await visitor.sees('#puzzle-verdict', /^$/);
  await visitor.type(line[0]);
  await visitor.sees('#puzzle-verdict', 'Right');
  await page.click('#puzzle-solution');
  await visitor.sees('#headline', 'wins');
  assert.deepEqual((await visitor.stored()).games, []);
});

visit(
  'a series is solved, and that outlasts a reload',
  async (visitor, page) => {
    await visitor.press('Cancel');
    const { line } = await startPuzzle(visitor, page, 'progressive', () => true);
    await visitor.sees('#puzzle-task', 'mates in this series');
    await visitor.type(line.join(' '));
    await visitor.sees('#puzzle-verdict', 'Solved');
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await visitor.reload();
    await visitor.press('Cancel');
    await page.click('#to-puzzles');
    await visitor.sees('#puzzles-count', /^1 of \d+ solved/);
    await visitor.press('Next unsolved');
    await visitor.sees('#puzzle-name', 'Puzzle 2 of');
  },
  PHONE,
);

visit('a review marks the blunder, and leads to the better line @backend', async (visitor, page) => {
  await visitor.study('1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0');
  await page.click('#review-start');
  await visitor.sees('#review-status', /^Review: \d mistake/);
  await visitor.sees('#review-marks li:last-child', /3… Nf6\?\?.*Allows mate/);
  const points = await page.getAttribute('#review-graph polygon', 'points');
  assert.equal(points?.split(' ').length, 8 + 2);
  await visitor.changes(() => page.locator('#review-marks .better').last().click());
  await visitor.sees('#headline', 'White to move');
  await visitor.sees('#moves .variation', /^3… /);
  await visitor.changes(() => page.click('#review-graph', { position: { x: 1, y: 9 } }));
  assert.match(await visitor.fen(), /^rnbqkbnr\/pppppppp\/8\/8\/8\/8\//);
});

visit('a problem is solved from Set up, and shown on the board @backend', async (visitor, page) => {
  await visitor.study('[Variant "chess"]\n[FEN "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]\n\n*');
  await visitor.press('Set up');
  await visitor.sees('#editor-verdict', 'White');
  await page.fill('#editor-stipulation', 'r#2');
  await visitor.press('Solve');
  await visitor.sees('#editor .error', 'is not a stipulation');
  await page.fill('#editor-stipulation', '#2');
  await page.fill('#editor-twin', 'mirror');
  await page.press('#editor-twin', 'Enter');
  await visitor.sees('#editor-solution', '1. Rh6! zugzwang');
  await visitor.press('Show the solution on the board');
  await visitor.sees('#moves', /Rh6!.*Rh5\?/);
  assert.match(await visitor.fen(), /^5Kbk\/6pp\/6P1\/8\/8\/8\/8\/7R w/);
});
