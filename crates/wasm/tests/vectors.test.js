// The conformance vectors, through the package.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, readRecords, solve } from 'heterodox';
import { bytesOf, objectsOf, rowsOf } from './checkout.js';

const MOST_NODES = 20_000_000;

for (const name of ['relay', 'oz-septimal', 'wilder-mildewed', 'ordinary-progressive']) {
  test(`${name}.jsonl`, () => {
    const vectors = objectsOf(`${name}.jsonl`);
    assert.ok(vectors.length > 50);
    for (const { variant, fen, check, moves, after, perft2 } of vectors) {
      const game = new Game(variant, fen);
      const listed = game.moves().map((move) => move.uci);
      assert.equal(listed.sort().join(' '), moves, fen);
      assert.deepEqual([game.isCheck(), game.perft(2)], [check, perft2], fen);
      for (const [move, next] of Object.entries(after)) {
        game.move(move);
        assert.equal(game.fen(), next);
        game.undo();
      }
    }
  });
}

test('perft.tsv', () => {
  const rows = rowsOf('perft.tsv');
  assert.ok(rows.length > 20);
  for (const [variant, fen, counts] of rows) {
    const [game, wanted] = [new Game(variant, fen), counts.split(' ').map(Number)];
    const quick = wanted.filter((count) => count <= MOST_NODES);
    assert.deepEqual(
      quick.map((_, index) => game.perft(index + 1)),
      quick,
    );
  }
});

test('typed.jsonl', () => {
  const vectors = objectsOf('typed.jsonl');
  assert.ok(vectors.length > 30);
  for (const { variant, fen, typed, after, note } of vectors) {
    const play = () => {
      const game = new Game(variant, fen ?? undefined);
      typed.forEach((text) => game.move(text));
      return game.fen();
    };
    if (after) assert.equal(play(), after, note);
    else assert.throws(play, { name: /^(Variant|Position|\w+Move)Error$/ }, note);
  }
});

for (const folder of ['records', 'pasted']) {
  test(`${folder}/`, () => {
    const rows = rowsOf(`${folder}/expected.tsv`);
    assert.ok(rows.length > 20);
    for (const [file, variant, number, plies, fen] of rows) {
      const [bytes, games] = [bytesOf(`tests/vectors/${folder}/${file}`), []];
      const onError = (error) => games.push(error);
      for (const record of readRecords(bytes, { variant, onError })) games.push(record);
      const found = games[number - 1];
      if (plies === 'error') assert.equal(found.name, 'RecordError', file);
      else assert.deepEqual([found.moves.length, Game.fromRecord(found).fen()], [+plies, fen], file);
    }
  });
}

test('series.tsv, up to series 6', async () => {
  const rows = rowsOf('series.tsv').filter(([, series]) => series <= 6);
  assert.ok(rows.length > 10);
  for (const [fen, , plies] of rows) {
    const { status, mates } = await solve(new Game('progressive', fen));
    assert.deepEqual([status, mates[0]?.length ?? 0], [+plies ? 'mate' : 'none', +plies], fen);
  }
});
