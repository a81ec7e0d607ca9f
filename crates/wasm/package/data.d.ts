// `cargo test -p heterodox-service` writes this file from the Rust types.

export type Color = "white" | "black";

/** A rule set of any of the games, with its options. It parses and displays as a variant string. */
export type Variant = string;

/** A square of a board of any size. It parses and displays as its name, such as `e4`. */
export type Square = string;

/** A kind of unit. */
export type Kind = {
/** Its capital letter in FEN and SAN. */
letter: string,
/** Its name, such as `Knight`. */
name: string, };

/** The part of a square that one unit is drawn in. A square's side is 1. */
export type Slot = {
/** From the square's left edge to the slot's. */
x: number,
/** From the square's top edge to the slot's. */
y: number,
/** The slot's side. */
size: number, };

/** A unit on the board. */
export type Unit = {
/** Where it stands. */
square: Square,
/** Whose it is. */
side: Color,
/** Where on its square it is drawn. */
slot: Slot,
/** Its capital letter in FEN and SAN. */
letter: string,
/** Its name, such as `Knight`. */
name: string, };

/** A square that has stayed a crowd, under the rules that count this. */
export type Mildew = {
/** The square. */
square: Square,
/** The turns that it has stayed a crowd, from 1 to 3. */
count: number,
/** Whether that has brought a chip, so that no unit there lends. */
chip: boolean, };

/** Where a game that is played in series stands. */
export type Series = {
/** The series' number, from 1, which is also its length. */
number: number,
/** The plies still to be played in it, the next one included, unless a check ends it early. */
pliesLeft: number, };

/** A move as a score sheet has it. */
export type Ply = {
/** In coordinates, with the mover's letter where its square holds several kinds. */
uci: string,
/** In SAN. */
san: string,
/** The move number, which in a series is that of the series. */
number: number,
/** Whether it is the first of the moves that share that number. */
first: boolean,
/** The colour that moves. */
side: Color,
/** The player who chooses the move. */
player: Color, };

/** A move with all that a board needs to offer it and to show it. */
export type Move = {
/** Its origin. */
from: Square,
/** Its target. */
to: Square,
/** The mover's capital letter. A shift of the Road has none. */
letter: string | null,
/** What the Pawn becomes. */
promotion: Kind | null,
/** Whether it removes an enemy unit. */
capture: boolean,
/** Whether it is made by a borrowed power. */
borrowed: boolean,
/** The Tornadoes by way of which it can be made. */
tornadoes: Array<Square>,
/** In coordinates, with the mover's letter where its square holds several kinds. */
uci: string,
/** In SAN. */
san: string,
/** The move number, which in a series is that of the series. */
number: number,
/** Whether it is the first of the moves that share that number. */
first: boolean,
/** The colour that moves. */
side: Color,
/** The player who chooses the move. */
player: Color, };

/** An entry in the key to the fairy officers. */
export type Officer = {
/** The side whose army has it, and White if both have. */
side: Color,
/** How it moves, in words. */
description: string,
/** The files, and ranks forward, that it can go on an empty board. */
reach: Array<[number, number]>,
/** Its capital letter in FEN and SAN. */
letter: string,
/** Its name, such as `Knight`. */
name: string, };

/** All that a board needs to show a game's current position, and to offer its moves. */
export type View = {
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

/** What a position is worth to a player. */
export type Score = { cp: number, mate?: undefined } | { mate: number, cp?: undefined };

/** What a score says of the true one. */
export type Bound = "exact" | "lower" | "upper";

/** The play that the engine expects. */
export type AnalysisLine = {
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

/** What the engine has found. `M` is what is said of each move. */
export type Analysis = {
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

/** What the solver tells of while it runs. */
export type Finding = { "noneWithin": number } | { "mate": Array<Move> };

/** How a search for mates ended. */
export type Solution = {
/** It is `none` if that is proved, and `unknown` if a limit came first. */
status: "mate" | "none" | "unknown",
/** The moves of each mate. */
mates: Array<Array<Move>>,
/** It is proved that there is no mate in this many plies or fewer. */
noneWithin: number,
/** Whether the search ran to its end, so that no mate is missing from the list. */
isExhaustive: boolean,
/** How much work the search did, in positions or their worth. */
nodes: number,
/** How long it ran, in milliseconds. */
time: number, };
