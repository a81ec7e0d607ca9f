// Races the package against chess.js: in random games of orthodox chess, each lists the moves with
// their SAN and plays one by its SAN.

import { Chess } from 'chess.js';
import { Game } from 'heterodox';

const [ROUNDS, GAMES, MOST_PLIES] = [7, 40, 150];

const RACERS = [
  { name: 'chess.js', start: () => new Chess(), sans: (game) => game.moves() },
  { name: 'heterodox', start: () => new Game('chess'), sans: (game) => game.moves().map((it) => it.san) },
];

/** Seeded games, as SAN. They are made beforehand, so that both play the same. */
function randomGames() {
  let state = 1;
  const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
  return Array.from({ length: GAMES }, () => {
    const game = new Chess();
    for (let ply = 0; ply < MOST_PLIES && !game.isGameOver(); ply += 1) {
      const moves = game.moves();
      game.move(moves[below(moves.length)]);
    }
    return game.history();
  });
}

/** Plies a second, over at least a second. */
function race({ name, start, sans }, games) {
  const started = performance.now();
  let plies = 0;
  do {
    for (const moves of games) {
      const game = start();
      for (const san of moves) {
        if (!sans(game).includes(san)) throw new Error(`${name} lacks ${san} in ${game.fen()}`);
        game.move(san);
      }
      plies += moves.length;
    }
  } while (performance.now() - started < 1000);
  return (1000 * plies) / (performance.now() - started);
}

const games = randomGames();
const rounds = Array.from({ length: ROUNDS }, () => RACERS.map((racer) => race(racer, games)));
const median = (values) => values.sort((a, b) => a - b)[ROUNDS >> 1];
RACERS.forEach(({ name }, index) => {
  const speed = median(rounds.map((speeds) => speeds[index]));
  const ratio = median(rounds.map((speeds) => speeds[index] / speeds[0]));
  console.log(`${name}: ${Math.round(speed)} plies a second, ${ratio.toFixed(1)}× chess.js`);
});
