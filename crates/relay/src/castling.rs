//! Castling, with the army's corner officer (R11).

use board_core::{Castle, CastlingRights, Color, Size, Wing};

use crate::{Army, Bitboard, Position, Square};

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

impl Position {
    /// Where our King lands by castling, if it is not in check and must avoid `danger`.
    #[inline(always)]
    pub(crate) fn castling_targets(&self, army: Army, danger: Bitboard) -> Bitboard {
        // With our back rank moved to the first, castling's squares are literals for both colours.
        let offset = self.side.pick(0, 56);
        let [occupied, danger, unmoved] = [self.board.occupied(), danger, self.unmoved]
            .map(|squares| Bitboard::from_bits(squares.bits() >> offset));
        let mut targets = Bitboard::EMPTY;
        for wing in Wing::ALL {
            let castle = army.castle(Color::White, wing);
            let obstacles = (castle.gap() & occupied)
                | (castle.walk() & danger)
                | Bitboard::from(castle.corner()).without(unmoved);
            targets |= Bitboard::from(castle.king_target()).only_if(obstacles.is_empty());
        }
        Bitboard::from_bits(targets.bits() << offset)
    }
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
