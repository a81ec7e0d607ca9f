export { Game } from './game.js';
export { readRecords, readTags, writePgn, writeSheet } from './records.js';
export { analyse, findPuzzle, review, solve, solveStipulation } from './search.js';
export * from './variants.js';
export type * from './types.js';
