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

pub(super) use self::cut::{cut, next_start, start_of_moves};
pub(crate) use self::header::is_header_value;
use self::parse::{Analysis, Parser};
use super::error::Fault;
use super::referee::Referee;
use super::tag::Tag;

/// Reads a game, and returns the referee that has followed it. `moves` is where the cut saw them begin.
pub(super) fn read<'t, V: Variant>(
    text: &'t str,
    tags: &'t [Tag],
    moves: Option<usize>,
    new_referee: impl Fn() -> Referee<'t, V>,
) -> (Referee<'t, V>, Result<(), Fault<V>>) {
    let mut parser = Parser::new(text, tags, new_referee(), Analysis::Variations);
    let mut read = parser.run(moves);
    if read.is_err() && parser.is_in_analysis() {
        parser = Parser::new(text, tags, new_referee(), Analysis::Prose);
        read = parser.run(moves);
    }
    (parser.referee, read)
}
