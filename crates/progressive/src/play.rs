//! Playing a legal move.

use board_core::{Castle, CastlingRights, Color, Move, MoveKind, Role, Wing, attacks};

use crate::position::Orthodox;
use crate::{Bitboard, Position, Square};

/// For each square, the castling rights that survive a move from it or to it.
static RIGHTS_KEPT: [CastlingRights; 64] = {
    let (all, mut kept) = (CastlingRights::ALL, [CastlingRights::ALL; 64]);
    let mut sides = [Color::White, Color::Black].as_slice();
    while let [side, rest @ ..] = sides {
        let no_short = all.without(*side, Wing::Short);
        kept[Square::H1.for_side(*side).index()] = no_short;
        kept[Square::A1.for_side(*side).index()] = all.without(*side, Wing::Long);
        kept[Square::E1.for_side(*side).index()] = no_short.without(*side, Wing::Long);
        sides = rest;
    }
    kept
};

#[inline(always)]
pub(crate) fn after(before: &Position, mv: Move<impl Orthodox>) -> Position {
    let board = &before.board;
    let beside_target = || Bitboard::from(mv.target().rank()) & attacks::king(mv.target());
    match mv.kind() {
        MoveKind::Plain => plain(before, mv),
        MoveKind::DoubleStep if (beside_target() & board.theirs() & board.pawns()).is_empty() => {
            plain(before, mv)
        }
        _ => special(before, mv),
    }
}

/// Takes the unit from its origin to its target, capturing or not, with no branch.
#[inline(always)]
fn plain(before: &Position, mv: Move<impl Orthodox>) -> Position {
    let (board, origin, target) = (&before.board, mv.origin(), mv.target());
    let touched = Bitboard::from(origin) | target;
    let kept = RIGHTS_KEPT[origin.index()].shared_with(RIGHTS_KEPT[target.index()]);
    let resets_clock = ((board.theirs() | board.pawns()) & touched).any();
    Position {
        board: board.after(origin, target, mv.role().unwrap_or(Role::King)),
        counters: before.counters.after(before.side, resets_clock),
        our_king: before.their_king,
        their_king: if origin == before.our_king { target } else { before.our_king },
        side: !before.side,
        castling: before.castling.shared_with(kept),
        en_passant: None,
        rules: before.rules,
    }
}

/// A move that does more. It is out of line so that a plain move is built in place.
#[inline(never)]
fn special(before: &Position, mv: Move<impl Orthodox>) -> Position {
    let (mut next, origin, target) = (plain(before, mv), mv.origin(), mv.target());
    // The sides have swapped: the mover's units are now "theirs".
    match mv.kind() {
        MoveKind::Promotion(role) => next.board = next.board.with_theirs(target, role),
        MoveKind::Castle => {
            let castle = Castle::of_king_move(origin, target);
            next.board =
                next.board.turned().after(castle.corner(), castle.partner_target(), Role::Rook);
        }
        MoveKind::EnPassant => {
            next.board = next.board.without(Square::new(target.file(), origin.rank()));
        }
        MoveKind::DoubleStep => {
            let skipped = attacks::between(origin, target).first();
            next.en_passant = skipped.filter(|&square| next.can_take_en_passant(square));
        }
        _ => {}
    }
    next
}
