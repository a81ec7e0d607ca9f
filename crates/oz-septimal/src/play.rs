//! Playing a legal move.

use crate::{Bitboard, Legal, Position};

#[inline(always)]
pub(crate) fn after(mv: Legal<'_>) -> Position {
    let (before, origin, target) = (mv.position(), mv.origin(), mv.target());
    let board = &before.board;
    // O13. A shift touches no unit, and a round trip only the officer that makes it.
    let resets_clock = ((board.theirs() | board.pawns()) & (Bitboard::from(origin) | target)).any();
    let passed = Position {
        counters: before.counters.after(before.side, resets_clock),
        // O11: a side's bar ends with its move.
        they_are_barred: false,
        ..before.turned()
    };
    match mv.role() {
        Some(role) => Position {
            board: board.after(origin, target, mv.promotion().unwrap_or(role)),
            their_king: if origin == before.our_king { target } else { before.our_king },
            ..passed
        },
        None => Position {
            road: before.road.shifted(origin, target),
            we_are_barred: passed.we_are_barred || !before.rules.rests_per_player(),
            they_are_barred: before.rules.rests_per_player(),
            ..passed
        },
    }
}
