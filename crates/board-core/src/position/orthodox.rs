//! What a solver may assume of orthodox units.

use crate::{Bitboard, CastlingRights, Role, Size, Variant};

/// A game whose units move, castle and promote as in orthodox chess, whoever moves them and when.
///
/// A solver can plan the mates of such a game without playing its moves.
pub trait OrthodoxMoves: Variant<Size = Size<8>, Role = Role> + Copy {
    /// Who may still castle.
    fn castling(&self) -> CastlingRights;

    /// The squares that double steps have skipped, on which a Pawn can yet be taken en passant.
    fn skipped_squares(&self) -> Bitboard<Size<8>>;

    /// Whether only the last move of a series may give check, as in Italian Progressive Chess.
    fn is_italian(&self) -> bool {
        false
    }
}
