//! The exact solver, for the games that have one.

use std::ops::ControlFlow::{self, Continue};
use std::time::Duration;

use board_core::{Color, Move, OrthodoxMoves, Variant};
use engine::{Finding, Limits, Mates, PliesError, Problem, Solver, Verdict};
use progressive::ordinary;

use crate::{AnyMove, AnyPosition, AnyPositionError, AnyRules};

/// A question for the solver: can one colour mate within so many plies?
///
/// ```
/// use any_game::engine::{Limits, Solver};
/// use any_game::{AnyPosition, AnyProblem, AnyVerdict};
///
/// let problem = AnyProblem::helpmate(&AnyPosition::start("progressive".parse()?), 4)?;
/// let solution = problem.solve(&mut Solver::new(), &Limits::NONE);
/// assert!(matches!(solution.verdict, AnyVerdict::Mate(line) if line[3].san() == "Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyProblem {
    problem: OfGame,
    position: AnyPosition,
    winner: Color,
    plies: u32,
    mates: Mates,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum OfGame {
    Orthodox(Problem<progressive::Position>),
    Ordinary(Problem<ordinary::Position>),
}

/// Why a question cannot be put to the solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The game is not played in series.
    #[error("{} has no series to solve; only progressive, scottish and italian have", .0.name())]
    NoSeries(AnyRules),
    /// The game has series, but its moves are not those of orthodox chess.
    #[error("series are solved in progressive, scottish and italian, and not in {}", .0.name())]
    OtherSeries(AnyRules),
    /// The game's moves are not those of orthodox chess, by colours that alternate.
    #[error("helpmates are solved in progressive and in chess, and not in {}", .0.name())]
    NoHelpmates(AnyRules),
    /// The text is not a position.
    #[error(transparent)]
    Position(#[from] AnyPositionError),
    /// The length is out of range.
    #[error(transparent)]
    Plies(#[from] PliesError),
}

/// The answer to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyVerdict {
    /// These moves mate, and no fewer do.
    Mate(Vec<AnyMove>),
    /// It is proved that there is no mate.
    None,
    /// The search ended before it knew.
    Unknown,
}

/// What the solver tells of while it runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyFinding {
    /// There is no mate in this many plies or fewer.
    NoneWithin(u32),
    /// One of the mates that are asked for.
    Mate(Vec<AnyMove>),
}

/// How a search for a mate ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnySolution {
    /// The answer. A mate is the first that was found.
    pub verdict: AnyVerdict,
    /// It is proved that there is no mate in this many plies or fewer.
    pub none_within: u32,
    /// Whether the search ran to its end, so that every mate that was asked for was reported.
    pub is_exhaustive: bool,
    /// How much work the search did, in positions or their worth.
    pub nodes: u64,
    /// How long it ran.
    pub time: Duration,
}

impl AnyVerdict {
    /// Its word in JSON: `mate`, `none` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Mate(_) => "mate",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

impl AnyProblem {
    fn new<V: OrthodoxMoves + Into<AnyPosition>>(
        problem: Problem<V>,
        of_game: fn(Problem<V>) -> OfGame,
    ) -> Self {
        let (position, winner, plies) =
            ((*problem.position()).into(), problem.winner(), problem.plies());
        Self { problem: of_game(problem), position, winner, plies, mates: Mates::default() }
    }

    /// A mate by the player whose turn it is, in what is left of the series.
    ///
    /// # Errors
    ///
    /// If the game is not one of the three orthodox series games.
    pub fn series(position: &AnyPosition) -> Result<Self, ProblemError> {
        let orthodox =
            position.downcast().map(|at| Self::new(Problem::rest_of_series(at), OfGame::Orthodox));
        let ordinary =
            position.downcast().map(|at| Self::new(Problem::rest_of_series(at), OfGame::Ordinary));
        orthodox.or(ordinary).ok_or_else(|| match position.series() {
            Some(_) => ProblemError::OtherSeries(position.rules()),
            None => ProblemError::NoSeries(position.rules()),
        })
    }

    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If the game is neither Progressive Orthodox nor chess, or `plies` is not from 1 to 32.
    pub fn helpmate(position: &AnyPosition, plies: u32) -> Result<Self, ProblemError> {
        let is_chess = position.rules() == AnyRules::chess();
        let orthodox = position
            .downcast()
            .copied()
            .or_else(|| position.fen().parse().ok().filter(|_| is_chess));
        let orthodox = orthodox.ok_or(ProblemError::NoHelpmates(position.rules()))?;
        Ok(Self::new(Problem::helpmate(&orthodox, plies)?, OfGame::Orthodox))
    }

    /// Asks for these mates, in [`solve_reporting`](Self::solve_reporting).
    #[must_use]
    pub fn with_mates(self, mates: Mates) -> Self {
        Self { mates, ..self }
    }

    /// Where the moves start from.
    pub fn position(&self) -> AnyPosition {
        self.position.clone()
    }

    /// The colour that is to mate.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The most plies that the mate may take.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// Finds a shortest mate, or proves that there is none.
    pub fn solve(&self, solver: &mut Solver, limits: &Limits) -> AnySolution {
        self.clone().with_mates(Mates::One).solve_reporting(solver, limits, |_| Continue(()))
    }

    /// As [`solve`](Self::solve), but goes through [the problem's mates](Mates) until `report` breaks.
    pub fn solve_reporting(
        &self,
        solver: &mut Solver,
        limits: &Limits,
        mut report: impl FnMut(AnyFinding) -> ControlFlow<()>,
    ) -> AnySolution {
        match self.problem {
            OfGame::Orthodox(it) => solve(&it.with_mates(self.mates), solver, limits, &mut report),
            OfGame::Ordinary(it) => solve(&it.with_mates(self.mates), solver, limits, &mut report),
        }
    }
}

fn solve<V: OrthodoxMoves + Into<AnyPosition>>(
    problem: &Problem<V>,
    solver: &mut Solver,
    limits: &Limits,
    report: &mut dyn FnMut(AnyFinding) -> ControlFlow<()>,
) -> AnySolution {
    let solution = solver.solve_reporting(problem, limits, |finding| match finding {
        Finding::Mate(moves) => report(AnyFinding::Mate(line(problem.position(), moves))),
        Finding::NoneWithin(plies) => report(AnyFinding::NoneWithin(plies)),
        _ => Continue(()),
    });
    AnySolution {
        verdict: match solution.verdict() {
            Verdict::Mate(moves) => AnyVerdict::Mate(line(problem.position(), moves)),
            Verdict::None => AnyVerdict::None,
            Verdict::Unknown => AnyVerdict::Unknown,
        },
        none_within: solution.none_within(),
        is_exhaustive: solution.is_exhaustive(),
        nodes: solution.nodes(),
        time: solution.time(),
    }
}

fn line<V: Variant + Into<AnyPosition>>(start: &V, moves: &[Move<V>]) -> Vec<AnyMove> {
    let line = moves.iter().scan(start.clone(), |position, &mv| {
        let before = position.clone();
        let mv = before.legal(mv).expect("the solver's moves are legal");
        *position = mv.play();
        Some(mv.into())
    });
    line.collect()
}
