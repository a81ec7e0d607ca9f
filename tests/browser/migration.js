// What release 1 kept in local storage opens whole.

/** @import { Visitor } from './visitor.js' */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { server, visit } from './harness.js';

const sample = (/** @type {string} */ name) =>
  readFile(new URL(`../stored/release-1/browser/${name}`, import.meta.url), 'utf8');

const PREFIX = 'heterodox.game.';
/** @type {Record<string, string>} */
const STORAGE = JSON.parse(await sample('storage.json'));
const INDEX = (await sample('index.tsv')).trim().split('\n').slice(1);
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
  for (const [file = '', key = '', fen] of INDEX.map((row) => row.split('\t'))) {
    await visitor.page.evaluate((id) => void (location.hash = id), key.slice(PREFIX.length));
    await visitor.page.waitForFunction(
      (fen) => [...document.querySelectorAll('input')].some(({ value }) => value === fen),
      fen,
    );
    assert.deepEqual(gist((await visitor.save()).pgn), gist(await sample(file)), file);
  }
}

visit('every game of release 1 opens whole, where it was left', async (visitor, page) => {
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

visit('a tab of release 1 that stays open loses nothing and overwrites nothing', async (old) => {
  await old.page.goto(`${server.url}icon.svg`);
  await store(old, playedOn());
  const visitor = await old.secondTab(server.url);
  await visitor.seesScore('e4 e5 Nf3 Nc6');
  await store(old, playedOn(['f1b5', 'Bb5']));
  await visitor.seesScore('e4 e5 Nf3 Nc6 Bb5');

  await visitor.enter('a6');
  await store(old, playedOn(['f1b5', 'Bb5'], ['g8f6', 'Nf6']));
  await visitor.press('Games');
  await visitor.sees('#library .game', 'to 3… Nf6');
  await visitor.sees('#library .game', 'to 3… a6');

  const copy = visitor.page.locator('#library li', { hasText: 'Nf6' });
  await copy.getByRole('button', { name: 'Delete' }).click();
  await visitor.answer('Delete');
  await copy.waitFor({ state: 'detached' });
  // It saves an older version, as it does when it opens a game from a stale list.
  await store(old, playedOn(['f1b5', 'Bb5']));
  await visitor.reload();
  await store(old, playedOn(['f1b5', 'Bb5'], ['g8f6', 'Nf6']));
  await visitor.reload();
  await visitor.press('Games');
  await visitor.sees('#library .game', 'to 3… a6');
  assert.equal(await visitor.page.locator('#library .game').count(), 1);
});
