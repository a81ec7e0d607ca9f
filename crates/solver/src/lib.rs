//! An exact solver of chess problems in any game: direct, self, help and series play, to mate or
//! stalemate, and the mates within the series of a progressive game.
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
//! A [`Stipulation`] asks as problemists do, and its answer has a [`SolutionTree`] of variations.
//!
//! ```
//! # use search::Limits;
//! # use solver::{Problem, Solver};
//! let position: progressive::Position = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1".parse()?;
//! let problem = Problem::new(&position, "#2".parse()?)?.with_orthodox_units();
//! let go_on = std::ops::ControlFlow::Continue(());
//! let solution = Solver::new().solve_reporting(&problem, &Limits::NONE, |_| go_on);
//! assert_eq!(solution.tree().keys[0].mv.to_string(), "a1a6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Solver`] tries each length in turn. Where orthodox units help each other to a mate, a
//! [`Prover`] lists the plans of one without playing a move, and then plays out only the lines that
//! still fit some plan. All else is a search with a table, which knows a game by its generator.
//! [`BareKing`] solves the endings against a bare King, over several series.

mod bare_king;
mod board;
mod dead_position;
mod forced;
mod halt;
mod helped;
mod order;
mod orthodox;
mod plans;
mod playout;
mod problem;
mod prover;
mod solver;
mod stipulation;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

pub use bare_king::{BareKing, Census, Fate};
pub use order::mate_lengths;
pub use playout::Query;
pub use problem::{MAX_PLIES, Mates, NoTurns, PliesError, Problem};
pub use prover::{NodeLimit, Prover, Wanted};
pub use solver::{Finding, Solution, Solver, Verdict};
pub use stipulation::{ParseStipulationError, Stipulation};
pub use tree::{Branch, SolutionTree};
