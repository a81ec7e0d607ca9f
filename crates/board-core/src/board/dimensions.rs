//! The part of a board that a game is played on.

use core::marker::PhantomData;

use crate::{Bitboard, Color, File, Geometry, Rank, Square};

/// The files and ranks that a game uses of a board of size `G`, counted from a1.
///
/// A game that is written in Rust uses its whole [`Size`](crate::Size). One that is defined at run
/// time uses a corner of a size that was compiled in.
///
/// ```
/// use board_core::{Color, Dimensions, Size, Square};
///
/// let board = Dimensions::<Size<8>>::new(5, 6).unwrap();
/// assert_eq!(board.squares().len(), 30);
/// assert_eq!(board.for_side(Square::B1, Color::Black), Square::B6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dimensions<G> {
    files: u8,
    ranks: u8,
    size: PhantomData<G>,
}

impl<G: Geometry> Dimensions<G> {
    /// The whole board.
    pub const FULL: Self = Self { files: G::SIDE, ranks: G::SIDE, size: PhantomData };

    /// So many files and ranks, if the size has them and neither is 0.
    #[inline(always)]
    pub const fn new(files: usize, ranks: usize) -> Option<Self> {
        if files == 0 || files > G::N || ranks == 0 || ranks > G::N {
            return None;
        }
        Some(Self { files: files as u8, ranks: ranks as u8, size: PhantomData })
    }

    /// The files, from `a`.
    #[inline(always)]
    pub fn files(self) -> impl DoubleEndedIterator<Item = File<G>> + ExactSizeIterator + Clone {
        (0..self.files).map(File::at)
    }

    /// The ranks, from White's end.
    #[inline(always)]
    pub fn ranks(self) -> impl DoubleEndedIterator<Item = Rank<G>> + ExactSizeIterator + Clone {
        (0..self.ranks).map(Rank::at)
    }

    /// The number of files.
    #[inline(always)]
    pub const fn width(self) -> usize {
        self.files as usize
    }

    /// The number of ranks.
    #[inline(always)]
    pub const fn height(self) -> usize {
        self.ranks as usize
    }

    /// The number of squares.
    #[inline(always)]
    pub const fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Every square.
    #[inline]
    pub fn squares(self) -> Bitboard<G> {
        self.files().collect::<Bitboard<G>>() & self.ranks().collect::<Bitboard<G>>()
    }

    /// The rank on which a side's officers start in orthodox chess.
    #[inline(always)]
    pub fn back_rank(self, side: Color) -> Rank<G> {
        Rank::at(side.pick(0, self.ranks - 1))
    }

    /// The square on the same file that is to `side` what this one is to White.
    #[inline(always)]
    pub fn for_side(self, square: Square<G>, side: Color) -> Square<G> {
        if self.ranks == G::SIDE || side == Color::White {
            return square.for_side(side);
        }
        let rank = (self.ranks - 1).saturating_sub(square.rank().index() as u8);
        Square::new(square.file(), Rank::at(rank))
    }

    /// The squares reflected from White's end of the board to Black's.
    pub fn mirrored(self, squares: Bitboard<G>) -> Bitboard<G> {
        squares.into_iter().map(|square| self.for_side(square, Color::Black)).collect()
    }

    /// A square's number when only these squares are counted, along the ranks from a1.
    #[inline(always)]
    pub fn index_of(self, square: Square<G>) -> usize {
        square.index() - square.rank().index() * (G::N - self.width())
    }

    /// The square that has this [number](Self::index_of), if there is one.
    #[inline(always)]
    pub fn square_at(self, index: usize) -> Option<Square<G>> {
        let (file, rank) = (index % self.width(), index / self.width());
        (rank < self.height()).then(|| Square::new(File::at(file as u8), Rank::at(rank as u8)))
    }
}
