//! Laws of what a game tells a search, to spare it the generator.

use super::{Violation, require};
use crate::cpu::Portable;
use crate::{Bitboard, Legal, MoveKind, Outcome, Piece, Variant};

/// Every capture is by one of the target's [attackers](Variant::attackers), and those are exactly
/// the units that [attack](Variant::attacks) it. That holds for both sides.
///
/// # Errors
///
/// If the law is broken.
pub fn attackers_make_the_captures<V: Variant>(position: &V) -> Result<(), Violation> {
    let (side, occupied) = (position.side(), position.occupied());
    let attackers = |color, target| position.attackers(Portable, color, target, occupied);
    let takes_on_target = |mv: &Legal<'_, V>| mv.is_capture() && mv.kind() != MoveKind::EnPassant;
    for mv in position.legal_moves().iter().filter(takes_on_target) {
        let is_named = attackers(side, mv.target()).is_none_or(|all| all.contains(mv.origin()));
        require!(is_named, by mv, "the capture is made by none of its target's attackers");
    }
    for color in [side, !side] {
        for target in position.occupied_by(!color).without(position.kings(!color)) {
            let mut expected = Some(Bitboard::EMPTY);
            for (from, unit) in position.pieces().filter(|(_, unit)| unit.color() == color) {
                let reach = position.attacks(Portable, unit, from, occupied);
                let attacker = reach.map(|it| Bitboard::from(from).only_if(it.contains(target)));
                expected = expected.zip(attacker).map(|(others, attacker)| others | attacker);
            }
            let named = attackers(color, target);
            let agree = named.zip(expected).is_none_or(|(named, expected)| named == expected);
            require!(agree, at position, "{target} has the attackers {named:?}, not {expected:?}");
        }
    }
    Ok(())
}

/// A square's [lone kind](Variant::lone_role_at), and whether it [holds a crowd](Variant::holds_crowd),
/// are as its units say.
///
/// # Errors
///
/// If the law is broken.
pub fn lone_units_stand_alone<V: Variant>(position: &V) -> Result<(), Violation> {
    for square in position.dimensions().squares() {
        let count = position.pieces_at(square).count();
        let lone = position.pieces_at(square).next().filter(|_| count == 1).map(Piece::role);
        let agree =
            position.lone_role_at(square) == lone && position.holds_crowd(square) == (count > 1);
        require!(agree, at position, "{square} is not said to hold {count} units");
    }
    Ok(())
}

/// A [sudden outcome](Variant::sudden_outcome) is the outcome, and leaves out only what it may.
///
/// # Errors
///
/// If the law is broken.
pub fn sudden_outcome_is_the_outcome<V: Variant>(position: &V) -> Result<(), Violation> {
    let (sudden, outcome) = (position.sudden_outcome(), position.outcome());
    let is_drawn_by_rule = position.draws_by_rule()
        && matches!(outcome, Some(Outcome::Draw(_)))
        && (position.is_insufficient_material()
            || position.counters().clock() >= position.clock_limit());
    let may_be_left_out =
        position.own_outcome().is_none() && (!position.has_moves() || is_drawn_by_rule);
    let agree = sudden == outcome || (sudden.is_none() && may_be_left_out);
    require!(agree, at position, "the sudden outcome is {sudden:?}, not {outcome:?}");
    Ok(())
}
