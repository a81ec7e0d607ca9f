//! Move numbers. One covers a pair of moves, or a whole series where a side moves several times.

use std::fmt;

use board_core::Variant;

/// The number of a move. It displays as `7.`, or as `7...` if the move is not the number's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub number: u32,
    pub is_first: bool,
}

impl Numbering {
    /// The number of the move from `position`, which in its own line follows `previous`.
    pub(crate) fn new<V: Variant>(previous: Option<&V>, position: &V) -> Self {
        let number = position.counters().move_number();
        let is_first = match previous {
            Some(previous) => previous.counters().move_number() != number,
            None => position.starts_move_number(),
        };
        Self { number, is_first }
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.is_first { "." } else { "..." })
    }
}
