export { Game } from './game.js';
export { readRecords, writePgn, writeSheet } from './records.js';
export { analyse, solve, solveStipulation } from './search.js';
export * from './variants.js';
export type * from './types.js';
