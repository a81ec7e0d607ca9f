//! A Pawn's own moves (R7), and en passant (R9).

use board_core::{Color, attacks};

use crate::board::Board;
use crate::roster::Slot;
use crate::{Bitboard, Position, Rank, Square};

impl Board {
    /// Where a Pawn of ours goes by its own power, if neither checks nor its own side stop it.
    #[inline(always)]
    pub(crate) fn pawn_reach(&self, side: Color, from: Square) -> Bitboard {
        let one = Bitboard::from(from).forward(side);
        let two = (one & Rank::THIRD.for_side(side)).without(self.ours | self.theirs).forward(side);
        (one | two).without(self.theirs) | (attacks::pawn(side, from) & self.theirs)
    }
}

impl Position {
    /// Our Pawns that may capture on `target`, which an enemy Pawn has just skipped.
    ///
    /// The capture can empty two squares, which no pin describes, so it is tested by trying it.
    pub(crate) fn en_passant_captors(&self, target: Square) -> Bitboard {
        let pawns = self.board.kinds[Slot::Pawn] & self.board.ours;
        let is_safe = |&origin: &Square| {
            let mut tried = *self;
            tried.board.lift(Slot::Pawn, Square::new(target.file(), origin.rank()));
            tried.board.lift(Slot::Pawn, origin);
            tried.board.put(Slot::Pawn, target);
            !tried.is_check()
        };
        (attacks::pawn(!self.side, target) & pawns).into_iter().filter(is_safe).collect()
    }

    pub(crate) fn can_take_en_passant(&self, target: Square) -> bool {
        self.en_passant_captors(target).any()
    }
}
