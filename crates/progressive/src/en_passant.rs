//! En passant, the one move that is tested by trying it.

use board_core::attacks;
use board_core::cpu::{Cpu, Portable};

use crate::{Bitboard, Position, Square};

impl Position {
    /// Our Pawns that may capture on `target`, which an enemy Pawn has just skipped.
    ///
    /// The capture empties two squares of one rank, which no pin mask describes.
    #[inline(always)]
    pub(crate) fn en_passant_captors(&self, cpu: impl Cpu, target: Square) -> Bitboard {
        let (board, side) = (&self.board, self.side);
        let victim = Bitboard::from(target).forward(!side);
        let mut captors = Bitboard::EMPTY;
        for origin in attacks::pawn(!side, target) & board.pawns() & board.ours() {
            let occupied = board.occupied() ^ origin ^ victim ^ target;
            let checkers = self.attackers(cpu, self.our_king, occupied).without(victim);
            captors |= Bitboard::from(origin).only_if(checkers.is_empty());
        }
        captors
    }

    pub(crate) fn can_take_en_passant(&self, target: Square) -> bool {
        self.en_passant_captors(Portable, target).any()
    }
}
