//! What the Heterodox front ends ask of a game, in one schema.
//!
//! The commands, the server, the site's workers and the packages all get their answers here, so no
//! two of them can disagree. Build on it to give the games a front end of your own.
//!
//! A [`Call`] is a question of the browser's board. Nothing is kept between two of them: each names
//! a game's start and moves, so the board needs no rules.
//!
//! ```
//! use service::Call;
//! use service::any_game::engine::Stop;
//!
//! let question = br#"{"variant": "oz-septimal", "typed": "Ne3"}"#;
//! let answer = Call::Position.answer(question, &Stop::new())?;
//! assert!(answer.contains(r#""side":"black""#));
//! # Ok::<(), service::Refusal>(())
//! ```
//!
//! An [`Analysis`], a [`Review`], a [`Solution`] and a [`Puzzle`] are what the engine and the solver
//! have found, as JSON has it.
//! The feature `files` adds `files`: a match that is saved as it goes, and resumes. The feature
//! `report` adds that and `report`, which says whether a game is worth playing.
//!
//! The engine's networks are built in if your own dependency on `heterodox-any-game` has its default
//! features.

mod analysis;
mod refusal;
mod review;
mod solution;
mod words;

mod catalogue;
mod definition;
mod draft;
mod line;
mod link;
mod misprints;
mod puzzle;
mod records;
mod search;
mod shuffle;

mod call;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "report")]
pub mod report;
#[cfg(test)]
mod typescript;

pub use analysis::{Analysis, AnalysisLine, Score};
pub use any_game;
pub use call::Call;
pub use puzzle::Puzzle;
pub use refusal::{REQUEST_LIMIT, Refusal};
pub use review::{BetterLine, Mark, Review, ScoreAt};
pub use solution::{Branch, Finding, Solution, SolutionTree};
