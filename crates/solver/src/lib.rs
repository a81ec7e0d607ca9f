//! The games that are played in series: an exact solver, and the player that is built on it.

mod crew;
mod fortress;
mod game;
mod plans;
mod player;
mod problem;
mod prover;
mod refuted;
mod search;
mod solver;
#[cfg(test)]
mod tests;

pub use game::Solvable;
pub(crate) use player::play;
pub use problem::{Mates, PliesError, Problem};
pub use solver::{Finding, Solution, Solver, Verdict};

use crate::budget::Spent;

/// Why a search ends before it has seen all. Where threads differ, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Halt {
    Spent,
    /// The plans of one position do not fit in the memory.
    TooManyPlans,
    /// No more mates are wanted.
    Satisfied,
}

impl From<Spent> for Halt {
    fn from(_: Spent) -> Self {
        Self::Spent
    }
}
