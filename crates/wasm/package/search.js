// The engine and the solver. Each search runs in a worker.

/** @import { Task } from './tasks.js' */
/**
 * @import { AnalyseOptions, Analysis, Puzzle, Review, SearchOptions, Solution, SolveOptions } from './types.js'
 */
import script from './built/worker.packed.js';
import { callback, list, number, options, text, wrongType } from './arguments.js';
import { Game } from './game.js';
import { fileOf } from './packed.js';
import { Pool } from './pool.js';

/** As any-game's `AnyNetwork::MAX_BYTES`. */
const NETWORK_LIMIT = 64 * 2 ** 20;
const SHARED = /** @type {const} */ (['time', 'nodes', 'signal', 'onProgress']);

const pool = new Pool(script, fileOf);

/** @param {Game} game */
function saved(game) {
  if (!(game instanceof Game)) throw wrongType('a game', 'a Game', game);
  return text('a game', JSON.stringify(game));
}

/**
 * @param {Record<string, number | undefined>} numbers
 * @param {object} [others]
 */
function terms(numbers, others) {
  for (const [name, value] of Object.entries(numbers)) if (value !== undefined) number(name, value);
  return text('the options', JSON.stringify({ ...numbers, ...others }));
}

/**
 * @template Progress
 * @param {(reports: boolean) => Task} task
 * @param {SearchOptions<Progress>} given
 */
async function search(task, { signal, onProgress }) {
  const listener = callback('onProgress', onProgress);
  if (signal !== undefined && !(signal instanceof AbortSignal)) {
    throw wrongType('signal', 'an AbortSignal', signal);
  }
  const report = (/** @type {string} */ progress) => listener?.(JSON.parse(progress));
  return JSON.parse(await pool.run(task(listener !== undefined), signal, report));
}

/**
 * Finds what to play. The search ends at the first of its limits, or with none after a second.
 * With no limit on time, the same call gives the same answer on any machine.
 * @param {Game} game It may go on meanwhile.
 * @param {AnalyseOptions} [given]
 * @returns {Promise<Analysis>}
 */
export async function analyse(game, given = {}) {
  options(given, [...SHARED, 'depth', 'level', 'seed', 'lines', 'rootMoves', 'network']);
  const { time, nodes, depth, level, seed, lines, rootMoves = [], network } = given;
  if (network !== undefined && !(network instanceof Uint8Array)) {
    throw wrongType('network', 'a Uint8Array', network);
  }
  if (network && network.length > NETWORK_LIMIT) {
    throw new RangeError(`network is past the limit of ${NETWORK_LIMIT} bytes`);
  }
  const moves = list('rootMoves', rootMoves).map((move) =>
    text('a root move', typeof move === 'string' ? move : move?.uci),
  );
  const numbers = { time, nodes, depth, level, seed, lines };
  const task = { game: saved(game), terms: terms(numbers, { rootMoves: moves }) };
  return search((reports) => ({ name: 'analyse', ...task, network, reports }), given);
}

/**
 * Looks for the player's shortest mates in what is left of the series. With `plies`, it looks for a
 * helpmate in at most so many, by the colour that would play the last. It has no limit unless given.
 * @param {Game} game
 * @param {SolveOptions & {plies?: number}} [given]
 * @returns {Promise<Solution>}
 */
export async function solve(game, given = {}) {
  const { time, nodes, mates, plies } = options(given, [...SHARED, 'mates', 'plies']);
  const task = { game: saved(game), terms: terms({ time, nodes, mates, plies }) };
  return search((reports) => ({ name: 'solve', ...task, reports }), given);
}

/**
 * Solves a problem.
 * @param {string} stipulation Such as `#2`, `s#3`, `h=2` or `ser-h#8*`.
 * @param {string | Game} diagram A game, or a FEN of `variant`, which may be the board alone.
 * @param {SolveOptions & {variant?: string, twin?: string}} [given] A `twin` such as `move a1 b2` or
 *   `rotate 90` changes the diagram first.
 * @returns {Promise<Solution>}
 */
export async function solveStipulation(stipulation, diagram, given = {}) {
  options(given, [...SHARED, 'mates', 'variant', 'twin']);
  const { time, nodes, mates, variant = 'progressive', twin } = given;
  const isGame = diagram instanceof Game;
  const task = {
    stipulation: text('a stipulation', stipulation),
    variant: text('a variant', isGame ? diagram.toJSON().variant : variant),
    fen: text('a FEN', isGame ? diagram.fen() : diagram),
    terms: terms({ time, nodes, mates }, { twin: twin === undefined ? twin : text('twin', twin) }),
  };
  return search((reports) => ({ name: 'stipulation', ...task, reports }), given);
}

/**
 * Scores a game turn by turn, and marks its missed mates and blunders. The limits hold for each
 * search. With none, a review is the same on every machine.
 * @param {Game} game
 * @param {SearchOptions<number> & {depth?: number}} [given] Progress is the plies that are done.
 * @returns {Promise<Review>}
 */
export async function review(game, given = {}) {
  const { time, nodes, depth } = options(given, [...SHARED, 'depth']);
  const task = { game: saved(game), terms: terms({ time, nodes, depth }) };
  return search((reports) => ({ name: 'review', ...task, reports }), given);
}

/**
 * The best puzzle among a game's positions, if it has one: one turn alone mates there.
 * @param {Game} game
 * @param {{signal?: AbortSignal}} [given]
 * @returns {Promise<Puzzle | null>}
 */
export async function findPuzzle(game, given = {}) {
  const task = { game: saved(game), terms: '{}' };
  return search((reports) => ({ name: 'puzzle', ...task, reports }), options(given, ['signal']));
}
