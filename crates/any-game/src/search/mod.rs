//! The engine, for any game.

mod analysis;
mod draws;
mod matches;
mod network;
mod problems;
mod review;

pub use analysis::{AnyAnalysis, with_root_moves};
pub use matches::{AnyMatch, AnyRound, ENGINE_NAME};
pub use network::{AnyNetwork, OtherRules};
pub use problems::{
    AnyFinding, AnyProblem, AnySolution, AnyVerdict, Defence, ParseTwinError, ProblemError, Puzzle,
    Twin,
};
pub use review::{Mark, MarkKind, Review};
