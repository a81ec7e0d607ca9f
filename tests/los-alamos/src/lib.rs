//! `board-core`'s example game as a library. That crate may know no variant, yet its tests and the
//! examples in its documentation need a game to play.

#[path = "../../../crates/board-core/examples/los_alamos/game.rs"]
mod game;

pub use game::{Position, Rules};
