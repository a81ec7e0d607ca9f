//! Whether one move is legal, of those that the generator gives with no regard to the King.

use core::hint::select_unpredictable;

use board_core::cpu::Cpu;
use board_core::{MoveKind, Variant, attacks};

use crate::lending::guarded;
use crate::officers::{Officers, Orthodox};
use crate::power::View;
use crate::roster::Slot;
use crate::{Bitboard, Move, Position, Role};

/// Only the King's safety and R12 are left to ask. Mostly no enemy has a power that reaches the
/// King after the move, which settles it, whatever the rules say of crowds, chips and captures.
#[inline(always)]
pub(crate) fn is_legal(position: &Position, cpu: impl Cpu, mv: Move) -> bool {
    let (rules, board) = (position.rules, &position.board);
    let (origin, target) = (mv.origin(), mv.target());
    let is_special = matches!(mv.kind(), MoveKind::Castle | MoveKind::EnPassant);
    if is_special || !rules.has_orthodox_armies() || position.balanced_origin(rules).any() {
        return is_any_legal(position, mv);
    }
    let is_kings = mv.role() == Some(Role::King);
    let king = select_unpredictable(is_kings, target, board.kinds.king(board.ours));
    let occupied = board.occupied().without(origin) | target;
    let view = View { cpu, side: position.side, occupied };
    let (kinds, enemies) = (&board.kinds, board.theirs.without(target));
    let mut powers = *kinds;
    if rules.guards_lend() {
        let lent = guarded(rules, Orthodox, view, kinds, enemies);
        powers[Slot::King] |= lent[Slot::King];
        Orthodox.each(
            #[inline(always)]
            |slot| powers[slot] |= lent[slot],
        );
    }
    let by_officers = Orthodox.union(
        #[inline(always)]
        |slot| Orthodox.attacks(slot, view, king) & powers[slot],
    );
    let by_steps = (attacks::pawn(position.side, king) & kinds[Slot::Pawn])
        | (attacks::king(king) & powers[Slot::King]);
    ((by_officers | by_steps) & enemies).is_empty() || is_any_legal(position, mv)
}

#[inline(never)]
fn is_any_legal(position: &Position, mv: Move) -> bool {
    let (origin, target) = (mv.origin(), mv.target());
    if position.barred_for_balance(position.rules, origin).contains(target) {
        return false;
    }
    match (mv.kind(), mv.role()) {
        (MoveKind::Castle | MoveKind::EnPassant, _) => position.is_legal(mv),
        (_, Some(Role::King)) => !position.is_attacked(target),
        _ => {
            let vacated = Bitboard::from(origin).without(position.crowds());
            position.threats(position.king(position.side), vacated).parries.contains(target)
        }
    }
}
