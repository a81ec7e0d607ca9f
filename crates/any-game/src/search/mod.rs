//! The engine, for any game.

mod analysis;
mod clock;
mod draws;
mod matches;
mod review;
mod score;
mod shortlist;
mod solver;

pub use analysis::AnyAnalysis;
pub use clock::Clock;
pub use matches::{AnyMatch, AnyRound};
pub use score::ScoreView;
pub use solver::{AnyFinding, AnyProblem, AnySolution, AnyVerdict, ProblemError};
