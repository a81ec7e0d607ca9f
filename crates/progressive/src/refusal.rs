//! Saying why a move is illegal.

use board_core::{Attempt, Castle, Reason, Role, attacks};

use crate::position::Orthodox;
use crate::{Bitboard, Position, Rank, Square};

/// The orthodox reason, in a position `of_game` whose units and rights are those of `position`.
pub(crate) fn explain<V: Orthodox>(
    of_game: &V,
    position: &Position,
    attempt: Attempt<V>,
) -> Option<Reason<V>> {
    match attempt {
        Attempt::Castle(wing) => {
            let castle = Castle::orthodox(position.side, wing);
            Reason::against_castling(of_game, position.castling, castle, |square| {
                position.is_attacked(square)
            })
        }
        Attempt::Unit { role, origin, target }
            if reach(position, role, origin).contains(target) =>
        {
            let is_own = position.board.ours().contains(target);
            Some(if is_own { Reason::OwnUnit(target) } else { Reason::KingInCheck })
        }
        _ => None,
    }
}

/// Where a unit could go if checks, and an officer's own side, were no obstacle.
fn reach(position: &Position, role: Role, origin: Square) -> Bitboard {
    let (side, occupied) = (position.side, position.occupied());
    let attacks = attacks::of(role, side, origin, occupied);
    if role != Role::Pawn {
        return attacks;
    }
    let one = Bitboard::from(origin).forward(side).without(occupied);
    let two = (one & Rank::THIRD.for_side(side)).forward(side).without(occupied);
    one | two | (attacks & (position.board.theirs() | position.en_passant))
}
