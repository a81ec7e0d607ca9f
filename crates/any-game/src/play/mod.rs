//! Rules, positions, moves and games whose variant is chosen at run time.
//!
//! `list` names the games. A position answers through the one trait in `erased`. Whatever else
//! depends on the game is boxed beside its rules, by which `with_game!` gives it its type again.

#[macro_use]
mod list;

mod definitions;
mod erased;
mod error;
mod family;
mod game;
mod moves;
mod movetext;
mod position;
mod rules;
mod saved;

pub use definitions::Definitions;
pub(crate) use erased::Boxed;
pub use error::{AnyMoveError, AnyPositionError, MoveErrorKind};
pub use family::Family;
pub use game::AnyGame;
pub use moves::{AnyMove, AnyMoves};
pub use movetext::{numbered, split_moves};
pub use position::AnyPosition;
pub use rules::AnyRules;
