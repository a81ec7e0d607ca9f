// The data that the package takes and gives. All of it is plain, so it can be cloned and saved.

export type Color = 'white' | 'black';
/** A square's name, such as `e4`. */
export type Square = string;
export type Result = '1-0' | '0-1' | '1/2-1/2' | '*';
/** PGN's tags, but for `Variant`, `FEN`, `SetUp` and `Result`. */
export type Tags = Record<string, string>;

/** A kind of unit. */
export interface Kind {
  /** Its capital letter in FEN and SAN. */
  letter: string;
  name: string;
}

/** A unit on the board. */
export interface Unit extends Kind {
  square: Square;
  side: Color;
  /** Where on its square it is drawn, in squares. */
  slot: { x: number; y: number; size: number };
}

/** A move as a score sheet has it. */
export interface Ply {
  /** In coordinates, with the mover's letter where its square holds several kinds. */
  uci: string;
  san: string;
  /** The move number, which in a series is that of the series. */
  number: number;
  /** Whether it is the first of the moves that share that number. */
  first: boolean;
  /** The colour that moves. */
  side: Color;
  /** The player who chooses it. */
  player: Color;
}

/** A move with all that a board needs to offer it and to show it. */
export interface Move extends Ply {
  from: Square;
  to: Square;
  /** The mover's capital letter. A shift of the Road has none. */
  letter: string | null;
  promotion: Kind | null;
  capture: boolean;
  /** Whether it is made by a borrowed power, as in Relay. */
  borrowed: boolean;
  /** The Tornadoes by way of which it can be made, as in Oz. */
  tornadoes: Square[];
}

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

/** An entry in the key to the fairy officers. */
export interface Officer extends Kind {
  /** The side whose army has it, and White if both have. */
  side: Color;
  description: string;
  /** The files, and ranks forward, that it can go on an empty board. */
  reach: [number, number][];
}

/** All that a board needs to show a position, and to offer its moves. */
export interface View {
  variant: string;
  /** The game's name and title, whatever the rule set. */
  family: string;
  title: string;
  /** A sentence for each rule that depends on the rule set. */
  notes: string[];
  /** Whether units may share a square. */
  crowds: boolean;
  /** Whether units can borrow powers. */
  borrowing: boolean;
  /** Whether squares can gather mildew. */
  mildewed: boolean;
  /** Whether the other colour moves after every ply. */
  alternating: boolean;
  /** Every kind in play: the King, the officers from the strongest down, and the Pawn. */
  kinds: Kind[];
  /** The officers in play that orthodox chess lacks. */
  officers: Officer[];
  /** The number of files, and of ranks. */
  size: number;
  fen: string;
  side: Color;
  player: Color;
  /** The square of the King that is in check. */
  check: Square | null;
  /** In the order to draw them. */
  units: Unit[];
  /** The marked squares, such as the Road. */
  terrain: Square[];
  /** The turns that a square has stayed a crowd, and whether that has brought a chip. */
  mildew: { square: Square; count: number; chip: boolean }[];
  series: { number: number; pliesLeft: number } | null;
  moves: Move[];
  last: Move | null;
  /** How the game ended, with the reason in words. */
  ending: { result: Result; reason: string } | null;
  /** The draw that may be claimed, in words. */
  claim: string | null;
}

/** What is said of a place in a text. Lines and columns count from 1. */
export interface Note {
  line: number;
  column: number;
  message: string;
}

/** A move of a record. */
export interface RecordedMove extends Ply {
  /** The comments before it and after it. */
  before: string;
  comment: string;
  /** The numbers of its glyphs: 1 is `!`, and 2 is `?`. */
  nags: number[];
  /** The lines that are played instead of it. */
  variations: RecordedMove[][];
}

/** A game with its tags, comments, glyphs and variations. */
export interface GameRecord {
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

/** A move of a record to be written. It is the one that `uci` names, or else `san`. */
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

/** For the player whose turn it is: centipawns, or the plies to a mate, negative if it is mated. */
export type Score = { cp: number; mate?: undefined } | { mate: number; cp?: undefined };

/** The play that the engine expects. */
export interface Line {
  line: Move[];
  score: Score;
  /** Whether the score is exact, or the search ended while it was changing. */
  bound: 'exact' | 'lower' | 'upper';
  depth: number;
}

export interface Analysis extends Line {
  /** What to play: one move, or the rest of a series. */
  best: Move[];
  /** The player whose turn it is. */
  player: Color;
  /** This line, and then the others that were asked for. */
  lines: Line[];
  nodes: number;
  /** In milliseconds. */
  time: number;
}

/** That there is no mate in so many plies or fewer, or one of the mates. */
export type Finding = { noneWithin: number } | { mate: Move[] };

export interface SolveOptions extends SearchOptions<Finding> {
  /** The most mates to list, up to 10,000. By default it is 1, or 1,000 of a stipulation. */
  mates?: number;
}

export interface Solution {
  /** It is `none` if that is proved, and `unknown` if a limit came first. */
  status: 'mate' | 'none' | 'unknown';
  mates: Move[][];
  /** It is proved that there is no mate in this many plies or fewer. */
  noneWithin: number;
  /** Whether the search ran to its end, so that no mate is missing from the list. */
  isExhaustive: boolean;
  nodes: number;
  /** In milliseconds. */
  time: number;
}
