// `cargo test -p heterodox-service` writes this file from the Rust types.

import type { AnalysisLine, Bound, Ply as FullPly, Score, Variant, Color, Kind, Mildew, Move, Officer, Series, Solution, Square, Unit } from '../../../../wasm/package/data.js';
export type { Score, Color, Kind, Mildew, Move, Officer, Series, Solution, Square, Unit };
export type Dimensions = Pick<View, 'files' | 'ranks'>;
export type Ending = { result: string, reason: string };
export type GameRecord = Tree<Ply>;
export type Path = Omit<Move, keyof Ply>;
/** A stored move says that it is `first` only where that is not simply White's move. */
export type Ply = Omit<FullPly, 'first'> & { first?: boolean };
export type Tags = GameRecord['tags'];
export type Uci = Ply['uci'];

/** What a newcomer is told of a game. */
export type Introduction = {
/** A short form of its title. */
name: string,
/** The game in one sentence. */
summary: string,
/** The FEN letters of a unit or two that stand for it. */
emblem: string,
/** How to play. Words between asterisks are stressed. */
basics: Array<string>,
/** A sentence on who invented it. */
credit: string, };

/** One move of a [`Tree`]. */
export type Entry<P = Ply> = {
/** The index of the move that it follows, unless it is a first move. */
parent: number | null,
/** The move. */
ply: P,
/** The comment before it. */
before: string,
/** The comment after it. */
comment: string,
/** The numbers of its glyphs. */
nags: Array<number>, };

/** A record as plain data, which serialises. `P` is what is said of each move. */
export type Tree<P = Ply> = {
/** The rules. */
variant: Variant,
/** The position before the first move. None stands for the game's start. */
fen: string | null,
/** The tags, as names and values. */
tags: Array<[string, string]>,
/** The comment before the first move. */
comment: string,
/** Parents come before their children, and a line's own move before its variations. */
entries: Array<Entry<P>>,
/** `1-0`, `0-1`, `1/2-1/2` or `*`. */
result: string, };

export type Catalogue = { games: Array<FamilyInfo>, levels: number, requestLimit: number, };

export type FamilyInfo = { family: string, title: string, introduction: Introduction, ruleSets: Array<Choice>,
/** The options that take no value. */
switches: Array<Choice>, armies: Array<string>, armyTitles: { [key in string]: string }, files: number, ranks: number,
/** The usual one first. */
roads: Array<Array<Square>>, };

export type Choice = { name: string, title: string, about: string, };

/** A position with the moves that led to it, since repetition depends on them. */
export type Line = { variant: string, fen?: string | null, road?: Array<string> | null, moves: Array<string>, };

export type View = { introduction: Introduction,
/** The letter that starts a written move of the terrain. */
terrainLetter: string | null,
/** What a player might not see, such as why this is mate. */
explanation: string | null,
/** The moves that the question's `typed` text stands for. */
typed: Array<Ply>,
/** The rules. */
variant: Variant,
/** The number of files. */
files: number,
/** The number of ranks. */
ranks: number,
/** The greater of the two, which is the side of a square board. */
size: number,
/** The position as FEN. */
fen: string,
/** The colour that moves next. */
side: Color,
/** The player who chooses the move. */
player: Color,
/** The square of the King that is in check. */
check: Square | null,
/** Every unit, in the order to draw them. */
units: Array<Unit>,
/** The marked squares: in Oz, the Road. */
terrain: Array<Square>,
/** The squares that have mildew. */
mildew: Array<Mildew>,
/** Where a game that is played in series stands. */
series: Series | null,
/** The legal moves. */
moves: Array<Move>,
/** The move that led here. */
last: Move | null,
/** How the game ended. It serialises as a `result` and a `reason` in words. */
ending: { result: '1-0' | '0-1' | '1/2-1/2', reason: string } | null,
/** The draw that may be claimed. It serialises in words. */
claim: string | null,
/** The name of the game's family, such as `relay`. */
family: string,
/** The game's title. */
title: string,
/** A sentence for each rule that depends on the rule set. */
notes: Array<string>,
/** Whether units may share a square. */
crowds: boolean,
/** Whether units can borrow powers. */
borrowing: boolean,
/** Whether squares can gather mildew. */
mildewed: boolean,
/** Whether the other colour moves after every ply. */
alternating: boolean,
/** Every kind of unit in play: the King, the officers from the strongest down, and the Pawn. */
kinds: Array<Kind>,
/** The officers in play that orthodox chess lacks. */
officers: Array<Officer>, };

export type SearchQuestion = {
/** In milliseconds. */
movetime: number, level?: number, lines?: number,
/** WebAssembly has no randomness of its own. */
seed?: number, variant: string, fen?: string | null, road?: Array<string> | null, moves: Array<string>, };

export type SearchResult = {
/** Whether the engine would agree to a draw that the player to move offered. */
takesDraw: boolean, claimsDraw: Claim | null,
/** The player whose turn it is. */
player: Color,
/** How many positions the search has visited. */
nodes: number,
/** How long it has run, in milliseconds. */
time: number,
/** The game's result so far, as PGN writes it. */
result: string,
/** The best line, and then the others that were asked for. */
lines: Array<AnalysisLine>,
/** What to play: one move, or the rest of a series. */
best: Array<Move>,
/** What that is worth to the player whose turn it is. */
score: Score,
/** Whether the score is exact, or the search ended while it was changing. */
bound: Bound,
/** The whole line, from the best moves on. */
line: Array<Move>,
/** How many plies ahead the search has looked. */
depth: number, };

/** When the engine claims a draw. */
export type Claim = "now" | "after";

export type Batch = { games: Array<Imported>,
/** How many games follow these. */
more: number, };

export type Imported = {
/** The game, up to the error if it has one. */
record: Tree<Ply> | null, error: string | null,
/** Where the error is. */
place: Place | null, warnings: Array<string>, };

export type Place = { line: number, column: number, };

/** All that a link says. */
export type Link = {
/** Tells the game from others with the same moves. A position has none. */
id?: string | null,
/** The player who sends it, if the other is to answer. */
from?: Color, variant: Variant, fen?: string | null, tags?: Array<[string, string]>, moves?: Array<string>, result?: string | null,
/** Why the game ended, in words. */
reason?: string, draw?: DrawOffer | null, };

/** What the sender says of a draw. */
export type DrawOffer = "offered" | "declined";

/** A link that has been checked by the rules. */
export type OpenedLink = { id: string | null, from: Color | null, record: Tree<Ply>, reason: string, draw: DrawOffer | null, };

export type Draft = { variant: Variant, fen: string, };

export type DraftEdit = { "type": "fen", text: string, } | { "type": "rules", variant: Variant, } | Change;

/** With `joins`, a unit makes a crowd with those of its side, and does not replace them. */
export type Change = { "type": "start" } | { "type": "clear" } | { "type": "side", side: Color, } | { "type": "put", square: string, letter: string, joins: boolean, toggles: boolean, } | { "type": "remove", square: string, } | { "type": "move", from: string, to: string | null, joins: boolean, } | { "type": "terrain", from: string, to: string, } | { "type": "set", name: string, value: string, } | { "type": "mark", name: string, square: string, };

export type DraftView = {
/** To be sent with the next edit. */
draft: Draft, files: number, ranks: number, units: Array<Unit>, terrain: Array<Square>, side: Color, settings: Array<Setting>,
/** What can be set on single squares, such as en passant. */
markNames: Array<string>, marks: Array<Mark>, fen: string, isValid: boolean,
/** Whose move it is, or why this is not a position. */
status: string,
/** The name of the game's family, such as `relay`. */
family: string,
/** The game's title. */
title: string,
/** A sentence for each rule that depends on the rule set. */
notes: Array<string>,
/** Whether units may share a square. */
crowds: boolean,
/** Whether units can borrow powers. */
borrowing: boolean,
/** Whether squares can gather mildew. */
mildewed: boolean,
/** Whether the other colour moves after every ply. */
alternating: boolean,
/** Every kind of unit in play: the King, the officers from the strongest down, and the Pawn. */
kinds: Array<Kind>,
/** The officers in play that orthodox chess lacks. */
officers: Array<Officer>, };

export type Setting = { name: string, value: number, isSwitch: boolean, isPossible: boolean, };

export type Mark = { square: Square, label: string, badge: string, };
