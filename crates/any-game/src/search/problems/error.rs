//! Why a question cannot be put to the solver.

use engine::PliesError;

use crate::{AnyPositionError, AnyRules};

/// Why a question cannot be put to the solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The game is not played in series.
    #[error("{} has no series to solve, so it needs a stipulation, such as #2", .0.name())]
    NoSeries(AnyRules),
    /// One colour makes several moves running.
    #[error("helpmates and stipulations need colours that move by turns, as they do not in {}", .0.name())]
    NoTurns(AnyRules),
    /// The text is not a position.
    #[error(transparent)]
    Position(#[from] AnyPositionError),
    /// A twin's change cannot be made on this board, for this reason.
    #[error("the twin cannot be made: {0}")]
    Twin(String),
    /// The length is out of range.
    #[error(transparent)]
    Plies(#[from] PliesError),
}
