//! Rules, positions, moves and games whose variant is chosen at run time.
//!
//! `list` names the games, and `erased` has the few things that are asked of each. All the rest is
//! written once, on top of those.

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
pub use moves::AnyMove;
pub use movetext::{numbered, split_moves};
pub use position::AnyPosition;
pub use rules::AnyRules;
