//! The reader of score sheets: whatever people write that is not PGN.
//!
//! A sheet is moves with prose around them, and the prose may quote moves.
//!
//! - With no board, `lexer` names the words (by `header` and `words`), `run` finds the stretches of
//!   moves among them, and `cut` tells games apart (with `title`).
//! - With one, `parse` reads the moves between a `preamble` and an `epilogue`. It asks `quotation`
//!   whether moves start a sentence, and `remark` where the game goes on after one. Both go by the
//!   number that is `due` and its later `mentions`.
//! - `prose` keeps what is not played, and `doubts` warns where that could not be told.

mod cut;
mod doubts;
mod due;
mod epilogue;
mod header;
mod lexer;
mod mentions;
mod parse;
mod preamble;
mod prose;
mod quotation;
mod remark;
mod run;
mod title;
mod words;

use board_core::Variant;

pub(super) use self::cut::{Outline, cut, next_start, outline};
pub(crate) use self::header::is_header_value;
use self::parse::{Analysis, Parser};
use super::error::Fault;
use super::referee::Referee;
use super::tag::Tag;

/// Reads a game, and returns the referee that has followed it.
pub(super) fn read<'t, V: Variant>(
    text: &'t str,
    tags: &'t [Tag],
    outline: Outline,
    new_referee: impl Fn() -> Referee<'t, V>,
) -> (Referee<'t, V>, Result<(), Fault<V>>) {
    let mut parser = Parser::new(text, tags, new_referee(), Analysis::Variations);
    let mut read = parser.run(outline.moves);
    if read.is_err() && parser.is_in_analysis() {
        parser = Parser::new(text, tags, new_referee(), Analysis::Prose);
        read = parser.run(outline.moves);
    }
    (parser.referee, read)
}
