//! Saying why a move is illegal.

use board_core::{Attempt, Castle, Role, UnitKind, attacks};

use super::{Bitboard, Position, Rank, Reason, Rules, Square};

/// Why a move is illegal, by a rule that only these games have. It comes as [`Reason::Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// S4.
    #[error("only the last move of a series may give check")]
    EarlyCheck,
    /// S5.
    #[error("only the first move of a series may capture en passant")]
    LateEnPassant,
}

pub(super) fn explain(position: &Position, attempt: Attempt<Position>) -> Option<Reason> {
    if is_early_check(position, attempt) {
        return Some(Reason::Rule(Refusal::EarlyCheck));
    }
    if let Attempt::Unit { role: Role::Pawn, origin, target } = attempt
        && attacks::pawn(position.side(), origin).contains(target)
        && position.moves_made > 0
        && could_be_skipped(position, target)
    {
        return Some(Reason::Rule(Refusal::LateEnPassant));
    }
    let mut orthodox = position.orthodox;
    if let Attempt::Unit { target, .. } = attempt {
        orthodox.en_passant = (position.en_passant() & target).first();
    }
    crate::refusal::explain(position, &orthodox, attempt)
}

/// Whether the Scottish game would allow the move.
fn is_early_check(position: &Position, attempt: Attempt<Position>) -> bool {
    let (role, origin, target) = match attempt {
        Attempt::Unit { role, origin, target } => (role, origin, target),
        Attempt::Promotion { origin, target, role } if !matches!(role, Role::King | Role::Pawn) => {
            (Role::Pawn, origin, target)
        }
        Attempt::Castle(wing) => {
            let castle = Castle::orthodox(position.side(), wing);
            (Role::King, castle.king_origin(), castle.king_target())
        }
        _ => return false,
    };
    let scottish = Position { rules: Rules::SCOTTISH, ..*position };
    let is_meant = |mv: &super::Legal<'_>| {
        (mv.role(), mv.origin(), mv.target()) == (Some(role), origin, target)
    };
    position.bars_checks() && scottish.legal_moves().iter().any(|mv| is_meant(&mv))
}

/// Whether `square` is empty, and behind an enemy Pawn that a double step could have brought.
fn could_be_skipped(position: &Position, square: Square) -> bool {
    let enemy = !position.side();
    let stepped = position.squares_of(Role::Pawn.of(enemy)).forward(!enemy);
    (stepped & Bitboard::from(Rank::THIRD.for_side(enemy)))
        .without(position.occupied())
        .contains(square)
}
