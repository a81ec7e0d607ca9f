//! The reader of score sheets: whatever people write that is not PGN.
//!
//! A sheet is moves with prose around them, and the prose may quote moves. `lex` finds the tokens,
//! `cut` tells games apart without a board, and `parse` reads one game on its board.

mod cut;
mod lex;
mod parse;

pub(super) use self::cut::{Outline, cut, next_start};
pub(crate) use self::lex::is_header_value;
pub(super) use self::parse::read;
