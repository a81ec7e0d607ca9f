//! Reference models: the games written a second time, as literally as their rules allow.
//!
//! A model keeps an array of squares, tries origins and targets one by one, and finds out whether
//! a move is legal by playing it. It shares no code with the crates that it is compared with, and
//! meets them only through text: variant strings, FEN and coordinates.
//!
//! ```
//! use conformance::models::{Model, Relay};
//!
//! let position = Relay::read("zero-relay", "4k3/8/8/8/8/8/(NP)7/7K w - - 0 1")?;
//! let moves: Vec<String> = position.legal_moves().iter().map(ToString::to_string).collect();
//! assert!(moves.contains(&"Pa2b4".to_owned()));
//! # anyhow::Ok(())
//! ```

mod counters;
mod grid;
mod ordinary;
mod orthodox;
mod oz;
mod relay;

use std::fmt::Display;

pub use self::ordinary::Ordinary;
pub use self::orthodox::Orthodox;
pub use self::oz::Oz;
pub use self::relay::Relay;

/// A position of a modelled game.
pub trait Model: Clone {
    /// A legal move, which displays in coordinates.
    type Move: Copy + Display;

    /// Whether [`Model::read`] refuses exactly what the rules refuse, and nothing more.
    const JUDGES_SET_UPS: bool = true;

    /// Reads a variant string, in small letters and hyphens, and a FEN with all its fields.
    ///
    /// # Errors
    ///
    /// Either text is malformed, or the position is not valid.
    fn read(variant: &str, fen: &str) -> anyhow::Result<Self>;

    /// The position in FEN.
    fn fen(&self) -> String;

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool;

    /// Every legal move, once.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// The position after one of [`Model::legal_moves`].
    fn after(&self, mv: Self::Move) -> Self;

    /// Whether the clock or the material draws the game at once, unless it is mate.
    fn is_drawn_by_rule(&self) -> bool;

    /// The number of sequences of `depth` legal moves.
    fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.legal_moves().len() as u64,
            _ => self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum(),
        }
    }
}
