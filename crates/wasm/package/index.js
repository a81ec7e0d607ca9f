export { Game, variants } from './game.js';
export { readRecords, writePgn, writeSheet } from './records.js';
export { analyse, solve, solveStipulation } from './search.js';
