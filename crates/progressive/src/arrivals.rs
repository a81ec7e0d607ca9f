//! The legal moves of one kind of unit to one square, which is all that reading SAN asks for.
//!
//! They are found by looking out from the square. In a record the next mover cannot be foreseen,
//! so every kind is looked for, and nothing branches on it. Lines stand in for the sliders' tables,
//! which one look-up a move does not keep in the cache.

use core::hint::select_unpredictable;
use core::ops::ControlFlow;

use board_core::attacks::{self, Screens};
use board_core::{MoveKind, MoveSet, Role, Sink, UnitKind};

use crate::position::Orthodox;
use crate::{Bitboard, Position, Rank, Square, threats};

/// Whether no such move can be castling, en passant or a promotion. The generator has those.
#[inline(always)]
pub(crate) fn are_ordinary(position: &Position, role: Role, target: Square) -> bool {
    let en_passant = position.en_passant.map_or(Bitboard::EMPTY, Bitboard::from);
    let of_pawns = (Bitboard::end_ranks() | en_passant).only_if(role == Role::Pawn);
    let of_king = (!attacks::king(position.our_king)).only_if(role == Role::King);
    !(of_pawns | of_king).contains(target)
}

/// Gives `sink` the moves, which must be [ordinary](are_ordinary).
#[inline(always)]
pub(crate) fn generate<V: Orthodox>(
    position: &Position,
    role: Role,
    target: Square,
    sink: &mut impl Sink<V>,
) -> ControlFlow<()> {
    let (board, side, occupied) = (&position.board, position.side, position.board.occupied());
    let is_capture = board.theirs().contains(target);
    let takers = Bitboard::FULL.only_if(is_capture);
    let behind = Bitboard::from(target).forward(!side).without(takers);
    let two_behind = behind.forward(!side) & Rank::SECOND.for_side(side) & board.pawns();
    let pawns = behind | two_behind | (attacks::pawn(!side, target) & takers);
    let (diagonal, orthogonal) = (board.diagonal(), board.orthogonal());
    let (bishops, rooks) = (attacks::bishop_rays(target), attacks::rook_rays(target));
    let by_role = [
        pawns & board.pawns(),
        attacks::knight(target) & board.knights(),
        bishops & diagonal.without(orthogonal),
        rooks & orthogonal.without(diagonal),
        (bishops | rooks) & diagonal & orthogonal,
        position.our_king.into(),
    ];

    let king = select_unpredictable(role == Role::King, target, position.our_king);
    let theirs = board.theirs().without(target);
    let (diagonal, orthogonal) = (diagonal & theirs, orthogonal & theirs);
    let stepping_checkers = threats::leapers(board, side, king).without(target)
        | (attacks::king(king) & position.their_king);
    for origin in by_role[role.index()] & board.ours() {
        let blockers = (attacks::between(origin, target) & occupied) | (board.ours() & target);
        let screens = Screens::new(king, diagonal, orthogonal, occupied.without(origin) | target);
        let is_legal = (blockers | stepping_checkers | screens.checkers()).is_empty();
        let is_double_step = two_behind.contains(origin);
        let kind = select_unpredictable(is_double_step, MoveKind::DoubleStep, MoveKind::Plain);
        let targets = Bitboard::from(target).only_if(is_legal);
        sink.take(MoveSet::from_square(role, origin, targets).of_kind(kind))?;
    }
    ControlFlow::Continue(())
}
