//! A question for the solver.

use board_core::{Color, OrthodoxMoves};

use crate::plies::last_mover;

/// The most plies that the solver searches, and that the engine plans.
pub const MAX_PLIES: u32 = 32;

/// A question for the solver: can one colour mate within so many plies, all of which it chooses?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem<V> {
    pub(crate) position: V,
    pub(crate) winner: Color,
    pub(crate) plies: u32,
    pub(crate) mates: Mates,
}

/// Which mates [`solve_reporting`](crate::Solver::solve_reporting) goes through.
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

/// A helpmate of no plies, or of more than [`MAX_PLIES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a helpmate has from 1 to {} plies", MAX_PLIES)]
#[non_exhaustive]
pub struct PliesError;

impl<V: OrthodoxMoves> Problem<V> {
    /// A mate in at most `plies` plies, by the colour that would play the last of them.
    ///
    /// # Errors
    ///
    /// If `plies` is 0, or more than [`MAX_PLIES`].
    pub fn helpmate(position: &V, plies: u32) -> Result<Self, PliesError> {
        let winner = last_mover(position, plies);
        let problem = Self { winner, plies, ..Self::rest_of_series(position) };
        (1..=MAX_PLIES).contains(&plies).then_some(problem).ok_or(PliesError)
    }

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
