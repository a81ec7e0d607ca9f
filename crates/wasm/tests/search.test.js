import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setMaxListeners } from 'node:events';
import { test } from 'node:test';
import { Game, analyse, findPuzzle, review, solve, solveStipulation } from 'heterodox';
import { bytesOf } from './checkout.js';

const HOUR = 3_600_000;
const sans = (moves) => moves.map((move) => move.san).join(' ');

test('a search reports its progress, and is repeatable', async () => {
  const [game, depths] = [new Game('zero-relay'), []];
  const terms = { nodes: 20_000, lines: 3 };
  const [first, second] = await Promise.all([
    analyse(game, { ...terms, onProgress: ({ depth }) => depths.push(depth) }),
    analyse(game, terms),
  ]);
  assert.deepEqual(depths.slice(0, 3), [1, 2, 3]);
  assert.deepEqual({ ...first, time: 0 }, { ...second, time: 0 });
  assert.equal(new Set(first.lines.map(({ line }) => line[0].uci)).size, 3);
  assert.equal(sans((await analyse(game, { depth: 2, rootMoves: ['h3'] })).best), 'h3');
});

test('the engine has the shipped networks', async () => {
  for (const [variant, file] of [
    ['chess', 'chess.nn'],
    ['zero-relay', 'zero-relay.nn'],
    ['wild-zero-relay', 'relay.nn'],
    ['oz-septimal', 'oz.nn'],
    ['progressive', 'progressive.nn'],
    ['italian', 'scottish.nn'],
  ]) {
    const [game, network] = [new Game(variant), bytesOf(`crates/engine/networks/${file}`)];
    const [plain, given] = [{ depth: 5 }, { depth: 5, network }].map((it) => analyse(game, it));
    assert.deepEqual({ ...(await plain), time: 0 }, { ...(await given), time: 0 });
  }
});

test('the best of a series is all of it, and the solver lists mates', async () => {
  const game = new Game('scottish');
  game.move('e4');
  assert.equal((await analyse(game, { nodes: 1000 })).best.length, 2);
  const { status, mates, isExhaustive } = await solve(new Game(), { plies: 4, mates: 100 });
  assert.deepEqual([status, mates.length, isExhaustive], ['mate', 8, true]);
  const helpmate = await solveStipulation('h#1', 'k7/8/1K6/8/8/8/8/7R');
  assert.deepEqual(helpmate.mates.map(sans), ['Kb8 Rh8#']);
});

test('a signal stops searches, running or waiting, and the next one runs', async () => {
  const [game, stop] = [new Game('oz-septimal'), new AbortController()];
  setMaxListeners(0, stop.signal);
  const endless = { time: HOUR, signal: stop.signal, onProgress: () => stop.abort('enough') };
  const ends = await Promise.allSettled(Array.from({ length: 200 }, () => analyse(game, endless)));
  assert.ok(ends.every(({ reason }) => reason === 'enough'));
  await assert.rejects(solve(new Game(), { signal: AbortSignal.abort() }), { name: 'AbortError' });
  assert.equal((await analyse(game, { depth: 2 })).depth, 2);
});

test('no worker outlives its search, so a script ends', () => {
  const script = `import { Game, analyse } from 'heterodox';
    const stop = new AbortController();
    const endless = { time: ${HOUR}, signal: stop.signal, onProgress: () => stop.abort() };
    await analyse(new Game('chess'), endless).catch((error) => console.log(error.name));
    console.log((await analyse(new Game('chess'), { depth: 1 })).depth);`;
  const flags = ['--input-type=module', '--eval', script];
  const printed = execFileSync(process.execPath, flags, { timeout: 120_000, encoding: 'utf8' });
  assert.equal(printed, 'AbortError\n1\n');
});

test('a search that cannot be made says why', async () => {
  const [game, over] = [new Game('chess'), Game.fromPgn('f3 e5 g4 Qh4#')];
  for (const [call, name, message] of [
    [() => analyse(over), 'GameError', /over|no legal move/],
    [() => analyse(game.fen()), 'TypeError', /must be a Game/],
    [() => analyse(game, { level: 9 }), 'RangeError', /level is a whole number from 1 to 8/],
    [() => analyse(game, { time: -1 }), 'RangeError', /time/],
    [() => analyse(game, { rootMoves: ['e5'] }), 'IllegalMoveError', /e5/],
    [() => analyse(game, { network: new Uint8Array(9) }), 'Error', /cannot use the network/],
    [() => solve(game, { plies: 99 }), 'RangeError', /plies/],
    [() => solveStipulation('r#2', game.fen()), 'RangeError', /r#2/],
  ]) {
    await assert.rejects(call, { name, message });
  }
});

test('a problem has its tree, and a game its review and its puzzle', async () => {
  const game = new Game('chess', 'kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1');
  const { tree, text } = await solveStipulation('#2', game, { twin: 'mirror' });
  assert.deepEqual([tree.keys[0].move.san, tree.tries[0].refutation.san], ['Rh6', 'h6']);
  assert.match(text, /^1\. Rh6! zugzwang$/m);
  const inOz = await solveStipulation('#1', 'k6/2K4/7/7/7/7/1R5', { variant: 'oz-septimal' });
  assert.equal(inOz.mates[0][0].san, 'Ra1#');

  game.move('Ra5');
  const done = [];
  const { marks, scores } = await review(game, { onProgress: (plies) => done.push(plies) });
  assert.deepEqual([marks[0].kind, marks[0].better.line[0].san], ['missed-mate', 'Ra6']);
  assert.deepEqual([scores[0], done], [{ ply: 0, score: { mate: 3 } }, [1]]);
  assert.deepEqual((await findPuzzle(game)).solution, ['a1a6']);
  assert.equal(await findPuzzle(new Game('chess')), null);
});
