//! The two sizes that are compiled in.

use board_core::{Bitboard, File, Geometry, Rank, Size, Square};

use crate::definition::settings::Region;

/// A size that the generator is compiled for: [`Small`] or [`Large`]. Sealed.
///
/// A game's own board is a corner of it.
pub trait BoardSize: Geometry + crate::compiled::Compiled {}

/// The size for boards up to 8×8, with sets of 64 bits.
pub type Small = Size<8>;
/// The size for boards up to 11×11, with sets of 128 bits. It plays smaller ones too, more slowly.
pub type Large = Size<11>;

impl BoardSize for Small {}
impl BoardSize for Large {}

/// The square at this file and rank, counted from zero, if the size has it.
pub(crate) fn square_at<G: Geometry>(file: usize, rank: usize) -> Option<Square<G>> {
    Some(Square::new(File::from_index(file)?, Rank::from_index(rank)?))
}

/// The same squares, as far as the size has them.
pub(crate) fn squares_of<G: Geometry>(region: Region) -> Bitboard<G> {
    region.into_iter().map(|at| square_at::<G>(at.file().index(), at.rank().index())).collect()
}
