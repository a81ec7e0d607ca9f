//! A question for the solver.

use board_core::Color;
use progressive::Position;

use super::game::{Solvable, last_mover};

/// A question for the solver: can one colour mate within so many plies, all of which it chooses?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem<V = Position> {
    pub(super) position: V,
    pub(super) winner: Color,
    pub(super) plies: u32,
    pub(super) mates: Mates,
}

/// Which mates [`solve_reporting`](super::Solver::solve_reporting) goes through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mates {
    /// One of the shortest. It comes much sooner than the first of them all.
    One,
    /// All of the shortest.
    #[default]
    Shortest,
    /// All of every length that the problem allows, the shorter first.
    All,
}

/// A helpmate of no plies, or of more than [`Problem::MAX_PLIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a helpmate has from 1 to {} plies", Problem::MAX_PLIES)]
#[non_exhaustive]
pub struct PliesError;

impl Problem {
    /// The most plies that the solver searches, and that the engine plans.
    pub const MAX_PLIES: u32 = 32;

    /// [`rest_of_series`](Self::rest_of_series), for Progressive Orthodox alone.
    pub fn series(position: &Position) -> Self {
        Self::rest_of_series(position)
    }

    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If `plies` is 0, or more than [`Self::MAX_PLIES`].
    pub fn helpmate(position: &Position, plies: u32) -> Result<Self, PliesError> {
        let problem = Self { winner: last_mover(position, plies), plies, ..Self::series(position) };
        (1..=Self::MAX_PLIES).contains(&plies).then_some(problem).ok_or(PliesError)
    }
}

impl<V: Solvable> Problem<V> {
    /// A mate by the player whose turn it is, in what is left of the series.
    pub fn rest_of_series(position: &V) -> Self {
        let (winner, plies) = (position.player(), position.plies_left());
        Self { position: *position, winner, plies, mates: Mates::default() }
    }

    /// Asks for these mates.
    #[must_use]
    pub fn with_mates(self, mates: Mates) -> Self {
        Self { mates, ..self }
    }

    /// Where the moves start from.
    pub fn position(&self) -> &V {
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
