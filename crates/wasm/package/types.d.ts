// The data that the package takes and gives. All of it is plain, so it can be cloned and saved.

import type { Analysis, Color, Entry, Finding, Note, Ply, Square } from './data.js';

export type * from './data.js';
export type { AnalysisLine as Line } from './data.js';

export type Result = '1-0' | '0-1' | '1/2-1/2' | '*';
/** PGN's tags, but for `Variant`, `FEN`, `SetUp` and `Result`. */
export type Tags = Record<string, string>;

/**
 * A move as text in any form, as a game listed it, or by its squares. There `letter` says which of
 * a crowd moves, or is `Y` for a shift of the Road, and `promotion` is a letter too.
 */
export type MoveInput =
  | string
  | { uci: string }
  | { from: Square; to: Square; letter?: string; promotion?: string };

/** How a game ended. */
export interface Outcome {
  result: Exclude<Result, '*'>;
  winner: Color | null;
  /** As the saved form names it, such as `checkmate`, `stalemate` or `resignation`. */
  ending: string;
}

/** A game as it is saved. */
export interface SavedGame {
  version: number;
  variant: string;
  /** As FEN. */
  start: string;
  moves: string[];
  result: string;
  ending: string;
}

/** A text, or the bytes of a file. */
export type Source = string | Uint8Array;

/** The `VariantError` of a definition. Lines count from 1, and a `key` is not always at fault. */
export type DefinitionError = Error & { line: number; key: string | null; cause: string };

/** A section of a `variants.ini`: its variant string, or else the error that refuses it. */
export type Section = { name: string } & (
  | { variant: string; error: null }
  | { variant: null; error: DefinitionError }
);

/** A move of a record. */
export interface RecordedMove extends Ply, Omit<Entry<Ply>, 'parent' | 'ply'> {
  /** The lines that are played instead of it. */
  variations: RecordedMove[][];
}

/** A game with its tags, comments, glyphs and variations. */
export interface GameRecord {
  /** The variant string. Of a game by definition it is the whole definition, shipped or not. */
  variant: string;
  /** The position before the first move. */
  fen: string;
  tags: Tags;
  /** The comment before the first move. */
  comment: string;
  /** The main line. */
  moves: RecordedMove[];
  result: Result;
  /** What was doubtful in its text. */
  warnings: Note[];
}

/** A move of a record to be written. Of a move that was read, the name that has been edited counts. */
export type RecordedMoveInput =
  | string
  | (Partial<Omit<RecordedMove, 'variations'>> & { variations?: readonly LineInput[] });
export type LineInput = readonly RecordedMoveInput[];

/** A record to be written: one that was read, or as little as its variant and moves. */
export interface RecordInput extends Partial<Omit<GameRecord, 'moves'>> {
  variant: string;
  moves: LineInput;
}

/** A game that could not be read to its end. */
export interface RecordError extends Error {
  name: 'RecordError';
  line: number;
  column: number;
  /** The game up to the fault, unless its rules or its start are what is wrong. */
  record: GameRecord | null;
}

export interface ReadOptions {
  /** The rules of a game that names none: by default `chess`, or `progressive` for a starred sheet. */
  variant?: string;
  /** The language of the moves' letters, such as `de`. */
  letters?: string;
  /** A `variants.ini`, whose sections `variant` and the `Variant` tags may name. */
  definitions?: Source;
  /** Is given each bad game, and reading goes on with the next. */
  onError?: (error: RecordError) => void;
}

export interface SearchOptions<Progress> {
  /** A limit in milliseconds. */
  time?: number;
  /** A limit in positions. Unlike time, it is the same on every machine. */
  nodes?: number;
  /** Stops the search at once. The promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** `onProgress` is given an analysis each time that the engine has looked deeper. */
export interface AnalyseOptions extends SearchOptions<Analysis> {
  /** A limit in plies. */
  depth?: number;
  /** From 1 to 8, the default. */
  level?: number;
  /** Varies the lower levels' mistakes. */
  seed?: number;
  /** How many of the best lines to find. */
  lines?: number;
  /** The first moves to choose among. */
  rootMoves?: readonly (string | { uci: string })[];
  /** A file from `heterodox train`, which is used in its own game. */
  network?: Uint8Array;
}

export interface SolveOptions extends SearchOptions<Finding> {
  /** The most mates to list, up to 10,000. By default it is 1, or 1,000 of a stipulation. */
  mates?: number;
}
