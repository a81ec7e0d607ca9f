//! Where things are in a text: by line and column, and by offsets.

use std::fmt;
use std::ops::Range;

/// A line and a column of a stream, both counted from 1. It displays as `3:14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    line: u64,
    column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// The line.
    pub fn line(self) -> u64 {
        self.line
    }

    /// The column, in characters.
    pub fn column(self) -> u64 {
        self.column
    }

    /// Where `text` ends, if it starts here.
    pub(crate) fn after(self, text: &str) -> Self {
        let columns = |line: &str| line.chars().count() as u64;
        match memchr::memrchr(b'\n', text.as_bytes()) {
            Some(end) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64,
                column: 1 + columns(&text[end + 1..]),
            },
            None => Self { column: self.column + columns(text), ..self },
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// A part of a game's text. The limit on that text keeps its offsets within 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline]
    pub(crate) fn new(Range { start, end }: Range<usize>) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Where `part`, a slice of `text`, stands in it.
    pub(crate) fn of(part: &str, text: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    #[inline]
    pub(crate) fn start(self) -> usize {
        self.start as usize
    }

    #[inline]
    pub(crate) fn end(self) -> usize {
        self.end as usize
    }

    /// The span without so many bytes at its start and at its end.
    #[inline]
    pub(crate) fn trimmed(self, start: usize, end: usize) -> Self {
        Self::new(self.start() + start..self.end() - end)
    }

    #[inline]
    pub(crate) fn within(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }

    #[inline]
    pub(crate) fn bytes(self, text: &str) -> &[u8] {
        &text.as_bytes()[self.start()..self.end()]
    }

    /// The text as a message quotes it.
    #[cold]
    pub(crate) fn excerpt(self, text: &str) -> String {
        board_core::excerpt(self.within(text))
    }
}
