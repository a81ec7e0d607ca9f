//! Progressive: the exact solver of a series, and the player that is built on it.

mod net;
mod player;
mod prover;
mod refuted;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use player::play;
pub use solver::{Finding, PliesError, Problem, Solution, Verdict};
