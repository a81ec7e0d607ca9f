// Every dialog can be used on every screen.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { PHONE, visit } from './harness.js';

const SCREENS = [
  '320×568',
  '390×844',
  '412×915',
  '430×932',
  '667×375',
  '844×390',
  '820×1180',
  '1280×800',
];

/**
 * On each screen, the top dialog's error and buttons are in sight and uncovered with no scrolling,
 * and nothing in the page or the dialog is too wide.
 * @param {Page} page
 */
async function fitsEveryScreen(page) {
  for (const screen of SCREENS) {
    const [width = 0, height = 0] = screen.split('×').map(Number);
    await page.setViewportSize({ width, height });
    await page.waitForFunction((height) => innerHeight === height, height);
    const faults = await page.evaluate(() => {
      const dialog = [...document.querySelectorAll('dialog[open]')].at(-1);
      const parts = [
        ...(dialog?.querySelectorAll('footer button, .error:not(:empty), .verdict') ?? []),
      ];
      const hidden = parts.filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        const points = [
          [x, top + 2],
          [x, bottom - 2],
          [left + 2, y],
          [right - 2, y],
        ];
        return points.some(([x = 0, y = 0]) => !part.contains(document.elementFromPoint(x, y)));
      });
      const boxes = [document.documentElement, ...(dialog?.querySelectorAll('.body') ?? [])];
      return [
        ...(parts.length === 0 ? ['no dialog is open'] : []),
        ...hidden.map((part) => `${dialog?.id}: "${part.textContent}" is out of sight`),
        ...boxes
          .filter((box) => box.scrollWidth > box.clientWidth)
          .map((box) => `${box.tagName} is too wide`),
      ];
    });
    assert.deepEqual(faults, [], screen);
  }
}

visit(
  'New game has its error and its buttons in sight on every screen',
  async (visitor, page) => {
    for (const family of ['progressive', 'relay', 'oz-septimal', 'defined']) {
      await page.check(`[name=family][value=${family}]`);
      await page.fill('#new-game-fen', 'no/position/at/all');
      await visitor.press('Start');
      await visitor.sees('#new-game .error', 'position');
      await fitsEveryScreen(page);
    }
    await visitor.press('Write your own');
    await visitor.sees('#definition-key', 'Camel');
    await fitsEveryScreen(page);
  },
  PHONE,
);

visit(
  'the other dialogs have their buttons in sight on every screen @browser',
  async (visitor, page) => {
    const tags = Array.from({ length: 20 }, (_, n) => `[Tag${n} "${n}"]\n`).join('');
    const game = `[White "${'Longname'.repeat(12)}"]\n${tags}\n1. e4 e5 (1... c5) 1-0\n\n`;
    await visitor.engineOff();
    await visitor.paste(`${game.repeat(20)}1. e5 *`);
    await visitor.sees('#opener .fault', 'e5');
    await fitsEveryScreen(page);
    await visitor.press('Open');
    await visitor.closed('#opener');
    for (const button of ['Details', 'Comment', 'Set up', 'Play on']) {
      await visitor.press(button);
      await fitsEveryScreen(page);
      await visitor.press('Cancel');
    }
    await visitor.press('Games');
    await visitor.sees('#library .game', 'Longname');
    await fitsEveryScreen(page);
    await visitor.press('Delete');
    await fitsEveryScreen(page);
  },
  PHONE,
);

visit('the first click after a correction counts', async (visitor, page) => {
  /** A person aims first, and the button must still be there when the click ends. */
  async function clickSlowly() {
    const box = await page.locator('dialog[open] footer .primary').boundingBox();
    assert.ok(box);
    await page.mouse.move(box.x + box.width / 2, box.y + box.height - 3);
    await page.mouse.down();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.mouse.up();
  }
  await page.fill('#new-game-fen', 'nonsense');
  await visitor.press('Start');
  await visitor.sees('#new-game .error', /\S/);
  await page.press('#new-game-fen', 'ControlOrMeta+a');
  await page.keyboard.press('Backspace');
  await clickSlowly();
  await visitor.closed('#new-game');

  await visitor.press('Details');
  await page.fill('[aria-label=Date]', '14/3/1998');
  await visitor.press('Save');
  await visitor.sees('#details .error', 'not a date');
  await page.fill('[aria-label=Date]', '1998-3-14');
  await clickSlowly();
  await visitor.closed('#details');
  assert.match((await visitor.save()).pgn, /Date "1998\.03\.14"/);
});

visit('a Road that is given beside a FEN is not ignored', async (visitor, page) => {
  const fen = '3k3/p6/7/7/7/P6/K6 w a4,b4,c4 - 0 1';
  await page.check('[name=family][value=oz-septimal]');
  await page.fill('#new-game-fen', fen);
  assert.equal(await page.inputValue('#road-squares'), '');
  await page.fill('#road-squares', 'e3, f3, g3');
  await visitor.press('Start');
  await visitor.sees('#new-game .error', /Road.*FEN|FEN.*Road/);
  await page.fill('#road-squares', '');
  await visitor.press('Start');
  await visitor.closed('#new-game');
  assert.equal(await visitor.fen(), fen);
});
