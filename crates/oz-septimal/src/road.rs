//! The Road (O3), and the ones that the inventor recommends.

use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use board_core::{ParseSquareError, attacks};

use crate::{Bitboard, File, Rank, Square};

/// The Yellow Brick Road: any three different squares.
///
/// It displays as its squares in alphabetical order, with commas between, and Roads sort as that
/// text does. It parses in any order and letter case, with commas, spaces or dashes.
///
/// ```
/// use oz_septimal::{Road, Square};
///
/// let road: Road = "e3-d4-c4".parse()?;
/// assert_eq!(road, Road::DEFAULT);
/// assert_eq!(road.to_string(), "c4,d4,e3");
/// assert!(road.contains(Square::D4) && road.is_recommended());
/// # Ok::<(), oz_septimal::RoadError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Road(Bitboard);

/// Why text or some squares are not a Road, or not one that the rules allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RoadError {
    /// A word is not a square.
    #[error("the Road should be three squares, such as c4,d4,e3, but {0}")]
    Square(ParseSquareError),
    /// There are this many squares, and not three.
    #[error("the Road should have three squares, but has {0}")]
    Length(usize),
    /// A square is given twice.
    #[error("the Road has {0} twice")]
    Repeated(Square),
    /// The rules ask for a contiguous Road, and this one is not (O12).
    #[error("the Road {0} is not joined by King's steps, as +contiguous-road asks")]
    Broken(Road),
}

impl Road {
    /// The inventor's own Road: c4, d4 and e3.
    pub const DEFAULT: Self = Self(Bitboard::from_bits(
        1 << Square::C4.index() | 1 << Square::D4.index() | 1 << Square::E3.index(),
    ));

    /// The Road of these squares, in any order.
    ///
    /// # Errors
    ///
    /// If a square is given twice.
    pub fn new(squares: [Square; 3]) -> Result<Self, RoadError> {
        match squares {
            [a, b, c] if a == b || a == c => Err(RoadError::Repeated(a)),
            [_, b, c] if b == c => Err(RoadError::Repeated(b)),
            _ => Ok(Self(squares.into_iter().collect())),
        }
    }

    /// The 128 [recommended](Self::is_recommended) Roads, in alphabetical order.
    pub fn recommended() -> impl Iterator<Item = Self> + Clone {
        let choices = || alphabetical(middle_ranks()).enumerate();
        let pairs = choices().flat_map(move |(i, a)| choices().skip(i + 1).map(move |b| (a, b)));
        pairs
            .flat_map(move |(a, (j, b))| choices().skip(j + 1).map(move |(_, c)| [a, b, c]))
            .map(|squares| Self(squares.into_iter().collect()))
            .filter(|road| road.is_recommended())
    }

    /// Whether the Road lies within ranks 3 to 5, as a chain of King's steps that runs straight,
    /// turns by 45°, or turns by 90° between two diagonal steps.
    pub fn is_recommended(self) -> bool {
        // Those are the turns that leave the two ends apart. Any sharper one makes a triangle.
        self.links() == 2 && self.0.without(middle_ranks()).is_empty()
    }

    /// Whether King's steps join all three squares (O12).
    pub fn is_contiguous(self) -> bool {
        self.links() >= 2
    }

    /// The three squares.
    #[inline(always)]
    pub const fn squares(self) -> Bitboard {
        self.0
    }

    /// Whether `square` is on the Road.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.0.contains(square)
    }

    /// The Road reflected from White's end of the board to Black's.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(self.0.mirrored())
    }

    /// The Road after its square `origin` moves to `target`, which is not Road.
    #[inline(always)]
    pub(crate) fn shifted(self, origin: Square, target: Square) -> Self {
        Self(self.0 ^ origin ^ target)
    }

    /// The number of pairs of its squares that touch.
    fn links(self) -> usize {
        self.0.into_iter().map(|square| (attacks::king(square) & self.0).len()).sum::<usize>() / 2
    }
}

fn middle_ranks() -> Bitboard {
    Rank::all().skip(2).take(3).collect()
}

fn alphabetical(squares: Bitboard) -> impl Iterator<Item = Square> + Clone {
    File::all().flat_map(move |file| squares & file)
}

impl Default for Road {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Ord for Road {
    fn cmp(&self, other: &Self) -> Ordering {
        let names = |road: &Self| alphabetical(road.0).map(|at| (at.file(), at.rank()));
        names(self).cmp(names(other))
    }
}

impl PartialOrd for Road {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

board_core::serde_as_text!(Road);

impl FromStr for Road {
    type Err = RoadError;

    fn from_str(text: &str) -> Result<Self, RoadError> {
        let words = text.split(|c: char| matches!(c, ',' | '-' | '‐'..='—') || c.is_whitespace());
        let (mut squares, mut length) = ([Square::A1; 3], 0);
        for word in words.filter(|word| !word.is_empty()) {
            // The error quotes the word as it was written.
            let square = word.parse().or_else(|error| {
                word.to_ascii_lowercase().parse().map_err(|_| RoadError::Square(error))
            })?;
            if let Some(slot) = squares.get_mut(length) {
                *slot = square;
            }
            length += 1;
        }
        if length == squares.len() { Self::new(squares) } else { Err(RoadError::Length(length)) }
    }
}

impl fmt::Display for Road {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut squares = alphabetical(self.0).zip(["", ",", ","]);
        squares.try_for_each(|(square, comma)| write!(f, "{comma}{square}"))
    }
}

impl fmt::Debug for Road {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
