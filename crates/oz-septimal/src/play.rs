//! Playing a legal move.

use board_core::{MoveKind, Role};

use crate::{Legal, Position};

#[inline(always)]
pub(crate) fn after(mv: Legal<'_>) -> Position {
    if mv.kind() == MoveKind::Plain {
        moved(mv, mv.role().unwrap_or(Role::King))
    } else if mv.role().is_none() {
        shifted(mv)
    } else {
        promoted(mv)
    }
}

/// The unit arrives as a `role`.
#[inline(always)]
fn moved(mv: Legal<'_>, role: Role) -> Position {
    let (before, origin, target) = (mv.position(), mv.origin(), mv.target());
    // O13
    let resets_clock = (mv.role() == Some(Role::Pawn)) | before.board.theirs().contains(target);
    Position {
        board: before.board.after(origin, target, role),
        counters: before.counters.after(before.side, resets_clock),
        their_king: if origin == before.our_king { target } else { before.our_king },
        // O11: a side's bar ends with its move.
        they_are_barred: false,
        ..before.turned()
    }
}

#[cold]
fn promoted(mv: Legal<'_>) -> Position {
    moved(mv, mv.promotion().unwrap_or(Role::Pawn))
}

/// Out of line, so that a unit's move is built in place.
#[inline(never)]
fn shifted(mv: Legal<'_>) -> Position {
    let before = mv.position();
    Position {
        road: before.road.shifted(mv.origin(), mv.target()),
        counters: before.counters.after(before.side, false),
        we_are_barred: before.they_are_barred | !before.rules.rests_per_player(),
        they_are_barred: before.rules.rests_per_player(),
        ..before.turned()
    }
}
