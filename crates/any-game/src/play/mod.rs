//! Rules, positions, moves and games whose variant is chosen at run time.
//!
//! `list` names the games. Positions and games, which are asked something at every move, answer
//! through a trait object. All else goes back to its type by `with_game!`.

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
