// A phone, a keyboard alone, and the two themes.

import assert from 'node:assert/strict';
import { IN_FIREFOX, PHONE, visit } from './harness.js';

visit(
  'a phone fits the page, and a tap promotes only when asked @browser',
  async (visitor, page) => {
    await visitor.start({ family: 'oz-septimal', fen: '4k2/P6/7/7/7/7/2K4 w c4,d4,e3 - 0 9' });
    assert.equal(
      await page.evaluate(() => document.documentElement.scrollWidth),
      PHONE.viewport.width,
    );
    assert.equal((await page.locator('#board').boundingBox())?.width, PHONE.viewport.width);
    // Playwright has no touch screen for Firefox.
    const means = IN_FIREFOX ? 'click' : 'tap';
    await visitor[means]('a6', 'a7');
    await visitor.changes(() => page.getByRole('button', { name: 'Knight' })[means]());
    await visitor.play(means, 'e7-e6');
    assert.equal(await visitor.score(), 'a7=N Ke6');
  },
  PHONE,
);

visit('the keyboard alone starts a game and picks from a crowd @browser', async (visitor, page) => {
  const keys = async (/** @type {string} */ names) => {
    for (const name of names.split(' ')) await page.keyboard.press(name);
  };
  const reachBoard = async (/** @type {string} */ key) => {
    for (let presses = 0; presses < 20 && !(await visitor.marked(':focus')); presses++)
      await keys(key);
  };
  // Past the rule set, two armies and three switches, to the opponent.
  await keys(`ArrowRight ${'Tab '.repeat(7)}ArrowRight Enter`);
  await visitor.sees('#title', 'Zero Relay');
  await page.locator('#new-game').waitFor({ state: 'hidden' });
  await reachBoard('Tab');
  assert.equal(await visitor.marked(':focus'), 'a1');
  await visitor.changes(() => keys('Enter ArrowUp Shift+Enter'));
  await keys('/');
  await visitor.changes(() => keys('e 5 Enter'));
  await reachBoard('Shift+Tab');
  await visitor.changes(() => keys('Enter Enter ArrowUp ArrowUp ArrowUp Enter'));
  assert.equal(await visitor.score(), 'Ra2 e5 Pa5');
  await keys('f');
  await page.locator('[role=row]:first-child [data-square=h1]').waitFor();
  assert.equal(await visitor.marked(':focus'), 'a5');
});

visit('the theme follows the system until it is chosen @browser', async (visitor, page) => {
  const isDark = async () => {
    const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    return Number(colour.match(/\d+/)) < 128;
  };
  await visitor.start({ family: 'progressive' });
  assert.equal(await isDark(), true);
  await visitor.press('Light or dark');
  await page.reload();
  await visitor.sees('#headline', 'series');
  assert.equal(await isDark(), false);
});
