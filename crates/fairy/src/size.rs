//! The two sizes that are compiled in.

use board_core::{Bitboard, Geometry, Size, Square};

use crate::definition::settings::Region;

/// The size for boards up to 8×8, with sets of 64 bits.
pub type Small = Size<8>;
/// The size for boards up to 11×11, with sets of 128 bits. It plays smaller ones too, more slowly.
pub type Large = Size<11>;

/// What the tables do with the bits of either size.
pub trait Bits: Geometry {
    /// The set with its bits rotated to the left.
    fn rotated(squares: Bitboard<Self>, by: u32) -> Bitboard<Self>;
    /// Two squares of one rank, and those between.
    fn span(a: Square<Self>, b: Square<Self>) -> Bitboard<Self>;
}

macro_rules! bits_of {
    ($($size:ty),*) => {$(
        impl Bits for $size {
            #[inline(always)]
            fn rotated(squares: Bitboard<Self>, by: u32) -> Bitboard<Self> {
                Bitboard::<Self>::from_bits(squares.bits().rotate_left(by))
            }

            #[inline(always)]
            fn span(a: Square<Self>, b: Square<Self>) -> Bitboard<Self> {
                let [low, high] = [a.min(b), a.max(b)].map(|at| Bitboard::from(at).bits());
                Bitboard::<Self>::from_bits((high - low) | high)
            }
        }
    )*};
}
bits_of!(Small, Large);

/// The same squares, as far as the size has them.
pub(crate) fn squares_of<G: Geometry>(region: Region) -> Bitboard<G> {
    region
        .into_iter()
        .map(|at| Square::from_indices(at.file().index(), at.rank().index()))
        .collect()
}
