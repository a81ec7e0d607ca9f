// Times the package's calls beside those of chess.js and chessops, on a short game and a long one.
// Each row has a call, a size, a peer, and our seconds and theirs: `cargo xtask bench --calls` reads them.

import { execFileSync } from 'node:child_process';
import { Chess } from 'chess.js';
import { Chess as Position, makeUci, parseUci } from 'chessops';
import { makeFen, parseFen } from 'chessops/fen';
import { makePgn, parsePgn, startingPosition } from 'chessops/pgn';
import { makeSan, makeSanAndPlay, parseSan } from 'chessops/san';
import { Game, readRecords, readTags, writePgn } from 'heterodox';

const [ROUNDS, ROUND_MS] = [5, 60];

/** The seconds of one call, over enough calls to fill a round. */
function seconds(call) {
  const started = performance.now();
  let calls = 0;
  for (let batch = 1; performance.now() - started < ROUND_MS; batch *= 2) {
    for (let left = batch; left > 0; left -= 1) call();
    calls += batch;
  }
  return (performance.now() - started) / calls / 1000;
}

function race(name, size, peer, ours, theirs) {
  const rounds = Array.from({ length: ROUNDS }, () => [ours, theirs].map(seconds));
  const best = (side) => Math.min(...rounds.map((round) => round[side]));
  console.log([name, size, peer, best(0), best(1)].join('\t'));
}

/** A seeded random game that goes on after so many plies. */
function randomGame(plies) {
  for (let state = plies; ; ) {
    const game = new Chess();
    while (game.history().length < plies && !game.isGameOver()) {
      const moves = game.moves();
      game.move(moves[(state = (state * 48271) % 2147483647) % moves.length]);
    }
    if (!game.isGameOver()) return game;
  }
}

function movesOf(position) {
  const moves = [];
  for (const [from, targets] of position.allDests()) {
    for (const to of targets) moves.push([makeSan(position, { from, to }), makeUci({ from, to })]);
  }
  return moves;
}

function replayed(text) {
  const [record] = parsePgn(text);
  const position = startingPosition(record.headers).unwrap();
  for (const { san } of record.moves.mainline()) position.play(parseSan(position, san));
}

for (const plies of [10, 200]) {
  const [chess, size] = [randomGame(plies), `${plies} plies`];
  const [text, fen] = [chess.pgn(), chess.fen()];
  const game = Game.fromPgn(text);
  const fromFen = () => Position.fromSetup(parseFen(fen).unwrap()).unwrap();
  const [position, { uci }] = [fromFen(), game.moves()[0]];
  const [record, theirRecord] = [game.record(), parsePgn(text)[0]];
  const square = game.view().units[0].square;
  const theirView = () => [chess.board(), chess.moves({ verbose: true }), chess.fen()];
  const theirMove = () => makeSanAndPlay(position.clone(), parseUci(uci));
  for (const [name, peer, ours, theirs] of [
    ['a game from a FEN', 'chessops', () => new Game('chess', fen), fromFen],
    ['fen()', 'chessops', () => game.fen(), () => makeFen(position.toSetup())],
    ['moves(), with names', 'chessops', () => game.moves(), () => movesOf(position)],
    ['move and undo', 'chessops', () => (game.move(uci), game.undo()), theirMove],
    ['isGameOver()', 'chessops', () => game.isGameOver(), () => position.isEnd()],
    ['piecesAt', 'chess.js, a look-up', () => game.piecesAt(square), () => chess.get(square)],
    ['view()', 'chess.js', () => game.view(), theirView],
    ['history()', 'chess.js', () => game.history(), () => chess.history({ verbose: true })],
    ['readRecords', 'chessops', () => [...readRecords(text)], () => replayed(text)],
    ['readTags', 'chessops', () => [...readTags(text)], () => parsePgn(text)],
    ['writePgn', 'chessops, which checks no move', () => writePgn(record), () => makePgn(theirRecord)],
  ]) {
    race(name, size, peer, ours, theirs);
  }
}

const start = (code) => () => execFileSync(process.execPath, ['--input-type=module', '--eval', code]);
const theirStart = start(`import 'chessops'; import 'chessops/pgn'`);
race('a program that only imports', '', 'chessops', start(`import 'heterodox'`), theirStart);
