//! Playing a legal move, and with it the end of a series (S1, S3, S5, S7).

use board_core::{Counters, MoveKind};

use super::{Bitboard, Legal, Position};

#[inline(always)]
pub(super) fn after(mv: Legal<'_>) -> Position {
    let (before, side) = (mv.position(), mv.position().orthodox.side);
    let (counters, is_first) = (before.orthodox.counters, before.moves_made == 0);
    let mut orthodox = crate::play::after(&before.orthodox, *mv);
    orthodox.en_passant = None;

    // The last series' double steps lapse with this one's first move, and each of this one's when
    // its Pawn moves again.
    let behind = |square| Bitboard::from(square).forward(!side);
    let skipped = before.skipped.only_if(!is_first).without(behind(mv.origin()))
        | behind(mv.target()).only_if(mv.kind() == MoveKind::DoubleStep);

    let is_progress = orthodox.counters.clock() == 0;
    let clock = if is_progress { 0 } else { counters.clock() + u32::from(is_first) };
    let ends_series = before.is_last_move() || (!before.bars_checks() && orthodox.is_check());
    let series = counters.move_number() + u32::from(ends_series);
    orthodox.counters = Counters::saturating(clock, series);
    if ends_series {
        Position { orthodox, skipped, moves_made: 0, ..*before }.with_legal_en_passant()
    } else {
        Position {
            orthodox: orthodox.turned(),
            skipped,
            moves_made: before.moves_made + 1,
            ..*before
        }
    }
}
