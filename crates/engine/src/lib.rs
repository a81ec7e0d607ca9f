//! Search, an exact series solver and matches for the Heterodox games.
//!
//! An [`Engine`] analyses a [`Game`](board_core::Game) of any [`Searchable`] game within
//! [`Limits`], and gives an [`Analysis`].

#![allow(dead_code, reason = "the searches that use these parts are not written yet")]

pub mod matches;

mod alpha_beta;
mod analysis;
mod budget;
mod engine;
mod evaluation;
mod level;
mod limits;
mod random;
mod score;
mod series;

pub use analysis::Analysis;
pub use engine::{Engine, NoMove, Searchable};
pub use level::{Level, ParseLevelError};
pub use limits::{Limits, Stop};
pub use score::Score;
pub use series::{Finding, PliesError, Problem, Solution, Verdict};
