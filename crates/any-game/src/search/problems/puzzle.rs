//! Positions in which one turn alone wins.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow::{Break, Continue};

use engine::{Engine, Level, Limits, Mates, Solver, Stipulation};

use super::defence::Defence;
use super::problem::{AnyFinding, AnyProblem};
use crate::{AnyGame, AnyMove, AnyPosition, OwnRule};

/// The longest mate of a puzzle, where a turn is one move.
const MOST_MOVES: u32 = 3;
/// A mate of so many plies takes some thought, and can still be seen whole.
const BEST_LENGTH: usize = 5;
/// A position that the solver has not settled within so many nodes is no puzzle.
const SOLVER_NODES: u64 = 200_000;
/// The most mates of a series that are looked through for another end position.
const MOST_ORDERS: u64 = 10_000;
/// A level finds a puzzle if it does so within so many nodes, with each of so many seeds.
const GRADING_NODES: u64 = 200_000;
const GRADING_SEEDS: u64 = 3;
/// Self-play has so many nodes a move, and at most so many plies or series.
const PLAY_NODES: u64 = 1_000;
const MOST_PLIES: usize = 240;
const MOST_SERIES: u32 = 7;
/// So many of such a game's last turns are looked at.
const LAST_TURNS: usize = 16;

/// A position in which it is proved that one turn alone forces the quickest mate. In a game of series,
/// every mate of the series ends with the units on the same squares.
///
/// Its searches end by their nodes, so it is the same on every machine.
///
/// ```
/// use any_game::engine::Solver;
/// use any_game::{AnyPosition, Puzzle};
///
/// let position = AnyPosition::from_fen("chess".parse()?, "kbK5/pp6/1P6/8/8/8/8/R7 w - -")?;
/// let puzzle = Puzzle::find(&position, &mut Solver::new()).unwrap();
/// assert_eq!((puzzle.line[0].san().as_str(), puzzle.task().as_str()), ("Ra6", "White mates in 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where it starts.
    pub position: AnyPosition,
    /// The mate, against the longest defence.
    pub line: Vec<AnyMove>,
    /// The winner's turns in it.
    pub turns: u32,
    /// The game's own rules that the winner uses in that line.
    pub ideas: BTreeSet<OwnRule>,
}

impl Puzzle {
    /// The puzzle in a position, if it is one.
    pub fn find(position: &AnyPosition, solver: &mut Solver) -> Option<Self> {
        if position.outcome().is_some() || position.count_moves() < 2 {
            return None;
        }
        let limits = Limits::NONE.with_nodes(SOLVER_NODES);
        let is_series = position.series().is_some();
        let problem = match is_series {
            true => AnyProblem::series(position).ok()?.with_mates(Mates::All),
            false => AnyProblem::new(position, Stipulation::mate_in(MOST_MOVES)?)
                .ok()?
                .with_mates(Mates::Shortest),
        };
        let (mut first, mut count) = (None::<Vec<AnyMove>>, 0);
        let end = |line: &[AnyMove]| line.last().map(|mv| mv.play().pieces());
        let solution = problem.solve_reporting(solver, &limits, |finding| {
            let AnyFinding::Mate(line) = finding else { return Continue(()) };
            count += 1;
            match &first {
                Some(first) if !is_series || count > MOST_ORDERS || end(first) != end(&line) => {
                    return Break(());
                }
                Some(_) => {}
                None => first = Some(line),
            }
            Continue(())
        });
        let mut line = first.filter(|_| solution.is_exhaustive)?;
        let turns = if is_series { 1 } else { solution.none_within / 2 + 1 };
        if !is_series {
            line = Defence::main_line(line.pop()?, turns, solver, &Limits::NONE);
        }
        let own = line.iter().filter(|mv| mv.position().player() == position.player());
        let ideas = own.flat_map(AnyMove::own_rules).collect();
        Some(Self { position: position.clone(), line, turns, ideas })
    }

    /// The [best](Self::merit) puzzle at the start of some turn of a line, or after its last.
    pub fn best_in(start: &AnyPosition, moves: &[AnyMove], solver: &mut Solver) -> Option<Self> {
        let later = moves.iter().filter(|mv| mv.ends_turn()).map(AnyMove::play);
        let puzzles =
            [start.clone()].into_iter().chain(later).filter_map(|it| Self::find(&it, solver));
        puzzles.min_by_key(|puzzle| Reverse(puzzle.merit()))
    }

    /// The best puzzle of a game that the weaker levels play from `start`. The seed decides the game.
    pub fn from_self_play(start: &AnyPosition, seed: u64) -> Option<Self> {
        let level = Level::new(1 + (seed % 4) as u8)?;
        let mut engine =
            Engine::new().with_memory(1).with_level(level).with_seed(seed).with_variety(60);
        let (mut game, limits) =
            (AnyGame::from(start.clone()), Limits::NONE.with_nodes(PLAY_NODES));
        let is_long = |game: &AnyGame| {
            game.position()
                .series()
                .map_or(game.plies() >= MOST_PLIES, |it| it.number >= MOST_SERIES)
        };
        while game.outcome().is_none() && !is_long(&game) {
            let analysis = game.analyse(&mut engine, &limits).ok()?;
            // A turn may pass through a draw, which ends the game.
            _ = analysis.best().iter().try_for_each(|mv| game.play(mv));
        }
        // A long game that nobody won seldom held a mate, and a won one holds its mates near its end.
        if start.series().is_none() {
            game.outcome()?.winner()?;
        }
        let moves = game.moves();
        let turn_ends = (1..=moves.len()).rev().filter(|&plies| moves[plies - 1].ends_turn());
        let first = turn_ends.take(LAST_TURNS).last().unwrap_or(0);
        Self::best_in(&moves.get(first)?.position(), &moves[first..], &mut Solver::new())
    }

    /// Orders puzzles: first those of more than one ply, then those that need the game's own rules,
    /// of which joining a crowd counts least, and then those that are nearest to five plies.
    pub fn merit(&self) -> impl Ord + use<> {
        let idea = self.ideas.iter().map(|&idea| idea != OwnRule::Crowd).max();
        (self.line.len() > 1, idea, Reverse(self.line.len().abs_diff(BEST_LENGTH)))
    }

    /// The lowest level of the engine that finds it, if any does.
    pub fn level(&self) -> Option<Level> {
        let (game, limits) =
            (AnyGame::from(self.position.clone()), Limits::NONE.with_nodes(GRADING_NODES));
        let finds = |level, seed| {
            let mut engine = Engine::new().with_memory(4).with_level(level).with_seed(seed);
            game.analyse(&mut engine, &limits).is_ok_and(|found| match self.position.series() {
                Some(_) => found.mates_this_turn(),
                None => found.best() == &self.line[..1],
            })
        };
        Level::all().find(|&level| (0..GRADING_SEEDS).all(|seed| finds(level, seed)))
    }

    /// What it asks, in words.
    pub fn task(&self) -> String {
        match self.position.series() {
            Some(_) => format!("{} mates in this series", self.position.player()),
            None => format!("{} mates in {}", self.position.player(), self.turns),
        }
    }
}
