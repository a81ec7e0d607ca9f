// What someone meets who knows chess, and nothing of these games.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { PHONE, visit } from './harness.js';

/**
 * Waits until all of an element is on the screen, and within the panel that scrolls it.
 * @param {Page} page
 * @param {string} selector
 */
const inSight = (page, selector) =>
  page.waitForFunction((selector) => {
    const part = document.querySelector(selector);
    const { left = 0, top = 0, bottom = 0 } = part?.getBoundingClientRect() ?? {};
    return [top + 2, bottom - 2].every((y) =>
      part?.contains(document.elementFromPoint(left + 8, y)),
    );
  }, selector);

visit('the page speaks of moves and titles, and explains its dots', async (visitor, page) => {
  const isPlain = async () => {
    const options = await page.locator('dialog[open] option').allTextContents();
    const text = [await page.innerText('body'), ...options].join('\n');
    assert.doesNotMatch(
      text,
      /\bpl(y|ies)\b|zero-relay|oz-septimal|nutty-knights|clobberers|black-starts/,
    );
  };
  await page.check('[name=family][value=relay]');
  await isPlain();
  await visitor.start({
    family: 'relay',
    ruleSet: 'wild-zero-relay',
    armies: ['clobberers', 'nutty-knights'],
  });
  await visitor.sees('#title', 'Wild Zero Relay');
  await visitor.sees('#variant', /White: .*Clobberers · Black: .*Nutty Knights/);
  await visitor.sees('#notes', /castl/i);
  await visitor.sees('#marks', 'Joins a crowd');
  for (const { button, dialog } of [
    { button: 'Set up', dialog: '#editor' },
    { button: 'Games', dialog: '#library' },
  ]) {
    await visitor.press(button);
    await visitor.sees(dialog, 'Wild Zero Relay');
    await isPlain();
    await visitor.escape(dialog);
  }
  await visitor.start({ family: 'progressive' });
  await visitor.enter('e4 e5');
  await visitor.sees('#choosers', /Chosen by.*White player.*Black player/);
  await isPlain();
});

visit('the key shows each side moving as on the board, below the rules', async (visitor, page) => {
  await visitor.start({ family: 'relay', armies: ['clobberers', 'nutty-knights'] });
  await inSight(page, '#notes');
  // A Charging Rook slides forward, but goes back only a step.
  const rowsReached = () =>
    page.locator('#officers li:has(.black):has-text("Charging Rook")').evaluate((entry) => {
      const row = (/** @type {Element | null} */ cell) => Number(cell?.getAttribute('y'));
      const rows = [...entry.querySelectorAll('.reach')].map(
        (cell) => row(cell) - row(entry.querySelector('.origin')),
      );
      return { up: -Math.min(...rows), down: Math.max(...rows) };
    });
  assert.deepEqual(await rowsReached(), { up: 1, down: 7 });
  await visitor.press('Flip the board');
  await visitor.sees('#seat-bottom', 'Black');
  assert.deepEqual(await rowsReached(), { up: 7, down: 1 });
  await visitor.press('How the new pieces move');
  await inSight(page, '#officers li:last-child');
});

visit(
  'a phone has a map that a finger can use, and points to the rules',
  async (visitor, page) => {
    await page.check('[name=family][value=oz-septimal]');
    const square = await page.locator('#road-map [aria-label=d4]').boundingBox();
    assert.ok(square && square.width >= 44, `a square of the map is ${square?.width} px wide`);
    await visitor.start({ family: 'oz-septimal' });
    await inSight(page, '#to-rules');
    await visitor.press('How to play');
    await inSight(page, '#notes');
  },
  PHONE,
);

visit(
  'the toolbars stay on a low screen beside five lines',
  async (visitor, page) => {
    await visitor.start({ family: 'progressive' });
    await visitor.enter('e4');
    await visitor.press('Analyse');
    await page.selectOption('#line-count', '5');
    await visitor.press('Series mate?');
    await visitor.sees('#solution', 'no mate');
    await page.locator('#other-lines li').nth(3).waitFor();
    for (const part of ['#steps', '#actions', '#moves .move', '#headline'])
      await inSight(page, part);
  },
  { viewport: { width: 1366, height: 650 } },
);
