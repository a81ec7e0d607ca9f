//! Search, an exact solver and matches for the Heterodox games, and for your own.
//!
//! An [`Engine`] analyses a [`Game`](board_core::Game) of any [`Variant`](board_core::Variant) within
//! [`Limits`], and gives an [`Analysis`]: what to play, a [`Score`] and the line that it expects.
//!
//! ```
//! use engine::{Engine, Limits, Score};
//! use relay::{Game, Position};
//!
//! let fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
//! let mut game = Game::new(Position::from_fen("different-armies".parse()?, fen)?);
//!
//! let analysis = Engine::new().analyse(&game, &Limits::NONE.with_nodes(100_000))?;
//! assert_eq!(analysis.score(), Score::Mate(3));
//! assert_eq!(analysis.line().next().map(|mv| mv.san()).as_deref(), Some("Ra6"));
//!
//! // The best moves are one here, and in a series game the rest of the series.
//! for &mv in analysis.best() {
//!     game.play(mv)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | play more weakly, or vary the play | [`Engine::with_level`], [`Engine::with_variety`] |
//! | find several lines, or search on several threads | [`Engine::with_lines`], [`Engine::with_threads`] |
//! | judge positions in your own way | [`Evaluator`], [`DerivedEvaluator`] |
//! | follow a search, and end it early | [`Engine::analyse_reporting`], [`Stop`] |
//! | solve a problem, or find or rule out a mate in a series | [`Solver`], [`Problem`], [`Stipulation`] |
//! | learn an evaluation by self-play | [`training`], [`Engine::with_network`] |
//! | measure a game's balance, or a player's strength | [`matches`](mod@matches) |
//!
//! # Features
//!
//! The engine was taught the three Heterodox games, each behind a feature that has the name of its
//! crate: `progressive`, `relay` and `oz-septimal`. All are on by default, as is `networks`. To build
//! one game alone, name it:
//!
//! ```toml
//! heterodox-engine = { version = "0.3", default-features = false, features = ["oz-septimal", "networks"] }
//! ```
//!
//! `solver` adds the [`Solver`], and comes with `progressive`.

mod level;
mod task;

#[cfg_attr(not(all(feature = "relay", feature = "oz-septimal")), allow(dead_code, unused_imports))]
mod handcrafted;
mod knowledge;

mod games;

mod engine;
mod openings;

pub mod matches;
pub mod training;

pub use engine::{Engine, NoMove, OutOfMemory};
pub use games::{missing_network, supply_network};
pub use level::{Level, ParseLevelError};
pub use search::network::{Base, Network, NetworkError, variant_of as network_variant};
pub use search::{Analysis, Bound, DerivedEvaluator, Evaluator, Limits, Line, Score, Stop};
#[cfg(feature = "solver")]
pub use solver::{
    Branch, Finding, MAX_PLIES, Mates, NoTurns, ParseStipulationError, PliesError, Problem,
    Solution, SolutionTree, Solver, Stipulation, Verdict,
};
