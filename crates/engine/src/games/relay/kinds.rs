//! What the evaluation knows of each kind of unit, besides its weights.

use relay::Role;

/// Kinds that move in much the same way share their weights.
#[derive(Clone, Copy)]
pub(super) enum Gait {
    Leaper,
    Diagonal,
    Straight,
    Compound,
}

/// A kind's conventional worth, to a quarter of a Pawn, and its gait.
#[inline(always)]
pub(super) fn kind(role: Role) -> (i32, Gait) {
    match role {
        Role::Pawn => (100, Gait::Leaper),
        Role::Knight | Role::Waffle | Role::WoodyRook | Role::Fibnif | Role::Knishop => {
            (325, Gait::Leaper)
        }
        Role::ChargingKnight => (375, Gait::Leaper),
        Role::Fad | Role::HalfDuck => (425, Gait::Leaper),
        Role::Bishop | Role::Bishight => (325, Gait::Diagonal),
        Role::Bede => (475, Gait::Diagonal),
        Role::ShortRook => (425, Gait::Straight),
        Role::ChargingRook => (475, Gait::Straight),
        Role::Rook => (500, Gait::Straight),
        Role::Cardinal | Role::Colonel => (875, Gait::Compound),
        Role::Chancellor => (925, Gait::Compound),
        Role::Queen | Role::Forequeen => (975, Gait::Compound),
        _ => (0, Gait::Leaper),
    }
}
