//! Playing a legal move.

use board_core::{Castle, MoveKind, attacks};

use crate::board::Board;
use crate::roster::Slot;
use crate::{Bitboard, Legal, Position, Rank, Role, Square};

/// A plain move takes no branch, unless it involves like units on one square.
#[inline(always)]
pub(crate) fn after(mv: Legal<'_>) -> Position {
    let (board, origin, target) = (&mv.position().board, mv.origin(), mv.target());
    let slot = slot_of(mv, mv.role());
    let is_plain = match mv.kind() {
        MoveKind::Plain => true,
        MoveKind::DoubleStep => {
            let neighbours = attacks::king(target) & target.rank();
            (neighbours & board.theirs & board.kinds[Slot::Pawn]).is_empty()
        }
        _ => false,
    };
    if is_plain && !board.involves_twins(slot, origin, target) {
        with_board(mv, slot, board.moved(slot, origin, target))
    } else {
        after_any(mv, slot)
    }
}

/// Plays any move, a unit at a time.
#[inline(never)]
fn after_any(mv: Legal<'_>, slot: Slot) -> Position {
    let (before, origin, target) = (mv.position(), mv.origin(), mv.target());
    let mut board = before.board;
    board.lift(slot, origin);
    board.put(slot_of(mv, mv.promotion().or(mv.role())), target);
    match mv.kind() {
        MoveKind::Castle => {
            let castle = Castle::of_king_move(origin, target);
            let partner = before.rules.roster().corner(before.side);
            board.lift(partner, castle.corner());
            board.put(partner, castle.partner_target());
        }
        // Only the Pawn is taken: the crowd that it joined stays (R9).
        MoveKind::EnPassant => board.lift(Slot::Pawn, Square::new(target.file(), origin.rank())),
        _ => {}
    }
    let mut next = with_board(mv, slot, board);
    if mv.kind() == MoveKind::DoubleStep {
        let skipped = attacks::between(origin, target).first();
        next.en_passant = skipped.filter(|&square| next.can_take_en_passant(square));
    }
    next
}

#[inline(always)]
fn slot_of(mv: Legal<'_>, role: Option<Role>) -> Slot {
    role.and_then(|role| mv.position().rules.roster().slot(role)).unwrap_or(Slot::King)
}

/// The position after `mv`, given the board that it leaves, still seen from the mover's side.
#[inline(always)]
fn with_board(mv: Legal<'_>, mover: Slot, board: Board) -> Position {
    let (before, side) = (mv.position(), mv.position().side);
    let captured = before.board.theirs & mv.target();

    // A square stays unmoved while any unit of the right kind stays on it (R11, R13).
    let is_anchor = mover == Slot::Pawn || mover == before.rules.roster().corner(side);
    let ranks = if mover == Slot::Pawn { !Bitboard::end_ranks() } else { Bitboard::end_ranks() };
    let has_twin = before.board.twins.count(mover, mv.origin()) > 0;
    let left = (ranks & mv.origin()).only_if(is_anchor && !has_twin);
    let back_rank = Bitboard::from(Rank::FIRST.for_side(side)).only_if(mover == Slot::King);

    Position {
        board: board.turned(),
        unmoved: before.unmoved.without(captured | left | back_rank),
        counters: before.counters.after(side, mover == Slot::Pawn || captured.any()),
        side: !side,
        en_passant: None,
        rules: before.rules,
    }
}
