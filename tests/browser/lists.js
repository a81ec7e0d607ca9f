// The games of a file and of the browser as lists, and errors found in their text.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { visit } from './harness.js';

/**
 * @param {Page} page
 * @param {Buffer} buffer
 */
const choose = (page, buffer) =>
  page.setInputFiles('#opener-file', { name: 'club.pgn', mimeType: 'text/plain', buffer });

/** The selected text of the box once it has the focus, and whether that has scrolled. */
async function selection(/** @type {Page} */ page) {
  await page.locator('#opener-text:focus').waitFor();
  return page.locator('#opener-text').evaluate((/** @type {HTMLTextAreaElement} */ box) => ({
    text: box.value.slice(box.selectionStart, box.selectionEnd),
    scrolled: box.scrollTop > 0,
  }));
}

visit('a file’s games are listed, searched to the last, and stay listed', async (visitor, page) => {
  const game = (/** @type {string} */ white, /** @type {string} */ moves) =>
    `[Event "Open"]\n[Date "1998.03.14"]\n[White "${white}"]\n[Black "Bob"]\n\n${moves}\n\n`;
  await visitor.study('1. h4 *');
  await visitor.press('Open');
  await choose(
    page,
    Buffer.from(
      game('Ann', '1. e4 1-0').repeat(228) +
        game('Bad', '1. e4 e4 *') +
        game('Zoë', '1. d4 d5 0-1'),
    ),
  );
  await visitor.sees('#opener .count', /^230 games$/);
  await visitor.sees('#opener .game', /^1Ann – Bob1–0Open · 1998\.03\.14/);
  await visitor.press('1 with errors');
  await visitor.sees('#opener li:only-child', /^229Bad.*e4 is illegal/);
  await visitor.press('1 with errors');
  await page.fill('#opener [type=search]', 'zoe 0-1');
  await visitor.sees('#opener .game', /^230Zoë/);
  // The listed file is what Open opens, and not the earlier paste.
  await visitor.press('Open');
  await visitor.seesScore('d4 d5');
  await visitor.enter('c4');

  await visitor.press('Open');
  await visitor.sees('#opener .count', '1 of 230 games');
  await page.dblclick('#opener .game[aria-current]');
  await visitor.closed('#opener');
  await visitor.sees('.variation', 'c4');
  await visitor.press('Games');
  await visitor.sees('#library .count', '2 games');
  await page.fill('#library [type=search]', '1998 bob');
  await visitor.sees('#library .count', '1 of 2 games');
  await visitor.sees('#library .game', /^1Zoë – Bob0–1Open · 1998\.03\.14/);
});

visit('an error jumps to its line and column, in a paste and in a file', async (visitor, page) => {
  const text = `[Event "Café"]\r\n${'\r\n'.repeat(40)}1. e4 {é😀} e5 2. Ke3 d6 *\r\n`;
  await visitor.engineOff();
  await visitor.paste(text);
  await visitor.sees('#opener .fault', 'Line 42, column 18');
  assert.deepEqual(await selection(page), { text: 'Ke3', scrolled: true });
  await page.keyboard.type('Ke2');
  await visitor.press('Open');
  await visitor.seesScore('e4 e5 Ke2 d6');

  await visitor.press('Open');
  const two = `[Event "One"]\n\n1. d4 *\n\n${text}`;
  for (const bytes of [
    Buffer.from(`\uFEFF${two}`, 'utf16le'),
    Buffer.from(two.replace('😀', 'é'), 'latin1'),
  ]) {
    await choose(page, bytes);
    await visitor.press('Line 46, column 18');
    assert.deepEqual(await selection(page), { text: 'Ke3', scrolled: true });
  }
  assert.equal(await page.isEditable('#opener-text'), false);
});

visit(
  'Open takes its rules from the text or the choice, not from the board',
  async (visitor, page) => {
    await visitor.start({ family: 'progressive' });
    await visitor.study('1. e4 e5 2. Nf3 Resigns');
    await visitor.sees('#title', /^Chess$/);
    await visitor.sees('#moves .result', '1–0');
    assert.doesNotMatch(await page.innerText('#guide'), /Betza|Borrowed|crowd/);

    await visitor.paste('1. Qc2 a6 2. Pg6 hxg6 3. Ke4 e5');
    await visitor.sees('#opener .fault', 'Line 1, column 26: Ke4');
    await visitor.sees('#opener .warning', 'Read as Zero Relay');

    await page.fill('#opener-text', '[Variant "zero-relay"]\n\n1. e4 e5 2. Nh3 Nc6 3. Nxe5 *');
    await visitor.press('Open');
    await visitor.sees('#opener .warning', '2. Nh3 is a misprint for Nf3');

    await page.click('#opener summary');
    await page.selectOption('#opener [name=rule-set]', 'progressive');
    await page.fill('#opener-text', '[Variant "Standard"]\n\n1. d4 d5 *');
    await visitor.press('Open');
    await visitor.sees('#headline', 'Black’s series of 2');
  },
);
