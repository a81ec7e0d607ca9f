//! Whether a square is attacked, and what that depends on.
//!
//! A *direct* attack is a leap, or a slide along a line, from the attacker's square. Pins describe
//! those. The others are *indirect*: hops, lame leaps, oblique rides, the moves that guards lend,
//! and two legs from the Road.

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Color, Square, attacks};

use super::board::Units;
use super::{lending, road};
use crate::BoardSize;
use crate::tables::{GROUP, Tables};

/// The units of `color` that leap to `square`, and those that would slide there on an empty board.
#[inline(always)]
pub(super) fn leapers_and_sliders<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> (Bitboard<G>, Bitboard<G>) {
    let (army, mut aiming) = (&game.armies[color], Bitboard::EMPTY);
    for (sources, kinds) in
        army.direct_sources(square).iter().zip(units.kinds.as_chunks::<GROUP>().0)
    {
        for index in 0..GROUP {
            aiming |= sources[index] & kinds[index];
        }
    }
    aiming &= units.colors[color].without(units.road);
    // Most that aim are sliders, from farther off than any kind leaps.
    if (aiming & army.leap_sources[square.index()]).is_empty() {
        return (Bitboard::EMPTY, aiming);
    }
    let leapers =
        army.sources(square).iter().zip(&units.kinds).map(|(sources, &kind)| sources.leaps & kind);
    let leapers = aiming & leapers.collect::<Bitboard<G>>();
    (leapers, aiming ^ leapers)
}

/// Whether a unit of `color` could capture on `square`.
#[inline(never)]
pub(crate) fn is_attacked<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> bool {
    let (leapers, sliders) = leapers_and_sliders(game, units, color, square);
    let is_open = |from| (attacks::between(square, from) & units.occupied()).is_empty();
    leapers.any()
        || sliders.into_iter().any(is_open)
        || (game.has_indirect_attacks && is_attacked_indirectly(game, units, color, square))
}

/// The units of `color` among the `occupied` squares that attack `target`, unless a crowd, a guard's
/// loan or the Road may come into it.
#[inline(always)]
pub(super) fn lone_attackers<G: BoardSize>(
    cpu: impl Cpu,
    game: &Tables<G>,
    units: &Units<G>,
    (color, target): (Color, Square<G>),
    occupied: Bitboard<G>,
) -> Option<Bitboard<G>> {
    let (army, ours) = (&game.armies[color], units.colors[color] & occupied);
    if game.settings().relay.guards || (units.road & ours).any() {
        return None;
    }
    let (leapers, sliders) = leapers_and_sliders(game, units, color, target);
    let mut attackers = leapers & ours;
    for from in sliders & ours {
        let is_open = (attacks::between(target, from) & occupied).is_empty();
        attackers |= Bitboard::from(from).only_if(is_open);
    }
    for slot in army.indirect {
        for from in army.sources(target)[slot].indirect & units.kinds[slot] & ours {
            let reach = units.reach(cpu, &army.kinds[slot], from, occupied);
            attackers |= Bitboard::from(from).only_if(reach.capture.contains(target));
        }
    }
    (attackers & units.crowds).is_empty().then_some(attackers)
}

/// Whether the King of `color` is attacked.
#[inline(always)]
pub(crate) fn is_in_check<G: BoardSize>(game: &Tables<G>, units: &Units<G>, color: Color) -> bool {
    units.kings(game, color).first().is_some_and(|king| is_attacked(game, units, !color, king))
}

#[inline(never)]
pub(super) fn is_attacked_indirectly<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> bool {
    let (army, attackers) = (&game.armies[color], units.colors[color].without(units.road));
    let by_kind = |slot: usize| {
        let mut aiming =
            (army.sources(square)[slot].indirect & units.kinds[slot] & attackers).into_iter();
        let reach = |from| units.reach(Portable, &army.kinds[slot], from, units.occupied());
        aiming.any(|from| reach(from).capture.contains(square))
    };
    { army.indirect }.any(by_kind)
        || (game.settings().relay.guards && lending::is_attacked(game, units, color, square))
        || ((units.road & units.colors[color]).any()
            && road::is_attacked(game, units, color, square))
}

/// The squares that a move of the other side must leave or reach to change whether `color`
/// attacks `square` indirectly.
#[inline(never)]
pub(super) fn critical_squares<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> Bitboard<G> {
    let (army, mut critical) = (&game.armies[color], Bitboard::EMPTY);
    for slot in army.indirect {
        for from in army.sources(square)[slot].indirect & units.kinds[slot] & units.colors[color] {
            critical |= army.kinds[slot].movement.paths(from, square) | from;
        }
    }
    if game.settings().relay.guards {
        critical |= lending::critical_squares(game, units, color, square);
    }
    if (units.road & units.colors[color]).any() {
        critical |= road::critical_squares(game, units, color, square);
    }
    critical
}
