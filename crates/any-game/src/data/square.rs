//! A square, whatever the board's size.

use std::fmt;
use std::str::FromStr;

use board_core::{Bitboard, Geometry, ParseSquareError, Size, Square};

/// A square of a board of any size. It parses and displays as its name, such as `e4`.
///
/// Squares are ordered `a1`, `b1`, … and then rank by rank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Square", type = "string"))]
pub struct AnySquare(Square<Size<11>>);

impl AnySquare {
    /// The square on this file and rank, both counted from zero, if the largest board has it.
    pub fn new(file: usize, rank: usize) -> Option<Self> {
        Square::from_indices(file, rank).map(Self)
    }

    /// Its file, counted from zero.
    pub fn file(self) -> usize {
        self.0.file().index()
    }

    /// Its file's small letter.
    pub fn file_letter(self) -> char {
        self.0.file().letter()
    }

    /// Its rank, counted from zero.
    pub fn rank(self) -> usize {
        self.0.rank().index()
    }

    /// Whether it has the colour of a1.
    pub fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    /// The square of this name on a board of one size, if that has it.
    pub(crate) fn on<G: Geometry>(self) -> Option<Square<G>> {
        Square::from_indices(self.file(), self.rank())
    }

    /// These squares, in order.
    pub fn each<G: Geometry>(squares: Bitboard<G>) -> Vec<Self> {
        squares.into_iter().map(Self::from).collect()
    }
}

board_core::serde_as_text!(AnySquare);

impl<G: Geometry> From<Square<G>> for AnySquare {
    fn from(square: Square<G>) -> Self {
        Self::new(square.file().index(), square.rank().index()).expect("no board is larger")
    }
}

impl FromStr for AnySquare {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for AnySquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for AnySquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
