//! Castling, with the army's corner officer (R11).

use board_core::{Castle, CastlingRights, Color, Size, Wing};

use crate::{Army, Bitboard, Square};

impl Army {
    /// The squares of one of this army's castling moves.
    #[inline(always)]
    pub(crate) fn castle(self, side: Color, wing: Wing) -> Castle<Size<8>> {
        match (self, wing) {
            // A Bede never leaves its colour of square, and on the d-file it would.
            (Self::Clobberers, Wing::Long) => {
                Castle::of_king_move(Square::E1.for_side(side), Square::B1)
            }
            _ => Castle::orthodox(side, wing),
        }
    }
}

/// The corners that have a right.
pub(crate) fn corners(rights: CastlingRights) -> Bitboard {
    rights.iter().map(|(side, wing)| Castle::orthodox(side, wing).corner()).collect()
}

/// The rights of the corners among `squares`.
#[inline]
pub(crate) fn rights(squares: Bitboard) -> CastlingRights {
    let mut rights = CastlingRights::NONE;
    for side in Color::ALL {
        for wing in Wing::ALL {
            if squares.contains(Castle::orthodox(side, wing).corner()) {
                rights = rights.with(side, wing);
            }
        }
    }
    rights
}
