//! The exact solver, for the games that have one.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use board_core::{Color, Variant};
use engine::{Engine, Finding, Limits, PliesError, Problem, Solution, Verdict};
use progressive::{Move, Position};

use crate::{AnyMove, AnyPosition, AnyRules};

/// A question for the solver: can one colour mate within so many plies?
///
/// ```
/// use any_game::engine::{Engine, Limits};
/// use any_game::{AnyPosition, AnyProblem, AnyVerdict};
///
/// let problem = AnyProblem::helpmate(&AnyPosition::start("progressive".parse()?), 4)?;
/// let solution = problem.solve(&Engine::new(), &Limits::NONE);
/// assert!(matches!(solution.verdict, AnyVerdict::Mate(line) if line[3].san() == "Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyProblem(Problem);

/// Why a question cannot be put to the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The game is not played in series.
    #[error("{0} has no series to solve; only progressive has")]
    NoSeries(AnyRules),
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
    /// One of the shortest mates.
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
    /// Whether the search ran to its end, so that every shortest mate was reported.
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
    /// A mate by the player whose turn it is, in what is left of the series.
    ///
    /// # Errors
    ///
    /// If the game is not played in series.
    pub fn series(position: &AnyPosition) -> Result<Self, ProblemError> {
        Ok(Self(Problem::series(solvable(position)?)))
    }

    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If the game is not played in series, or `plies` is not from 1 to 32.
    pub fn helpmate(position: &AnyPosition, plies: u32) -> Result<Self, ProblemError> {
        Ok(Self(Problem::helpmate(solvable(position)?, plies)?))
    }

    /// Where the moves start from.
    pub fn position(&self) -> AnyPosition {
        (*self.0.position()).into()
    }

    /// The colour that is to mate.
    pub fn winner(&self) -> Color {
        self.0.winner()
    }

    /// The most plies that the mate may take.
    pub fn plies(&self) -> u32 {
        self.0.plies()
    }

    /// Finds a shortest mate, or proves that there is none.
    pub fn solve(&self, engine: &Engine, limits: &Limits) -> AnySolution {
        self.solve_reporting(engine, limits, |finding| match finding {
            AnyFinding::Mate(_) => Break(()),
            AnyFinding::NoneWithin(_) => Continue(()),
        })
    }

    /// As [`solve`](Self::solve), but goes on through all the shortest mates until `report` breaks.
    pub fn solve_reporting(
        &self,
        engine: &Engine,
        limits: &Limits,
        mut report: impl FnMut(AnyFinding) -> ControlFlow<()>,
    ) -> AnySolution {
        self.erased(&engine.solve_reporting(&self.0, limits, |finding| match finding {
            Finding::Mate(line) => report(AnyFinding::Mate(self.line(line))),
            Finding::NoneWithin(plies) => report(AnyFinding::NoneWithin(plies)),
            _ => Continue(()),
        }))
    }

    fn erased(&self, solution: &Solution) -> AnySolution {
        AnySolution {
            verdict: match solution.verdict() {
                Verdict::Mate(line) => AnyVerdict::Mate(self.line(line)),
                Verdict::None => AnyVerdict::None,
                Verdict::Unknown => AnyVerdict::Unknown,
            },
            none_within: solution.none_within(),
            is_exhaustive: solution.is_exhaustive(),
            nodes: solution.nodes(),
            time: solution.time(),
        }
    }

    fn line(&self, moves: &[Move]) -> Vec<AnyMove> {
        let line = moves.iter().scan(*self.0.position(), |position, &mv| {
            let before = *position;
            let mv = before.legal(mv).expect("the solver's moves are legal");
            *position = mv.play();
            Some(mv.into())
        });
        line.collect()
    }
}

fn solvable(position: &AnyPosition) -> Result<&Position, ProblemError> {
    position.downcast().ok_or(ProblemError::NoSeries(position.rules()))
}
