//! Playing a legal move.

use board_core::{Castle, MoveKind, attacks};

use crate::board::{Board, Kinds};
use crate::roster::Slot;
use crate::{Bitboard, Legal, Mildew, Position, Rank, Role, Square};

/// A plain move takes no branch, unless it involves like units on one square, or there is mildew.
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
    if is_plain && !board.involves_twins(slot, origin, target) && !mv.position().rules.has_mildew()
    {
        with_board(mv, slot, board.moved(slot, origin, target), origin.into())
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
    let left = Bitboard::from(origin).without(board.kinds[slot]);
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
    let mut next = with_board(mv, slot, board, left);
    if before.rules.has_mildew() {
        next.mildew = Mildew::after(before, &next, before.board.theirs & target);
    }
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
/// It has no mildew.
///
/// `left` is the origin, unless a unit of the mover's kind stays there.
#[inline(always)]
fn with_board(mv: Legal<'_>, slot: Slot, board: Board, left: Bitboard) -> Position {
    let (before, side) = (mv.position(), mv.position().side);
    let (mover, captured) = (Kinds::only(slot), before.board.theirs & mv.target());

    // A corner keeps its right until its officer or King goes (R11), and a home square stays
    // unmoved until its last Pawn does (R13).
    let mut unmoved = before.unmoved;
    if ((captured | left | mover[Slot::King]) & unmoved).any() {
        let by_officer = mover[before.rules.roster().corner(side)] & Bitboard::end_ranks();
        let by_king = mover[Slot::King] & Rank::FIRST.for_side(side);
        unmoved = unmoved.without(captured | (left & (mover[Slot::Pawn] | by_officer)) | by_king);
    }

    Position {
        board: board.turned(),
        unmoved,
        mildew: Mildew::NONE,
        counters: before.counters.after(side, (mover[Slot::Pawn] | captured).any()),
        side: !side,
        en_passant: None,
        rules: before.rules,
    }
}
