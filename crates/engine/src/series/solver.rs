//! The solver as its users see it.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use board_core::Color;
use progressive::{Move, Position};

use super::prover::{Prover, Ration, lengths};
use crate::budget::Budget;
use crate::{Engine, Limits};

/// A question for the solver: can one colour mate within so many plies, with the other's help?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    position: Position,
    winner: Color,
    plies: u32,
}

/// A helpmate of no plies, or of more than [`Problem::MAX_PLIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a helpmate has from 1 to {} plies", Problem::MAX_PLIES)]
#[non_exhaustive]
pub struct PliesError;

impl Problem {
    /// The most plies that the solver searches, and that the engine plans.
    pub const MAX_PLIES: u32 = 32;

    /// A mate by the player whose turn it is, in what is left of the series.
    pub fn series(position: &Position) -> Self {
        let series = position.series();
        Self { position: *position, winner: series.player(), plies: series.plies_left() }
    }

    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If `plies` is 0, or more than [`Self::MAX_PLIES`].
    pub fn helpmate(position: &Position, plies: u32) -> Result<Self, PliesError> {
        let winner = if plies % 2 == 1 { position.side() } else { !position.side() };
        let problem = Self { position: *position, winner, plies };
        (1..=Self::MAX_PLIES).contains(&plies).then_some(problem).ok_or(PliesError)
    }

    /// Where the moves start from.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The colour that is to mate.
    pub fn winner(&self) -> Color {
        self.winner
    }

    /// The most plies that the mate may take.
    pub fn plies(&self) -> u32 {
        self.plies
    }
}

/// The answer to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// These moves mate, and no fewer do.
    Mate(Vec<Move>),
    /// It is proved that there is no mate.
    None,
    /// The search ended before it knew.
    Unknown,
}

/// What the solver tells of while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding<'a> {
    /// There is no mate in this many plies or fewer.
    NoneWithin(u32),
    /// One of the shortest mates.
    Mate(&'a [Move]),
}

/// How a search for a mate ended.
#[derive(Clone, Debug)]
pub struct Solution {
    verdict: Verdict,
    none_within: u32,
    is_exhaustive: bool,
    nodes: u64,
    time: Duration,
}

impl Solution {
    /// The answer. A mate is the first that was found.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// It is proved that there is no mate in this many plies or fewer.
    pub fn none_within(&self) -> u32 {
        self.none_within
    }

    /// Whether the search ran to its end, so that every shortest mate was reported.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// How much work the search did, in positions or their worth.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it ran.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl Engine {
    /// Finds a shortest mate, or proves that there is none. Level and seed make no difference.
    ///
    /// ```
    /// use engine::{Engine, Limits, Problem, Verdict};
    /// use progressive::Position;
    ///
    /// // Fool's mate takes four plies, and White has no mate in three.
    /// let solve = |plies| -> Result<_, engine::PliesError> {
    ///     Ok(Engine::new().solve(&Problem::helpmate(&Position::default(), plies)?, &Limits::NONE))
    /// };
    /// assert!(matches!(solve(6)?.verdict(), Verdict::Mate(line) if line.len() == 4));
    /// assert_eq!(solve(3)?.verdict(), &Verdict::None);
    /// # Ok::<(), engine::PliesError>(())
    /// ```
    pub fn solve(&self, problem: &Problem, limits: &Limits) -> Solution {
        self.solve_reporting(problem, limits, |finding| match finding {
            Finding::Mate(_) => Break(()),
            Finding::NoneWithin(_) => Continue(()),
        })
    }

    /// As [`solve`](Self::solve), but goes on through all the shortest mates until `report` breaks.
    ///
    /// They may be millions, so they are handed over one by one and not kept.
    pub fn solve_reporting(
        &self,
        problem: &Problem,
        limits: &Limits,
        mut report: impl FnMut(Finding<'_>) -> ControlFlow<()>,
    ) -> Solution {
        solve(problem, &mut Prover::new(self.table_bytes()), Budget::new(limits), &mut report)
    }
}

fn solve(
    problem: &Problem,
    prover: &mut Prover,
    mut budget: Budget,
    report: &mut dyn FnMut(Finding<'_>) -> ControlFlow<()>,
) -> Solution {
    let Problem { position, winner, plies } = *problem;
    let depth = budget.depth().unwrap_or(u32::MAX).min(Problem::MAX_PLIES);
    let (mut first, mut none_within, mut is_exhaustive) = (None, 0, true);
    for length in lengths(&position, winner, plies) {
        let mut found = |line: &[Move]| {
            first.get_or_insert_with(|| line.to_vec());
            let flow = report(Finding::Mate(line));
            is_exhaustive &= flow.is_continue();
            flow
        };
        let ration = Ration { budget: &mut budget, until: u64::MAX };
        if length > depth || prover.each_mate(&position, length, ration, &mut found).is_err() {
            is_exhaustive = false;
            break;
        }
        if first.is_some() {
            break;
        }
        // The ply after this one is the other colour's.
        none_within = plies.min(length + 1);
        if report(Finding::NoneWithin(none_within)).is_break() && none_within < plies {
            is_exhaustive = false;
            break;
        }
    }
    let verdict = match first {
        Some(line) => Verdict::Mate(line),
        None if is_exhaustive => {
            none_within = plies;
            Verdict::None
        }
        None => Verdict::Unknown,
    };
    Solution { verdict, none_within, is_exhaustive, nodes: budget.nodes(), time: budget.elapsed() }
}
