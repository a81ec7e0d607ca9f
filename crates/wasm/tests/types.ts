// The package's types, as TypeScript's users meet them. It is checked, and never run.

import { Game, analyse, readDefinitions, readRecords, solve, writePgn } from 'heterodox';
import type { Color, GameRecord, Move, Result } from 'heterodox';

const game = new Game('oz-septimal', { road: 'c4,d4,e3' });
const move: Move = game.move({ from: 'f1', to: 'e3' });
const state: [string, Color, Result, number] = [move.san, game.player(), game.result(), game.perft(2)];
const records: GameRecord[] = [...readRecords(new Uint8Array(), { onError: (it) => it.line })];
const { best, score } = await analyse(game, { time: 10, onProgress: (it) => it.depth });
const { mates } = await solve(game, { signal: AbortSignal.timeout(10) });
export const sections = readDefinitions('').map((it) => (it.error ? it.error.line : new Game(it.variant)));
export const used = [state, records.map(writePgn), best[0].uci, score.cp, mates[0][0].san];

// @ts-expect-error A move is no number.
game.move(7);
// @ts-expect-error There may be no move to take back.
game.undo().san;
// @ts-expect-error The limit is called time.
await analyse(game, { movetime: 10 });
// @ts-expect-error A FEN is text.
game.fen().toFixed();
