//! The one way from unchecked data to a position.

use board_core::{Color, Counters, Role, UnitKind};

use super::{Bitboard, Position, PositionError, Rank, Setup};

/// Why a set-up is not a position, by a rule that only these games have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Flaw {
    /// The move number is that of a series of the side that is not to move.
    #[error("the move number is the series, and series {series} is {owner}'s")]
    OtherSidesSeries { series: u32, owner: Color },
    /// The series has no move left.
    #[error("{made} moves of series {series} are given as made, which leaves none")]
    NoMoveLeft { series: u32, made: u32 },
    /// This side has moved in its series, and yet is in check.
    #[error("{0} is in check, but has already moved in this series")]
    CheckWithinSeries(Color),
}

pub(super) fn validate(setup: &Setup) -> Result<Position, PositionError> {
    let (side, rights, series) = (setup.side(), setup.state(), setup.counters().move_number());
    let orthodox = crate::Position::validated(setup, crate::Rights::new(rights.castling(), None))?;
    let (made, owner) =
        (rights.moves_made(), if series % 2 == 1 { Color::White } else { Color::Black });
    // The number stops at its limit, and the sides go on taking turns.
    if side != owner && series < Counters::LIMIT {
        return Err(PositionError::Rule(Flaw::OtherSidesSeries { series, owner }));
    } else if made >= series {
        return Err(PositionError::Rule(Flaw::NoMoveLeft { series, made }));
    } else if made > 0 && orthodox.is_check() {
        return Err(PositionError::Rule(Flaw::CheckWithinSeries(side)));
    }
    check_skipped(setup, orthodox.occupied())?;
    let position =
        Position { orthodox, skipped: rights.en_passant(), moves_made: made, rules: setup.rules() };
    Ok(if made == 0 { position.with_legal_en_passant() } else { position })
}

/// Within a series the double steps are the mover's, whose other units may since have come behind.
fn check_skipped(setup: &Setup, occupied: Bitboard) -> Result<(), PositionError> {
    let is_within_series = setup.state().moves_made() > 0;
    let stepper = if is_within_series { setup.side() } else { !setup.side() };
    let behind_pawns = setup.squares_of(Role::Pawn.of(stepper)).forward(!stepper);
    setup.state().en_passant().into_iter().try_for_each(|square| {
        if square.rank() != Rank::THIRD.for_side(stepper) {
            Err(PositionError::EnPassantRank(square))
        } else if occupied.contains(square) && !is_within_series {
            Err(PositionError::EnPassantOccupied(square))
        } else if !behind_pawns.contains(square) {
            Err(PositionError::EnPassantWithoutPawn(square))
        } else {
            Ok(())
        }
    })
}
