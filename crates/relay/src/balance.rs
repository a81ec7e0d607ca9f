//! The one first move that the balanced game bars (R12).

use board_core::Color;

use crate::{Bitboard, Position, Rules, Square};

impl Position {
    /// The square that the barred move leaves, while it is barred.
    ///
    /// `rules` are the position's own, passed in so that the generator can make them a constant.
    #[inline(always)]
    pub(crate) fn balanced_origin(&self, rules: Rules) -> Bitboard {
        let is_barred =
            rules.is_balanced() && self.side == Color::White && self.counters.move_number() == 1;
        if is_barred { Square::D1.into() } else { Bitboard::EMPTY }
    }

    /// The target that a unit on `origin` may not go to now, if there is one.
    #[inline(always)]
    pub(crate) fn barred_for_balance(&self, rules: Rules, origin: Square) -> Bitboard {
        Bitboard::from(Square::C2).only_if(self.balanced_origin(rules).contains(origin))
    }
}
