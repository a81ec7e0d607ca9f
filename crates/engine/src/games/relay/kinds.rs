//! What the evaluation knows of each kind of unit, besides its weights.

use relay::Role;

use crate::handcrafted::Class;

/// A kind's conventional worth, to a quarter of a Pawn, and its class.
#[inline(always)]
pub(super) fn kind(role: Role) -> (i32, Class) {
    match role {
        Role::Pawn => (100, Class::Leaper),
        Role::Knight | Role::Waffle | Role::WoodyRook | Role::Fibnif | Role::Knishop => {
            (325, Class::Leaper)
        }
        Role::ChargingKnight => (375, Class::Leaper),
        Role::Fad | Role::HalfDuck => (425, Class::Leaper),
        Role::Bishop | Role::Bishight => (325, Class::Diagonal),
        Role::Bede => (475, Class::Diagonal),
        Role::ShortRook => (425, Class::Straight),
        Role::ChargingRook => (475, Class::Straight),
        Role::Rook => (500, Class::Straight),
        Role::Cardinal | Role::Colonel => (875, Class::Compound),
        Role::Chancellor => (925, Class::Compound),
        Role::Queen | Role::Forequeen => (975, Class::Compound),
        _ => (0, Class::Leaper),
    }
}
