//! Problems and puzzles, in any game.

mod defence;
mod diagram;
mod error;
mod problem;
mod puzzle;
mod text;
mod twin;

pub use defence::Defence;
pub use error::ProblemError;
pub use problem::{AnyFinding, AnyProblem, AnySolution, AnyVerdict};
pub use puzzle::Puzzle;
pub use twin::{ParseTwinError, Twin};
