//! The reader of score sheets: whatever people write that is not PGN.
//!
//! A sheet is moves with prose around them, and the prose may quote moves. `lexer` names the
//! words, with `header` and `words`; `run` finds the stretches of moves; `cut` tells games apart.
//! Then `parse` reads the moves, `remark` decides where they go on after prose, and `prose` keeps
//! what is not played.

mod cut;
mod header;
mod lexer;
mod mentions;
mod parse;
mod prose;
mod remark;
mod run;
mod words;

use board_core::Variant;

pub(super) use self::cut::{cut, next_start};
pub(crate) use self::header::is_header_value;
use self::parse::{Analysis, Parser};
use super::error::Fault;
use super::referee::Referee;
use super::text::Layout;

/// Reads a game, and returns the referee that has followed it.
pub(super) fn read<'t, V: Variant>(
    text: &'t str,
    layout: &'t Layout,
    new_referee: impl Fn() -> Referee<'t, V>,
) -> (Referee<'t, V>, Result<(), Fault<V>>) {
    let mut parser = Parser::new(text, layout, new_referee(), Analysis::Variations);
    let mut read = parser.run();
    if read.is_err() && parser.is_in_analysis() {
        parser = Parser::new(text, layout, new_referee(), Analysis::Prose);
        read = parser.run();
    }
    (parser.referee, read)
}
