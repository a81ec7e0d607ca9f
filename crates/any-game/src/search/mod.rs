//! The engine, for any game.

mod analysis;
mod draws;
mod matches;
mod network;
mod review;
mod solver;
mod stipulation;

pub use analysis::{AnyAnalysis, with_root_moves};
pub use matches::{AnyMatch, AnyRound, ENGINE_NAME};
pub use network::{AnyNetwork, OtherRules};
pub use solver::{AnyFinding, AnyProblem, AnySolution, AnyVerdict, ProblemError};
pub use stipulation::{ParseStipulationError, Stipulation};
