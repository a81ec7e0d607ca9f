//! What a position is made of, how it is validated, and what is known of it alone.

mod board;
mod counters;
mod epd;
mod error;
mod fen;
mod orthodox;
mod outcome;
mod placement;
mod rights;
mod setup;
mod variant_string;
mod zobrist;

pub use board::Board;
pub use counters::Counters;
pub use error::{FenField, PositionError};
pub use fen::{Fen, State, StateFields};
pub use orthodox::OrthodoxMoves;
pub use outcome::{Draw, Outcome, Win};
pub use placement::Placement;
pub use rights::Rights;
pub use setup::Setup;
pub use variant_string::{RuleSet, RulesError, Term, VariantString, nearest_word};
pub use zobrist::Key;
