//! Where a game ends in a stream.

use super::tag::Tag;

/// The first game of a text, as a reader finds it without a board.
pub(crate) struct Cut<Body> {
    /// Where the game's text ends.
    pub end: usize,
    /// Where the next one starts. Only escape lines, which belong to neither, come between.
    pub next: usize,
    /// Whether more text could move the cut, however far it is from the end.
    pub wants_more: bool,
    pub tags: Vec<Tag>,
    /// What the reader has learnt of the moves.
    pub body: Body,
}

impl<Body> Cut<Body> {
    pub(crate) fn map<T>(self, convert: impl FnOnce(Body) -> T) -> Cut<T> {
        let Self { end, next, wants_more, tags, body } = self;
        Cut { end, next, wants_more, tags, body: convert(body) }
    }
}
