//! Search, an exact series solver and matches for the Heterodox games.
//!
//! An [`Engine`] analyses a [`Game`](board_core::Game) of any [`Searchable`] game within
//! [`Limits`], and gives an [`Analysis`].

#![allow(dead_code, reason = "the searches that use these parts are not written yet")]

mod analysis;
mod budget;
mod engine;
mod level;
mod limits;
mod random;
mod score;

pub use analysis::Analysis;
pub use engine::{Engine, NoMove, Searchable};
pub use level::{Level, ParseLevelError};
pub use limits::{Limits, Stop};
pub use score::Score;
