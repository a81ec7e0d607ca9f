import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, readDefinitions, readRecords, readTags, toIni, toWords, variants, writePgn, writeSheet } from 'heterodox';
import { initSync } from './node_modules/heterodox/built/rules.js';

const played = (variant, moves) => {
  const game = new Game(variant);
  moves.split(' ').forEach((move) => game.move(move));
  return game;
};

test('a game of each variant is played, copied, saved, written and taken back', () => {
  assert.ok(variants().length > 10);
  const own = [
    '[crowded:capablanca]\ncrowds = true\nrelay = both\nseries = italian',
    '[road:shako]\nroad = d5 e5 f6 g6\nroadShifts = true',
    '[forms:gardner]\npromotedPieceType = n:q b:q\npromotionRegionWhite = *3 *4 *5',
  ];
  for (const variant of [...variants(), ...own]) {
    const game = new Game(variant);
    for (let ply = 0; ply < 60 && !game.isGameOver(); ply += 1) {
      const moves = game.moves();
      assert.deepEqual(moves, game.view().moves);
      const move = moves[(ply * 7919) % moves.length];
      const { from, to, letter, promotion } = move;
      const squares = { from, to, letter: letter ?? 'Y', promotion: promotion?.letter };
      assert.deepEqual(game.move([move, move.san, squares][ply % 3]), move);
    }
    const twins = [game.copy(), Game.fromJSON(JSON.stringify(game)), Game.fromPgn(game.pgn())];
    const history = game.history();
    assert.deepEqual(history.map(() => game.undo()).reverse(), history);
    assert.deepEqual([game.undo(), game.fen()], [null, new Game(variant).fen()]);
    for (const twin of twins) assert.deepEqual(twin.history(), history);
  }
});

test('player and side differ in a series, and a game ends in each way', () => {
  const game = played('progressive', 'e4 e5');
  assert.deepEqual([game.side(), game.player(), game.outcome()], ['white', 'black', null]);
  game.resign();
  assert.deepEqual(game.outcome(), { result: '1-0', winner: 'white', ending: 'resignation' });
  assert.throws(() => game.move('Nf3'), { message: /after the end of the game/ });
  game.reopen();
  game.agreeDraw();
  assert.deepEqual([game.isDraw(), game.result()], [true, '1/2-1/2']);

  assert.ok(played('chess', 'f3 e5 g4 Qh4').isCheckmate());
  assert.ok(new Game('chess', 'k7/2Q5/8/8/8/8/8/K7 b - - 0 1').isStalemate());
  const repeated = played('chess', 'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8');
  assert.deepEqual([repeated.canClaimDraw(), repeated.isGameOver()], [true, false]);
  repeated.claimDraw();
  assert.ok(repeated.isDraw());
});

test('a board can show a crowd, and offer a promotion with every move', () => {
  const game = played('zero-relay', 'Qc2');
  assert.deepEqual(game.piecesAt('c2').map((unit) => unit.letter).sort(), ['P', 'Q']);
  assert.match(game.svg('black'), /^<svg[^]*<\/svg>\s*$/);
  assert.equal(game.move({ from: 'e7', to: 'e5', promotion: 'q' }).san, 'e5');
  assert.equal(game.copy().move({ from: 'c2', to: 'c3' }).letter, 'P');
  assert.equal(game.copy().move({ from: 'c2', to: 'c3', letter: 'q' }).letter, 'Q');
  assert.deepEqual(game.moves({ square: 'e5' }), []);
  const promoting = new Game('chess', 'k7/7P/8/8/8/8/8/K7 w - - 0 1');
  assert.deepEqual(promoting.moves(), promoting.view().moves);
  assert.equal(promoting.move({ from: 'h7', to: 'h8', promotion: 'n' }).promotion.name, 'Knight');
  assert.equal(new Game('oz-septimal', { road: 'd4,c3,c4' }).view().terrain.join(), 'c3,c4,d4');
});

test('a record keeps its tree, in any encoding', () => {
  const text = '[White "René"]\n[Variant "zero-relay"]\n\n{Hi} 1. Qc2! {crowd} (1. e4 e5 (1... d5)) a6 1-0';
  const [record] = readRecords(text);
  const [{ san, nags, comment, variations }] = record.moves;
  assert.deepEqual([record.tags.White, san, nags, comment], ['René', 'Qc2', [1], 'crowd']);
  assert.equal(variations[0][1].variations[0][0].san, 'd5');
  const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const files = [Buffer.from(text, 'latin1'), Buffer.from(saved), Buffer.from(saved, 'utf16le')];
  for (const source of [...files, saved, writePgn(record), writeSheet(record)]) {
    assert.equal(writePgn([...readRecords(source)][0]), writePgn(record));
  }
});

test('bad input is an Error with its cause, and changes nothing', () => {
  const game = played('zero-relay', 'e4 e5');
  const loop = [{ san: 'e4', variations: [] }];
  loop[0].variations.push(loop);
  for (const [call, name, message] of [
    [() => game.move('Qb3'), 'IllegalMoveError', /no Queen can reach b3|cannot reach b3/],
    [() => game.move('?'), 'InvalidMoveError', /\?/],
    [() => game.move(), 'TypeError', /a move must be a string, not undefined/],
    [() => game.moves({ verbose: true }), 'TypeError', /no option verbose/],
    [() => game.piecesAt('i9'), 'RangeError', /not a square of zero-relay/],
    [() => game.perft(1.5), 'RangeError', /depth is a whole number/],
    [() => game.claimDraw(), 'GameError', /draw/],
    [() => new Game('zero-rely'), 'VariantError', /zero-relay/],
    [() => new Game('chess', '8/8 w'), 'PositionError', /rank/],
    [() => Game.fromPgn('1. e4 Ke3'), 'RecordError', /^1:7: Ke3 is illegal/],
    [() => Game.fromPgn('1. e4 e5 2. Df3 Lc5'), 'RecordError', /letters: 'de'/],
    [() => Game.fromPgn(''), 'RecordError', /no game/],
    [() => Game.fromJSON({ ...game.toJSON(), version: 9 }), 'RecordError', /version/],
    [() => writePgn({ variant: 'chess', moves: ['e4', 'e4'] }), 'RecordError', /e4 is illegal/],
    [() => writePgn({ variant: 'chess', moves: loop }), 'TypeError', /twice/],
  ]) {
    assert.throws(call, { name, message });
  }
  assert.deepEqual(game.toJSON(), played('zero-relay', 'e4 e5').toJSON());
});

test('no argument of any call traps', () => {
  const texts = ['', '\ud800', '\0', 'e4', 'chess', '('.repeat(1e5), '['.repeat(1e5)];
  const others = [null, NaN, -1, 2 ** 53, 1n, Symbol(), [], [[]], {}, () => {}, new Uint8Array(9)];
  const values = [undefined, ...texts, ...others];
  const fields = ['from', 'uci', 'square', 'road', 'variant', 'moves', 'fen', 'tags', 'result', 'definitions'];
  const records = fields.flatMap((field) =>
    values.flatMap((value) => [{ [field]: value }, { variant: 'chess', moves: [], [field]: value }]),
  );
  const methods = Object.getOwnPropertyNames(Game.prototype).filter((it) => it !== 'constructor');
  const calls = [
    ...methods.map((method) => (value) => new Game('zero-relay')[method](value)),
    ...[Game.fromPgn, Game.fromRecord, Game.fromJSON, writePgn, writeSheet],
    ...[readDefinitions, toIni, toWords],
    (value) => new Game(value),
    (value) => new Game('oz-septimal', value),
    (value) => [...readRecords('e4', value)],
  ];
  for (const call of calls) {
    for (const value of [...values, ...records]) {
      try {
        call(value);
      } catch (error) {
        assert.ok(error instanceof Error && !(error instanceof WebAssembly.RuntimeError), error);
      }
    }
  }
  assert.equal(new Game('zero-relay').perft(3), 72511);
});

test('a million games made and dropped take no more memory, and a kept one lasts', () => {
  const kept = played('oz-septimal', 'Ne3 a5');
  kept.resign();
  const [before, { memory }] = [kept.toJSON(), initSync()];
  const make = (count) => {
    for (let made = 0; made < count; made += 1) new Game('chess');
    return memory.buffer.byteLength;
  };
  const early = make(50_000);
  assert.ok(make(950_000) <= early + 2 ** 20);
  assert.ok(process.memoryUsage().heapUsed < 200e6);
  assert.deepEqual(kept.toJSON(), before);
});

test('an orthodox game is chess, and keeps its tag', () => {
  const [plain, starred, tagged] = readRecords('1. e4 e5\n1. d4 * d5\n[Variant "Standard"] 1. c4');
  assert.deepEqual(
    [plain, starred, tagged].map((record) => record.variant),
    ['chess', 'progressive', 'chess'],
  );
  assert.doesNotMatch(writePgn(plain), /Variant/);
  assert.match(writePgn(tagged), /\[Variant "Standard"\]/);
});

test('a definition travels with its game', () => {
  const game = new Game('[road:capablanca]\nroad = d4 e4 f5 g5');
  game.move('e4');
  assert.deepEqual(Game.fromJSON(JSON.stringify(game)).moves(), game.moves());
  assert.equal(new Game(toIni(game.variant())).variant(), game.variant());
  assert.equal(toWords(game.variant())[0], 'The board is 10×8.');
  assert.throws(() => game.piecesAt('a9'), { message: /not a square of road$/ });

  const shipped = Game.fromPgn('[Variant "King of the Hill"] e3 a6 Ke2 a5 Kd3 a4 Kd4#');
  const found = [shipped.variant(), shipped.result(), shipped.isCheckmate()];
  assert.deepEqual(found, ['kingofthehill', '1-0', false]);
  for (const saved of [shipped.toJSON(), shipped.record()]) assert.match(saved.variant, /flagRegion/);
});

test('a variants.ini is read as people save it', () => {
  const text = '[tiny:gardner]\nnMoveRule = 20\n\n[house:chess]\npieceDrops = true\n';
  const saved = `\ufeff${text.replaceAll('\n', '\r\n')}`;
  const wide = () => Buffer.from(saved, 'utf16le');
  const refusal = { name: 'VariantError', line: 5, key: 'pieceDrops', cause: /not supported/ };
  assert.throws(() => new Game(saved), refusal);
  for (const definitions of [text, saved, Buffer.from(saved), wide(), wide().swap16()]) {
    const [tiny, house] = readDefinitions(definitions);
    assert.deepEqual([tiny.error, house.name, house.variant, house.error.line], [null, 'house', null, 5]);
    assert.equal(Game.fromPgn('[Variant "Tiny"] 1. a3', { definitions }).variant(), tiny.variant);
    assert.equal(Game.fromPgn('1. a3', { definitions, variant: 'tiny' }).variant(), tiny.variant);
  }
});

test('games of ever new definitions take no more memory', () => {
  const { memory } = initSync();
  const make = (from, to) => {
    for (let made = from; made < to; made += 1) new Game(`[game${made}:capablanca]`);
    return memory.buffer.byteLength;
  };
  const early = make(0, 250);
  assert.ok(make(250, 750) <= early + 2 ** 22);
});

test('a draw is claimed by the intended move, and play goes on past an automatic one', () => {
  const game = new Game('chess');
  for (const san of ['Nc3', 'Nc6', 'Nb1', 'Nb8', 'Nc3', 'Nc6', 'Nb1']) game.move(san);
  assert.ok(game.canClaimDraw());
  assert.throws(() => game.claimDraw('e5'), { name: 'GameError' });
  game.claimDraw({ from: 'c6', to: 'b8' });
  assert.deepEqual([game.outcome().ending, game.history().length], ['threefold-repetition', 8]);

  const bare = new Game('chess', 'k7/8/8/8/8/8/8/K7 w - - 0 1');
  for (const san of ['Kb1', 'Kb8']) bare.move(san);
  assert.equal(Game.fromPgn(bare.pgn()).history().length, 2);
});

test('the name of a move that was edited is the one that is written', () => {
  const read = () => [...readRecords('[White "Ann"]\n\n1. e4 e5 2. Nf3 *')][0];
  for (const edit of [{ san: 'c5' }, { uci: 'c7c5' }, { san: 'c5', uci: 'c7c5' }]) {
    const record = read();
    Object.assign(record.moves[1], edit);
    assert.match(writePgn(record), /1\. e4 c5 2\. Nf3/);
  }
  const copy = structuredClone(read());
  assert.deepEqual([copy, writePgn(copy)], [read(), writePgn(read())]);
  copy.moves[1].san = 'c5';
  assert.throws(() => writePgn(copy), /entry 1: its uci is e7e5, but its san is c5/);
  assert.deepEqual([...readTags('[White "Ann"]\n\n1. Ke3 *')], [{ White: 'Ann' }]);
});

test('a view has every unit, and what a call returns can be changed freely', () => {
  const game = new Game('zero-relay');
  game.move('Qc2');
  game.piecesAt('c2')[0].slot.x = 9;
  game.view().kinds.length = 0;
  const { units, kinds, last, moves } = game.view();
  assert.deepEqual(units.filter(({ square }) => square === 'c2'), game.piecesAt('c2'));
  assert.deepEqual([units.length, kinds.length, last.san], [32, 6, 'Qc2']);
  assert.deepEqual([game.piecesAt('c2').map(({ slot }) => slot.x < 1), moves], [[true, true], game.moves()]);
});
