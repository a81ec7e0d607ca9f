//! A part of a game's text, by its offsets.

use std::ops::Range;

/// The limit on a game's text keeps its offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(super) fn new(Range { start, end }: Range<usize>) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Where `part`, a slice of `text`, stands in it.
    pub(super) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    #[inline]
    pub(super) fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub(super) fn end(self) -> usize {
        self.end as usize
    }

    /// The span without so many bytes at its start and at its end.
    #[inline]
    pub(super) fn trimmed(self, start: usize, end: usize) -> Self {
        Self::new(self.start() + start..self.end() - end)
    }

    #[inline]
    pub(super) fn within(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    #[inline]
    pub(super) fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.start()..self.end()]
    }

    /// The text as a message quotes it.
    #[cold]
    pub(super) fn excerpt(self, text: &str) -> String {
        board_core::excerpt(self.within(text))
    }
}
