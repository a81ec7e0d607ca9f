//! From where a King's steps can be attacked at all.

use crate::{Bitboard, Geometry, Square};

/// For each way of moving, the squares from which it reaches a King's neighbourhood on an empty
/// board. A generator that maps the danger to a King can pass over every enemy that is elsewhere.
///
/// The neighbourhood is the squares beside the King and, from the middle file of an end rank, those
/// two files to either side, where it castles to.
///
/// ```
/// use board_core::attacks::Approaches;
/// use board_core::{Size, Square};
///
/// let near = Approaches::to(Square::<Size<8>>::H1);
/// assert!(near.orthogonal.contains("g8".parse()?) && !near.orthogonal.contains("f8".parse()?));
/// # Ok::<(), board_core::ParseSquareError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Approaches<G: Geometry> {
    /// As a Pawn of either colour, or as a King.
    pub step: Bitboard<G>,
    /// As a Knight.
    pub knight: Bitboard<G>,
    /// As a Bishop.
    pub diagonal: Bitboard<G>,
    /// As a Rook.
    pub orthogonal: Bitboard<G>,
}

impl<G: Geometry> Approaches<G> {
    /// Every square, for a King that can go further.
    pub const ALL: Self = {
        let all = Bitboard::FULL;
        Self { step: all, knight: all, diagonal: all, orthogonal: all }
    };

    /// The approaches to a King on this square.
    #[inline(always)]
    pub fn to(king: Square<G>) -> Self {
        let [step, knight, diagonal, orthogonal] = &G::patterns().approaches;
        Self {
            step: step.at(king),
            knight: knight.at(king),
            diagonal: diagonal.at(king),
            orthogonal: orthogonal.at(king),
        }
    }
}
