//! Sets of squares.

use core::fmt::{self, Write};
use core::iter::FusedIterator;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Layout, Word, for_each_size};
use crate::{Color, File, Geometry, Rank, Size, Square, Step};

/// A set of squares: one `u64` up to 8×8, and one `u128` above.
///
/// The operators `&`, `|`, `^` and `!` work as on sets, and the right-hand side may also be a
/// square, a file or a rank. A bitboard displays as a board:
///
/// ```
/// use board_core::{Bitboard, Size, Square, Step};
///
/// let corners = Bitboard::<Size<3>>::from(Square::A1) | Square::C1;
/// assert_eq!(
///     corners.shift(Step::new(1, 1)).to_string(),
///     ". . .\n\
///      . x .\n\
///      . . .\n"
/// );
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard<G: Geometry>(pub(crate) G::Word);

impl<G: Geometry> Bitboard<G> {
    /// No square.
    pub const EMPTY: Self = Self(G::Word::ZERO);
    /// Every square.
    pub const FULL: Self = Self(G::FULL);

    /// The first and last ranks.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size};
    /// assert_eq!(Bitboard::<Size<7>>::end_ranks().len(), 14);
    /// ```
    #[inline(always)]
    pub fn end_ranks() -> Self {
        Self::from(Rank::FIRST) | Rank::LAST
    }

    /// Whether there is no square in the set.
    ///
    /// ```
    /// # use board_core::{Bitboard, Rank, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!((pair & Rank::FIRST).is_empty());
    /// ```
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether there is a square in the set.
    ///
    /// ```
    /// # use board_core::{Bitboard, Rank, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!((pair & Rank::SECOND).any());
    /// ```
    #[inline(always)]
    pub fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// Whether there is more than one square in the set.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!(pair.several() && !pair.without(Square::E4).several());
    /// ```
    #[inline(always)]
    pub fn several(self) -> bool {
        self.0.without_lowest() != G::Word::ZERO
    }

    /// The number of squares.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size};
    /// assert_eq!(Bitboard::<Size<10>>::FULL.len(), 100);
    /// ```
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether `square` is in the set.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!(pair.contains(Square::E4) && !pair.contains(Square::E5));
    /// ```
    #[inline(always)]
    pub fn contains(self, square: Square<G>) -> bool {
        (self & square).any()
    }

    /// The set less some squares.
    ///
    /// ```
    /// # use board_core::{Bitboard, Rank, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert_eq!(pair.without(Rank::SECOND), Square::E4.into());
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn without(self, squares: impl Into<Self>) -> Self {
        Self(self.0 & !squares.into().0)
    }

    /// The set if `condition` holds, and the empty set if not. It compiles without a branch.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert_eq!((pair.only_if(true), pair.only_if(false)), (pair, Bitboard::EMPTY));
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        core::hint::select_unpredictable(condition, self, Self::EMPTY)
    }

    /// The lowest square.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert_eq!(pair.first(), Some(Square::C2));
    /// ```
    #[inline(always)]
    pub fn first(self) -> Option<Square<G>> {
        self.any().then(|| Square::at(self.0.trailing_zeros() as u8))
    }

    /// Moves every square by `step`, and drops those that leave the board.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square, Step};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert_eq!(pair.shift(Step::new(-3, 0)), Square::B4.into());
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn shift(self, step: Step) -> Self {
        if step.files.unsigned_abs() >= G::SIDE || step.ranks.unsigned_abs() >= G::SIDE {
            return Self::EMPTY;
        }
        let offset = step.offset::<G>();
        let moved = if offset >= 0 { self.0 << offset as u32 } else { self.0 >> -offset as u32 };
        // A square that went round the side of the board lands outside these files.
        let width = G::SIDE - step.files.unsigned_abs();
        let landing_files = G::FILE_A * (((1 << width) - 1) << step.files.max(0));
        Self(moved & G::Word::narrow(landing_files))
    }

    /// Moves every square one rank forward for `side`.
    ///
    /// ```
    /// # use board_core::{Bitboard, Color, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!(pair.forward(Color::Black).into_iter().eq([Square::C1, Square::E3]));
    /// ```
    #[must_use]
    #[inline(always)]
    pub fn forward(self, side: Color) -> Self {
        side.pick(self.shift(Step::FORWARD), self.shift(Step::FORWARD.reversed()))
    }

    /// The set reflected from White's end of the board to Black's.
    ///
    /// ```
    /// # use board_core::{Bitboard, Size, Square};
    /// let pair = Bitboard::<Size<8>>::from(Square::C2) | Square::E4;
    /// assert!(pair.mirrored().into_iter().eq([Square::E5, Square::C7]));
    /// ```
    #[must_use]
    pub fn mirrored(self) -> Self {
        self.into_iter().map(|square| square.for_side(Color::Black)).collect()
    }
}

impl Bitboard<Size<8>> {
    /// The dark squares of the orthodox board, a1 among them.
    pub const DARK: Self = Self(0xaa55_aa55_aa55_aa55);
}

macro_rules! raw_bits {
    ($($n:literal: $word:ty),*) => {$(
        impl Bitboard<Size<$n>> {
            /// The set whose squares' indexes are these bits. Bits beyond the board are dropped.
            #[inline(always)]
            pub const fn from_bits(bits: $word) -> Self {
                Self(bits & <Size<$n> as Layout>::FULL)
            }

            /// A bit for each square, by its index.
            #[inline(always)]
            pub const fn bits(self) -> $word {
                self.0
            }
        }
    )*};
}
for_each_size!(raw_bits);

impl<G: Geometry> From<Square<G>> for Bitboard<G> {
    #[inline(always)]
    fn from(square: Square<G>) -> Self {
        Self(G::Word::bit(square.index()))
    }
}

impl<G: Geometry> From<Option<Square<G>>> for Bitboard<G> {
    #[inline(always)]
    fn from(square: Option<Square<G>>) -> Self {
        square.map_or(Self::EMPTY, Self::from)
    }
}

impl<G: Geometry> From<File<G>> for Bitboard<G> {
    #[inline(always)]
    fn from(file: File<G>) -> Self {
        Self(G::Word::narrow(G::FILE_A) << file.index() as u32)
    }
}

impl<G: Geometry> From<Rank<G>> for Bitboard<G> {
    #[inline(always)]
    fn from(rank: Rank<G>) -> Self {
        Self(G::Word::narrow((1 << G::SIDE) - 1) << (rank.index() * G::N) as u32)
    }
}

macro_rules! set_operators {
    ($($operator:ident $method:ident $assign:ident $assign_method:ident;)*) => {$(
        impl<G: Geometry, T: Into<Self>> $operator<T> for Bitboard<G> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl<G: Geometry, T: Into<Self>> $assign<T> for Bitboard<G> {
            #[inline(always)]
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}
set_operators! {
    BitAnd bitand BitAndAssign bitand_assign;
    BitOr bitor BitOrAssign bitor_assign;
    BitXor bitxor BitXorAssign bitxor_assign;
}

impl<G: Geometry> Not for Bitboard<G> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0 & G::FULL)
    }
}

/// The union of squares, or of other bitboards.
impl<G: Geometry, T: Into<Self>> FromIterator<T> for Bitboard<G> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        let mut union = Self::EMPTY;
        for part in parts {
            union |= part;
        }
        union
    }
}

impl<G: Geometry> IntoIterator for Bitboard<G> {
    type Item = Square<G>;
    type IntoIter = Squares<G>;

    #[inline(always)]
    fn into_iter(self) -> Squares<G> {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares<G: Geometry>(Bitboard<G>);

impl<G: Geometry> Iterator for Squares<G> {
    type Item = Square<G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Square<G>> {
        let square = self.0.first()?;
        self.0.0 = self.0.0.without_lowest();
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<G: Geometry> ExactSizeIterator for Squares<G> {}
impl<G: Geometry> FusedIterator for Squares<G> {}

impl<G: Geometry> fmt::Debug for Bitboard<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

impl<G: Geometry> fmt::Display for Bitboard<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::all().rev() {
            for file in File::all() {
                f.write_char(if self.contains(Square::new(file, rank)) { 'x' } else { '.' })?;
                f.write_char(if file.index() + 1 < G::N { ' ' } else { '\n' })?;
            }
        }
        Ok(())
    }
}
