// The move list, and editing comments, tags and the result.

import assert from 'node:assert/strict';
import { watch } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DOWNLOADS, PATIENCE_MS, visit } from './harness.js';

visit('the move list keeps its room, and clocks take none of it', async (visitor, page) => {
  const moves = 'e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7'.split(
    ' ',
  );
  const timed = moves.map(
    (move, ply) =>
      `${ply % 2 ? '' : `${ply / 2 + 1}.`} ${move} { [%eval 0.2] [%clk 0:02:${59 - ply}] }`,
  );
  await visitor.study(`${timed.join(' ')} 1/2-1/2`);
  await visitor.mishaps.set({ slow: 'think' });
  await page.check('#engine-on');
  await visitor.changes(() => visitor.press('Start'));
  const list = await page.locator('#moves').boundingBox();
  const last = await page.locator('#moves > .move').last().boundingBox();
  assert.ok(list && last && last.y + last.height <= list.y + list.height, 'ten rows are in sight');
  assert.equal(await page.locator('#moves .remark').count(), 0);
  assert.equal(await page.locator('#moves > .move').nth(1).getAttribute('data-clock'), '2:58');
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});

visit(
  'comments are edited, keep their clocks, and stand on their side of the move',
  async (visitor, page) => {
    await visitor.study('1. e4 e5 { [%clk 0:02:58] Old } 2. Nf3 *');
    await visitor.goTo('e5');
    await page.keyboard.press('c');
    assert.equal(await page.inputValue('#comment-after'), 'Old');
    await page.fill('#comment-after', 'After');
    await page.fill('#comment-before', 'Before');
    for (const glyph of ['Good move', 'Dubious move', 'Level']) await visitor.press(glyph);
    await visitor.press('Save');
    await visitor.closed('#comment');
    await visitor.changes(() => visitor.press('Start'));
    await visitor.press('Comment');
    await page.fill('#comment-after', 'First');
    await page.keyboard.press('Control+Enter');
    await visitor.closed('#comment');
    const drawn = await page.locator('#moves :is(.move, .remark)').allTextContents();
    assert.deepEqual(drawn, ['First', 'e4', 'Before', 'e5?! =', 'After', 'Nf3']);
    assert.match(
      (await visitor.save()).moves,
      /^\{ First \} 1\. e4 1\.\.\. \{ Before \} e5 \$6 \$10 \{ \[%clk 0:02:58\] After \}/,
    );
    await visitor.press('Undo');
    await visitor.press('Undo');
    await visitor.sees('#moves .remark', 'Old');
  },
);

visit('tags and the result are read and edited, and name the file', async (visitor, page) => {
  await visitor.study('[White "Ann"]\n[Site "Here"]\n[ECO "C20"]\n\n1. e4 e5 1-0');
  await visitor.press('Details');
  assert.equal(await page.inputValue('[aria-label=ECO]'), 'C20');
  const values = { Black: 'João / "Jo"', Event: 'Club night', Date: '1998', Site: '' };
  for (const [name, value] of Object.entries(values))
    await page.fill(`#tags [aria-label=${name}]`, value);
  await page.selectOption('#details-result', '1/2-1/2');
  await visitor.press('Add a tag');
  await page.getByLabel('Value of the new tag').fill('Me');
  for (const [name, fault] of Object.entries({
    '': 'needs a name',
    eco: 'twice',
    FEN: 'FEN',
    'a b': 'a b',
  })) {
    await page.getByLabel('Name of the new tag').fill(name);
    await visitor.press('Save');
    await visitor.sees('#details .error', fault);
  }
  await page.getByLabel('Name of the new tag').fill('Annotator');
  await visitor.press('Save');
  await visitor.sees('#headline', 'Draw');
  const { name, pgn } = await visitor.save();
  assert.equal(name, 'Ann-vs-João-Jo_Club-night_1998_chess.pgn');
  for (const tag of [
    'Site "?"',
    'Date "1998.??.??"',
    'Black "João / \\"Jo\\""',
    'Result "1/2-1/2"',
    'ECO "C20"',
    'Annotator "Me"',
  ]) {
    assert.ok(pgn.includes(`[${tag}]`), `${tag} in ${pgn}`);
  }
  await visitor.press('Undo');
  await visitor.sees('#headline', 'White wins');

  await visitor.study('1. f3 e5 2. g4 Qh4# 0-1');
  await visitor.press('Details');
  assert.ok(await page.locator('#details-result').isDisabled());
});

visit('Save PGN leaves a file, named by the time if the game names nobody @browser', async (visitor) => {
  await visitor.start({ family: 'oz-septimal' });
  await visitor.enter('Ne3');
  // Firefox tells its driver of no download, so the folder is watched.
  const saved = new Promise((resolve, reject) => {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    signal.onabort = () => reject(signal.reason);
    const watcher = watch(DOWNLOADS, { signal }, async (_, name) => {
      const text = await readFile(join(DOWNLOADS, name ?? ''), 'utf8').catch(() => '');
      if (!text.includes('1. Ne3 *')) return;
      watcher.close();
      resolve(text);
    });
  });
  await visitor.press('Save PGN');
  assert.match(await saved, /Variant "oz-septimal"/);
  assert.match((await visitor.save()).name, /^\d{4}-\d\d-\d\d_\d\d-\d\d_oz-septimal\.pgn$/);
});
