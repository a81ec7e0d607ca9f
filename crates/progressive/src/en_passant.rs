//! En passant, the one move that is tested by trying it.

use core::ops::ControlFlow;

use board_core::cpu::{Cpu, Portable};
use board_core::{MoveKind, MoveSet, Role, Sink, attacks};

use crate::position::Orthodox;
use crate::{Bitboard, Position, Square};

impl Position {
    /// Our Pawns that may capture on `target`, which an enemy Pawn has just skipped.
    ///
    /// The capture empties two squares of one rank, which no pin mask describes.
    #[inline(always)]
    fn en_passant_captors(&self, cpu: impl Cpu, target: Square) -> Bitboard {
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

    /// Gives `sink` the captures of those Pawns.
    #[inline(always)]
    pub(crate) fn en_passant_captures<V: Orthodox>(
        &self,
        cpu: impl Cpu,
        target: Square,
        sink: &mut impl Sink<V>,
    ) -> ControlFlow<()> {
        for origin in self.en_passant_captors(cpu, target) {
            let capture = MoveSet::from_square(Role::Pawn, origin, target.into());
            sink.take(capture.of_kind(MoveKind::EnPassant))?;
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn can_take_en_passant(&self, target: Square) -> bool {
        self.en_passant_captors(Portable, target).any()
    }
}
