//! Saying why a move is illegal.

use board_core::Attempt;

use crate::lending::barred_ranks;
use crate::{Captures, Position, Reason, Role, Square};

/// Why a move is illegal, by a rule that only this game has. It comes as [`Reason::Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The limit of [`Captures::NotLonePawn`].
    #[error("a Pawn may not take a lone Pawn with a borrowed power")]
    LonePawn,
    /// The limit of [`Captures::NotUnmovedPawn`].
    #[error("a Pawn may not take a lone unmoved Pawn with a borrowed power")]
    UnmovedPawn,
    /// The limit of [`Captures::NotByPawns`].
    #[error("a Pawn may not capture with a borrowed power")]
    BorrowedPawnCapture,
    /// The limit of [`Captures::None`].
    #[error("no unit may capture with a borrowed power")]
    BorrowedCapture,
    /// R6.
    #[error("a borrowed power may not take a Pawn to the first or eighth rank")]
    PawnToEndRank,
    /// R5.
    #[error("a King may not borrow a power")]
    KingBorrows,
    /// R12.
    #[error("White may not move from d1 to c2 at move 1")]
    Balanced,
    /// R15.
    #[error("a borrowed power may not take a Pawn to its first rank")]
    PawnToFirstRank,
    /// R16.
    #[error("a unit on a square with a chip of mildew does not lend")]
    Mildewed,
}

pub(crate) fn explain(position: &Position, attempt: Attempt<Position>) -> Option<Reason> {
    match attempt {
        Attempt::Castle(wing) => {
            let castle = position.rules.army(position.side).castle(position.side, wing);
            Reason::against_castling(position, position.state().castling(), castle, |square| {
                position.is_attacked(square)
            })
        }
        Attempt::Unit { role, origin, target } => explain_unit(position, role, origin, target),
        _ => None,
    }
}

fn explain_unit(position: &Position, role: Role, origin: Square, target: Square) -> Option<Reason> {
    let is_own = position.own_reach(role, origin).contains(target);
    let would_do = |(_, lender)| position.leads(lender, origin, target);
    if !is_own && !position.offers(role, origin).any(would_do) {
        let is_mildewed =
            role != Role::King && position.offers_but_for_chips(role, origin).any(would_do);
        return is_mildewed.then_some(Reason::Rule(Refusal::Mildewed));
    }
    if !position.rules.has_crowds() && position.board.ours.contains(target) {
        return Some(Reason::OwnUnit(target));
    }
    let is_barred = position.barred_for_balance(position.rules, origin).contains(target);
    let limit = if is_own { None } else { limit_on_loan(position, role, target) };
    Some(limit.or(is_barred.then_some(Refusal::Balanced)).map_or(Reason::KingInCheck, Reason::Rule))
}

/// The rule that keeps a unit of this kind from going to `target` by a borrowed power.
fn limit_on_loan(position: &Position, role: Role, target: Square) -> Option<Refusal> {
    let safe_from_pawns = position.safe_from_pawns(position.rules, position.crowds());
    let is_spared = role == Role::Pawn && safe_from_pawns.contains(target);
    match (role, position.rules.captures()) {
        (Role::King, _) => Some(Refusal::KingBorrows),
        (Role::Pawn, _) if barred_ranks(position.rules, position.side).contains(target) => {
            Some(if position.rules.is_wilder() {
                Refusal::PawnToFirstRank
            } else {
                Refusal::PawnToEndRank
            })
        }
        (_, Captures::None) if position.board.theirs.contains(target) => {
            Some(Refusal::BorrowedCapture)
        }
        (_, Captures::NotByPawns) if is_spared => Some(Refusal::BorrowedPawnCapture),
        (_, Captures::NotUnmovedPawn) if is_spared => Some(Refusal::UnmovedPawn),
        _ => is_spared.then_some(Refusal::LonePawn),
    }
}
