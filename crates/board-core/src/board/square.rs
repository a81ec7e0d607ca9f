//! Files, ranks, squares and the steps between them.

use core::fmt::{self, Write};
use core::marker::PhantomData;
use core::str::FromStr;

use super::Word;
use crate::{Color, Geometry};

/// What files, ranks and squares share: each is a small number below a limit.
macro_rules! coordinate {
    ($(#[$doc:meta])* $name:ident < $limit:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name<G>(u8, PhantomData<G>);

        impl<G: Geometry> $name<G> {
            /// The one with this index, counted from zero, if the board has it.
            #[inline(always)]
            pub const fn from_index(index: usize) -> Option<Self> {
                if index < G::$limit { Some(Self::at(index as u8)) } else { None }
            }

            /// Its index, counted from zero.
            #[inline(always)]
            pub const fn index(self) -> usize {
                // The mask changes nothing, but lets the compiler drop bounds checks.
                self.0 as usize & (G::Word::BITS as usize - 1)
            }

            /// All that the board has, in order.
            pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (0..G::$limit as u8).map(Self::at)
            }

            #[inline(always)]
            pub(crate) const fn at(index: u8) -> Self {
                Self(index, PhantomData)
            }
        }

        impl<G: Geometry> fmt::Debug for $name<G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    };
}

coordinate! {
    /// A column of the board, from `a`.
    File < N
}
coordinate! {
    /// A row of the board, from `1` at White's end.
    Rank < N
}
coordinate! {
    /// A square of the board. Squares are ordered `a1`, `b1`, … and then rank by rank.
    Square < SQUARES
}

impl<G: Geometry> File<G> {
    /// The file with this small letter, if the board has it.
    ///
    /// ```
    /// # use board_core::{File, Size};
    /// assert!(File::<Size<8>>::from_letter('h').is_some());
    /// assert!(File::<Size<7>>::from_letter('h').is_none());
    /// ```
    pub const fn from_letter(letter: char) -> Option<Self> {
        Self::from_index((letter as usize).wrapping_sub('a' as usize))
    }

    /// The file's small letter.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }
}

impl<G: Geometry> Rank<G> {
    /// White's back rank.
    pub const FIRST: Self = Self::at(0);
    /// The rank of White's Pawns in orthodox chess.
    pub const SECOND: Self = Self::at(1);
    /// The rank that White's Pawns skip with a double step.
    pub const THIRD: Self = Self::at(2);
    /// Black's back rank.
    pub const LAST: Self = Self::at(G::SIDE - 1);

    /// The rank that is to `side` what this one is to White.
    ///
    /// ```
    /// # use board_core::{Color, Rank, Size};
    /// assert_eq!(Rank::<Size<10>>::SECOND.for_side(Color::Black).to_string(), "9");
    /// ```
    #[must_use]
    #[inline(always)]
    pub const fn for_side(self, side: Color) -> Self {
        match side {
            Color::White => self,
            Color::Black => Self::at(G::SIDE - 1 - self.0),
        }
    }
}

macro_rules! named_squares {
    ($($name:ident)*) => {$(
        #[doc = concat!("The square ", stringify!($name), ", on boards that have it.")]
        pub const $name: Self = {
            let name = stringify!($name).as_bytes();
            let (file, rank) = (name[0] - b'A', name[1] - b'1');
            assert!(file < G::SIDE && rank < G::SIDE, "this board has no such square");
            Self::new(File::at(file), Rank::at(rank))
        };
    )*};
}

impl<G: Geometry> Square<G> {
    /// The square where a file and a rank cross.
    ///
    /// ```
    /// # use board_core::{File, Rank, Size, Square};
    /// let file = File::<Size<8>>::from_letter('e').unwrap();
    /// assert_eq!(Square::new(file, Rank::SECOND), Square::E2);
    /// ```
    #[inline(always)]
    pub const fn new(file: File<G>, rank: Rank<G>) -> Self {
        Self::at(rank.0 * G::SIDE + file.0)
    }

    /// The square on this file and rank, both counted from zero, if the board has it.
    ///
    /// ```
    /// # use board_core::{Size, Square};
    /// assert_eq!(Square::<Size<8>>::from_indices(4, 1), Some(Square::E2));
    /// assert_eq!(Square::<Size<7>>::from_indices(7, 1), None);
    /// ```
    #[inline]
    pub fn from_indices(file: usize, rank: usize) -> Option<Self> {
        Some(Self::new(File::from_index(file)?, Rank::from_index(rank)?))
    }

    /// The square's file.
    ///
    /// ```
    /// # use board_core::{Size, Square};
    /// assert_eq!(Square::<Size<8>>::E2.file().letter(), 'e');
    /// ```
    #[inline(always)]
    pub const fn file(self) -> File<G> {
        File::at(self.0 % G::SIDE)
    }

    /// The square's rank.
    ///
    /// ```
    /// # use board_core::{Rank, Size, Square};
    /// assert_eq!(Square::<Size<7>>::E7.rank(), Rank::LAST);
    /// ```
    #[inline(always)]
    pub const fn rank(self) -> Rank<G> {
        Rank::at(self.0 / G::SIDE)
    }

    /// The square one `step` away, if that is on the board.
    ///
    /// ```
    /// # use board_core::{Size, Square, Step};
    /// assert_eq!(Square::<Size<8>>::E7.step(Step::FORWARD), Some(Square::E8));
    /// assert_eq!(Square::<Size<7>>::E7.step(Step::FORWARD), None);
    /// ```
    #[inline(always)]
    pub const fn step(self, step: Step) -> Option<Self> {
        let file = self.file().index().wrapping_add_signed(step.files as isize);
        let rank = self.rank().index().wrapping_add_signed(step.ranks as isize);
        match (File::from_index(file), Rank::from_index(rank)) {
            (Some(file), Some(rank)) => Some(Self::new(file, rank)),
            _ => None,
        }
    }

    /// The square on the same file that is to `side` what this one is to White.
    ///
    /// ```
    /// # use board_core::{Color, Size, Square};
    /// assert_eq!(Square::<Size<8>>::E2.for_side(Color::Black), Square::E7);
    /// ```
    #[must_use]
    #[inline(always)]
    pub const fn for_side(self, side: Color) -> Self {
        Self::new(self.file(), self.rank().for_side(side))
    }

    /// Whether it has the colour of a1.
    #[inline(always)]
    pub fn is_dark(self) -> bool {
        (self.file().index() + self.rank().index()).is_multiple_of(2)
    }

    /// The number of King's steps to `other`.
    ///
    /// ```
    /// # use board_core::{Size, Square};
    /// assert_eq!(Square::<Size<8>>::A1.distance(Square::C6), 5);
    /// ```
    #[inline]
    pub fn distance(self, other: Self) -> usize {
        let files = self.file().index().abs_diff(other.file().index());
        files.max(self.rank().index().abs_diff(other.rank().index()))
    }
}

/// Named squares. Naming one that the board lacks does not compile.
impl<G: Geometry> Square<G> {
    named_squares! {
        A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3
        A4 B4 C4 D4 E4 F4 G4 H4 A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6
        A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
    }
}

impl<G: Geometry> fmt::Display for File<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

impl<G: Geometry> fmt::Display for Rank<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&(self.0 + 1), f)
    }
}

impl<G: Geometry> fmt::Display for Square<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

/// Text that does not name a square of this board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a square of this board")]
pub struct ParseSquareError(alloc::string::String);

impl<G: Geometry> FromStr for Square<G> {
    type Err = ParseSquareError;

    fn from_str(text: &str) -> Result<Self, ParseSquareError> {
        let (file, rank) = match *text.as_bytes() {
            [file, digit @ b'1'..=b'9'] => (file, digit - b'1'),
            [file, b'1', digit @ b'0'..=b'9'] => (file, 9 + digit - b'0'),
            _ => (0, 0),
        };
        File::from_letter(file.into())
            .zip(Rank::from_index(rank.into()))
            .map(|(file, rank)| Self::new(file, rank))
            .ok_or_else(|| ParseSquareError(crate::excerpt::excerpt(text)))
    }
}

/// A displacement: files to the right and ranks up, as White sees the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub(crate) files: i8,
    pub(crate) ranks: i8,
}

impl Step {
    /// A Pawn's step.
    pub const FORWARD: Self = Self::new(0, 1);
    /// A Pawn's captures: toward the a-file, and away from it.
    pub const PAWN_CAPTURES: [Self; 2] = [Self::new(-1, 1), Self::new(1, 1)];

    /// A step of so many files and ranks.
    #[inline(always)]
    pub const fn new(files: i8, ranks: i8) -> Self {
        Self { files, ranks }
    }

    /// The step with its ranks counted forward for `side`.
    #[must_use]
    #[inline(always)]
    pub const fn for_side(self, side: Color) -> Self {
        match side {
            Color::White => self,
            Color::Black => Self::new(self.files, self.ranks.saturating_neg()),
        }
    }

    /// The step that undoes this one.
    #[must_use]
    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self::new(self.files.saturating_neg(), self.ranks.saturating_neg())
    }

    /// What the step adds to a square's index.
    #[inline(always)]
    pub(crate) const fn offset<G: Geometry>(self) -> i32 {
        self.ranks as i32 * G::SIDE as i32 + self.files as i32
    }
}
