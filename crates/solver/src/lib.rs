//! An exact solver of chess problems in which one player chooses every move: helpmates, and mates
//! within a series.
//!
//! `heterodox-engine` re-exports all that a program needs to ask for one.
//!
//! ```
//! use progressive::Position;
//! use search::Limits;
//! use solver::{Problem, Solver, Verdict};
//!
//! // Fool's mate takes four plies, and White has no mate in three.
//! let solve = |plies| -> Result<_, solver::PliesError> {
//!     Ok(Solver::new().solve(&Problem::helpmate(&Position::default(), plies)?, &Limits::NONE))
//! };
//! assert!(matches!(solve(6)?.verdict(), Verdict::Mate(line) if line.len() == 4));
//! assert_eq!(solve(3)?.verdict(), &Verdict::None);
//! # Ok::<(), solver::PliesError>(())
//! ```
//!
//! A [`Solver`] tries each length in turn. For one length, a [`Prover`] lists the plans of a mate
//! without playing a move, and then plays out only the lines that still fit some plan.
//! [`BareKing`] solves the endings against a bare King, over several series.

mod bare_king;
mod board;
mod dead_position;
mod halt;
mod plans;
mod playout;
mod plies;
mod problem;
mod prover;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod worker;

pub use bare_king::{BareKing, Census, Fate};
pub use playout::Query;
pub use plies::mate_lengths;
pub use problem::{MAX_PLIES, Mates, PliesError, Problem};
pub use prover::{NodeLimit, Prover, Wanted};
pub use solver::{Finding, Solution, Solver, Verdict};
