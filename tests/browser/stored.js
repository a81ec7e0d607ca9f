// What each release stored in the browser, and its links, open whole.

/** @import { Visitor } from './visitor.js' */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { server, visit } from './harness.js';

const read = (/** @type {string} */ path) =>
  readFile(new URL(`../stored/${path}`, import.meta.url), 'utf8');
const sample = (/** @type {string} */ name) => read(`release-1/browser/${name}`);
const rowsOf = (/** @type {string} */ table) =>
  table
    .trim()
    .split('\n')
    .slice(1)
    .map((row) => row.split('\t'));

const PREFIX = 'heterodox.game.';
/** @type {Record<string, string>} */
const STORAGE = JSON.parse(await sample('storage.json'));
const INDEX = rowsOf(await sample('index.tsv'));
const IN_PLAY = `${PREFIX}my36wbvg60q5`;
/** Of the eight entries, one is the analysis of another. */
const GAMES = 7;

/** A PGN's tags in any order, and its moves with any spacing. */
function gist(/** @type {string} */ pgn) {
  const text = pgn.replace(/\s+/g, ' ');
  const tag = /\[\w+ "(\\.|[^"\\])*"\]/g;
  return { tags: text.match(tag)?.sort(), moves: text.replace(tag, '').trim() };
}

/**
 * @param {Visitor} visitor
 * @param {Record<string, string>} entries
 */
const store = ({ page }, entries) =>
  page.evaluate((entries) => {
    for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, value);
  }, entries);

/** Release 1's game in play, as a tab of that release saves it after more moves. */
function playedOn(/** @type {[uci: string, san: string][]} */ ...moves) {
  const saved = JSON.parse(STORAGE[IN_PLAY] ?? '');
  for (const [uci, san] of moves) {
    const cursor = saved.record.entries.length;
    const ply = {
      uci,
      san,
      number: 1 + (cursor >> 1),
      side: cursor % 2 ? 'black' : 'white',
      player: 'white',
    };
    saved.record.entries.push({ parent: cursor - 1, ply, before: '', comment: '', nags: [] });
    Object.assign(saved, { cursor, changed: saved.changed + 1 });
  }
  return { [IN_PLAY]: JSON.stringify(saved) };
}

/** @param {Visitor} visitor */
async function checkEveryGame(visitor) {
  await visitor.engineOff();
  assert.equal(INDEX.length, GAMES + 1);
  for (const [file = '', key = '', fen = ''] of INDEX) {
    await visitor.page.evaluate((id) => void (location.hash = id), key.slice(PREFIX.length));
    await visitor.seesValue('#fen', fen);
    assert.deepEqual(gist((await visitor.save()).pgn), gist(await sample(file)), file);
  }
}

visit('every game of release 1 opens whole, where it was left @browser', async (visitor, page) => {
  const damaged = {
    [`${PREFIX}cut`]: '{"id":"cut","record":{"entr',
    [`${PREFIX}odd`]: '{"record":{"entries":[0]}}',
  };
  await store(visitor, { ...STORAGE, ...damaged });
  const tabs = await Promise.all([visitor.secondTab(), visitor.reload()]);
  await tabs[0].page.close();
  await checkEveryGame(visitor);
  const { games, local } = await visitor.stored();
  assert.equal(games.length, GAMES);
  // Release 2 gave its copy this digest. With another, a user of both releases would get a twin.
  assert.match(JSON.stringify(games), /zatcAN0\/0t1wyt6Jbi\/bDwhA6IH1eJ5blGQ\/\+PcAS98=/);
  assert.deepEqual(local, { ...STORAGE, ...damaged });
  assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');

  const second = await visitor.secondTab(`${server.url}#my36wi30brcx`);
  await second.sees('#detail', 'White resigned');
  const third = await visitor.secondTab(`${server.url}#my36wjj0ecmr`);
  await third.enter('g3');
  await third.sees('#headline', 'Your turn');
  assert.equal((await third.score()).split(' ').length, 6);
});

visit(
  'games of release 1 open with every storage full, and are brought over later',
  async (visitor, page) => {
    await store(visitor, STORAGE);
    await page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size > 0; key++) {
        try {
          localStorage.setItem(String(key), 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await visitor.mishaps.set({ full: true });
    await visitor.reload();
    await visitor.press('Light or dark');
    await checkEveryGame(visitor);
    assert.deepEqual((await visitor.stored()).games, []);
    const second = await visitor.secondTab(`${server.url}#my36wbvg60q5`);
    await second.enter('Bb5');
    assert.equal((await second.stored()).games.length, GAMES);
  },
);

visit(
  'what release 1 saves later becomes a second game, until that is deleted',
  async (visitor, page) => {
    await store(visitor, playedOn());
    await visitor.reload();
    await visitor.enter('Bc4');
    await store(visitor, playedOn(['f1b5', 'Bb5']));
    await visitor.reload();
    await visitor.press('Games');
    const copy = page.locator('#library li', { hasText: 'to 3. Bb5' });
    await copy.getByRole('button', { name: 'Delete' }).click();
    await visitor.answer('Delete');
    await copy.waitFor({ state: 'detached' });
    await visitor.reload();
    await visitor.press('Games');
    await visitor.sees('#library li:only-child', 'to 3. Bc4');
  },
);

visit('every link and every game of release 2 opens whole', async (visitor, page) => {
  const go = (/** @type {string} */ fragment) =>
    page.evaluate((it) => void (location.hash = it), fragment);
  /** @type {{id: string, sheet: import('../../crates/heterodox/web/js/store/game.js').GameData}[]} */
  const rows = JSON.parse(await read('release-2/browser/games.json'));
  const links = rowsOf(await read('release-2/links.tsv'));
  const fens = new Map(
    rowsOf(await read('release-2/browser/index.tsv')).map(([id, fen]) => [id, fen]),
  );
  assert.deepEqual([rows.length, links.length], [6, 6]);
  await visitor.engineOff();
  for (const [fragment = '', fen = ''] of links) {
    await go(fragment);
    await visitor.seesValue('#fen', fen);
  }

  await page.evaluate(async (rows) => {
    const request = indexedDB.open('heterodox');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('games', 'readwrite');
    for (const row of rows) transaction.objectStore('games').put(row);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, rows);
  for (const { id, sheet } of rows) {
    await go(id);
    await visitor.seesValue('#fen', fens.get(id) ?? '');
    const { pgn } = await visitor.save();
    const { entries } = sheet.analysis;
    const texts = [
      ...sheet.tags.map(([name, value]) => `[${name} "${value}"]`),
      ...entries.flatMap(({ ply, before, comment }) => [ply.san, before, comment]),
      `[Result "${sheet.played?.ending?.result ?? '*'}"]`,
    ];
    for (const text of texts) assert.ok(pgn.includes(text), `${text} in ${pgn}`);
    assert.equal(await page.locator('#moves .move').count(), entries.length);
  }
  assert.deepEqual((await visitor.stored()).games, rows);
});
