// No game is lost.

import assert from 'node:assert/strict';
import { visit } from './harness.js';

visit(
  'a game outlasts a reload, its analysis, another game and a second tab',
  async (visitor, page) => {
    await visitor.start({ family: 'relay', ruleSet: 'pure-zero-relay' });
    await visitor.enter('Qc2 Qc8');
    await page.reload();
    await visitor.sees('#moves', 'Qc8');

    await visitor.mode('Analyse');
    await page.uncheck('#engine-on');
    await visitor.enter('Pxh7');
    await visitor.changes(() => visitor.press('Play'));
    assert.equal(await visitor.score(), 'Qc2 Qc8');
    await visitor.press('Analyse');
    await visitor.sees('#moves', 'Pxh7');

    await visitor.start({ family: 'oz-septimal' });
    await visitor.press('Games');
    await visitor.changes(() => page.locator('.game', { hasText: 'Pure Zero Relay' }).click());
    assert.equal(await visitor.score(), 'Qc2 Qc8');
    await visitor.mode('Play');

    const second = await visitor.secondTab();
    await second.sees('#moves', 'Qc8');
    await second.enter('e4');
    await visitor.sees('#moves', 'e4');
  },
);

visit(
  'Back goes to the game before, and closes what was open on this one @browser',
  async (visitor, page) => {
    await visitor.study('1. d4 *');
    await visitor.study('1. e4 *');
    await visitor.press('Details');
    await page.evaluate(() => history.back());
    await visitor.seesScore('d4');
    assert.ok(await page.locator('#details').isHidden());
  },
);
