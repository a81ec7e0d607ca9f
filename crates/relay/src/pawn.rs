//! A Pawn's own moves (R7), and en passant (R9).

use board_core::{Color, MoveKind, MoveSet, Step, attacks};

use crate::board::Board;
use crate::roster::Slot;
use crate::{Bitboard, Position, Rank, Role, Square};

impl Board {
    /// Where a Pawn of ours goes by its own power, if neither checks nor its own side stop it.
    #[inline(always)]
    pub(crate) fn pawn_reach(&self, side: Color, from: Square) -> Bitboard {
        // No Pawn is on an end rank, so a rotation is a step forward for either colour.
        let forward = |set: Bitboard| Bitboard::from_bits(set.bits().rotate_left(side.pick(8, 56)));
        let one = forward(from.into());
        let two =
            forward(one & Bitboard::from(Rank::THIRD.for_side(side)).without(self.occupied()));
        (one | two).without(self.theirs) | (attacks::pawn(side, from) & self.theirs)
    }

    /// The own moves of these Pawns of ours to `allowed`, all at once by four shifts: the double
    /// steps, and then the steps that may promote.
    #[inline(always)]
    pub(crate) fn pawn_moves(
        &self,
        side: Color,
        pawns: Bitboard,
        allowed: Bitboard,
    ) -> (MoveSet<Position>, [MoveSet<Position>; 3]) {
        let (quiet, prey) = (allowed.without(self.theirs), allowed & self.theirs);
        let by_step = |pawns, step: Step, allowed| {
            MoveSet::by_step(Role::Pawn, pawns, step.for_side(side), allowed)
        };
        let at_home = (pawns & Rank::SECOND.for_side(side)).without(self.occupied().forward(!side));
        let [left, right] = Step::PAWN_CAPTURES;
        (
            by_step(at_home, Step::new(0, 2), quiet).of_kind(MoveKind::DoubleStep),
            [
                by_step(pawns, Step::FORWARD, quiet),
                by_step(pawns, left, prey),
                by_step(pawns, right, prey),
            ],
        )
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
