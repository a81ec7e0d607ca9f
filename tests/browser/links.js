// Play by link.

/** @import { Visitor } from './visitor.js' */
import assert from 'node:assert/strict';
import { crc32 } from 'node:zlib';
import { server, visit } from './harness.js';

/** @param {Record<string, string>} fields A link as the manual says to write one. */
function linkOf(fields) {
  const text = new URLSearchParams({ link: '1', ...fields }).toString();
  return `${server.url}#${text}&sum=${crc32(text).toString(16).padStart(8, '0')}`;
}

const GAME = { id: 'g1', from: 'white', variant: 'progressive' };

/**
 * As a click in a message does, in a tab that has the page already.
 * @param {Visitor} visitor
 * @param {string} link
 */
const follow = (visitor, link) => visitor.page.evaluate((link) => location.assign(link), link);

visit('two people play their series by link, and agree a draw', async (ann, page, stranger) => {
  await page.check('[name=family][value=progressive]');
  await page.check('[name=opponent][value=remote]');
  await page.check('[name=colour][value=white]');
  await ann.press('Start');
  await ann.closed('#new-game');
  await ann.enter('e4');
  await ann.type('e5');
  await ann.sees('#notice', 'your opponent’s turn');
  const first = await ann.copyLink(() => page.fill('#share-name', '<img src=x> & Zoë'));

  const bob = await stranger(first);
  await bob.sees('#notice', '<img src=x> & Zoë played 1. e4.');
  await bob.sees('#seat-top', '<img src=x> & Zoë');
  await bob.sees('#headline', 'Your series of 2');
  assert.equal(await bob.page.locator('img[src=x]').count(), 0);
  await bob.enter('e5');
  await bob.press('Link');
  await bob.sees('#share .error', 'Finish your series first');
  await bob.press('Close');
  await bob.enter('Ke2');
  const answer = await bob.copyLink();

  await follow(ann, answer);
  await ann.seesScore('e4 e5 Ke2');
  await ann.sees('#notice', /played .*e5.*Ke2/);
  await ann.sees('#headline', 'Your series of 3');

  await ann.press('Draw');
  await ann.sees('#offer', 'Your offer');
  await follow(bob, await ann.copyLink());
  await bob.sees('#offer', 'Zoë offers a draw');
  await bob.press('Decline');
  await bob.closed('#offer');
  await follow(ann, await bob.copyLink());
  await ann.sees('#notice', 'declined');

  await ann.type('d6 d3 a6');
  await ann.sees('#headline', 'Black’s series of 4');
  await ann.press('Draw');
  await ann.sees('#offer', 'Your offer');
  const [address, fields = ''] = (await ann.copyLink()).split('#');
  const wrapped = `${address?.slice(0, -1)}?via=mail\n#\n${fields.slice(0, 70)}\n${fields.slice(70)}`;
  await bob.paste(`> Game #2: ${first}\n\nYour move! ${wrapped}`);
  await bob.closed('#opener');
  await bob.press('Accept');
  await bob.sees('#headline', 'Draw');
  await follow(ann, await bob.copyLink());
  await ann.sees('#detail', 'By agreement');
  assert.ok(await page.locator('[data-command=take-back]').isDisabled());
  for (const player of [ann, bob]) assert.equal((await player.stored()).games.length, 1);
});

visit('a resignation that crosses a move ends the game for both', async (visitor, page) => {
  const chess = { ...GAME, variant: 'chess' };
  const resigned = { result: '0-1', reason: 'white resigned' };
  await follow(visitor, linkOf({ ...chess, moves: 'e2e4' }));
  await visitor.sees('#notice', 'You play Black');
  await follow(
    visitor,
    linkOf({ ...chess, moves: 'e2e4', result: '1/2-1/2', reason: 'by agreement' }),
  );
  await visitor.sees('#offer', 'White offers a draw');
  await visitor.enter('e5');
  await visitor.closed('#offer');
  await follow(visitor, linkOf({ ...chess, moves: 'e2e4', ...resigned }));
  await visitor.sees('#headline', 'Black wins');
  assert.ok(await page.locator('[data-command=take-back]').isDisabled());

  // White's own link, on another device.
  await follow(visitor, linkOf({ ...chess, id: 'g2', moves: 'd2d4' }));
  await visitor.seesScore('d4');
  await visitor.press('Change sides');
  await visitor.answer('I play White');
  await visitor.sees('#seat-bottom', 'White');
  await visitor.press('Resign');
  await visitor.sees('#confirm', 'as White');
  await visitor.answer('Resign');
  await visitor.sees('#headline', 'Black wins');
  await follow(visitor, linkOf({ ...chess, id: 'g2', from: 'black', moves: 'd2d4-d7d5' }));
  await visitor.seesScore('d4 d5');
  await visitor.sees('#notice', /over: 0–1.*crossed/);
});

visit('a link that parts from a game says where, and overwrites nothing', async (visitor) => {
  await follow(visitor, linkOf({ ...GAME, moves: 'e2e4' }));
  await visitor.seesScore('e4');
  await visitor.enter('e5 Nf3');
  const before = await visitor.stored();

  await follow(visitor, linkOf({ ...GAME, moves: 'e2e4' }));
  await visitor.sees('#notice', 'earlier in the game');
  const other = linkOf({ ...GAME, moves: 'e2e4-e7e5-g1h3-d7d6-a2a3-a7a6' });
  await follow(visitor, other);
  await visitor.sees(
    '#confirm',
    /parts from your game after .*e5: you have .*Nf3, and it has .*Nh3/,
  );
  await visitor.answer('Cancel');
  await visitor.seesScore('e4 e5 Nf3');
  assert.deepEqual((await visitor.stored()).games, before.games);

  await follow(visitor, other);
  await visitor.answer('Open the link as another game');
  await visitor.seesScore('e4 e5 Nh3 d6 a3 a6');
  const { games } = await visitor.stored();
  assert.equal(games.length, 2);
  assert.ok(games.some((game) => JSON.stringify(game) === JSON.stringify(before.games[0])));
});

visit('a link joins its game and keeps the analysis, in two tabs at once', async (visitor) => {
  const relay = { ...GAME, variant: 'zero-relay' };
  await follow(visitor, linkOf({ ...relay, moves: 'd1c2' }));
  await visitor.seesScore('Qc2');
  await visitor.enter('a6');
  await visitor.mode('Analyse');
  await visitor.enter('h3');
  const answer = linkOf({ ...relay, moves: 'd1c2-a7a6-Pc2g6' });
  const [second] = await Promise.all([visitor.secondTab(answer), follow(visitor, answer)]);
  await Promise.all([visitor, second].map((it) => it.seesScore('Qc2 a6 Pg6')));
  await visitor.mode('Analyse');
  await visitor.sees('#moves', 'h3');
  assert.equal((await visitor.stored()).games.length, 1);
});

visit('a link holds a position @backend', async (visitor, page, stranger) => {
  await visitor.start({ family: 'oz-septimal' });
  await visitor.enter('Yd4-d5');
  const other = await stranger(await visitor.copyLink(() => page.check('#share [value=position]')));
  await other.page.waitForURL(/#\w+$/);
  assert.deepEqual([await other.fen(), await other.score()], [await visitor.fen(), '']);
});

visit('a damaged, cut or oversized link says so, and stores nothing @backend', async (visitor) => {
  const link = linkOf({ ...GAME, moves: 'e2e4-e7e5-g1f3' });
  const first = await visitor.secondTab(link.slice(0, -20));
  await first.sees('#notice', 'cut short');
  for (const [bad = '', cause = ''] of [
    [link.replace('g1f3', 'g1h3'), 'has changed since it was made'],
    [linkOf({ ...GAME, moves: 'e2e5' }), 'ply 1: e2e5 is illegal'],
    [linkOf({ ...GAME, link: '2' }), 'version 2'],
    [linkOf({ ...GAME, 'tag.Event': 'x'.repeat(70_000) }), 'past the limit'],
  ]) {
    await follow(visitor, bad);
    await visitor.sees('#notice', cause);
  }
  assert.deepEqual((await visitor.stored()).games, []);
});
