//! Relay: who lends to whom (R3 to R5), and where a borrowed move may end (R6).

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Color, Square};

use super::board::Units;
use crate::BoardSize;
use crate::tables::{KindTable, Reach, Slot, Slots, Tables};

/// The units of `color` in `slot` that lend to those on `square`, if that kind lends at all.
pub(crate) fn lenders<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    (color, slot): (Color, Slot),
    square: Square<G>,
) -> Bitboard<G> {
    let relay = game.settings().relay;
    let mates = (units.kinds[slot] & units.crowds & square).only_if(relay.mates);
    if relay.guards { mates | guards(game, units, (color, slot), square) } else { mates }
}

#[inline]
fn guards<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    (color, slot): (Color, Slot),
    square: Square<G>,
) -> Bitboard<G> {
    let army = &game.armies[color];
    let aiming = army.sources(square)[slot].all() & units.kinds[slot] & units.colors[color];
    let reach = |from| units.reach(Portable, &army.kinds[slot], from, units.occupied());
    aiming.into_iter().filter(|&from| reach(from).capture.contains(square)).collect()
}

/// Where the moves lead that are lent to the units on `from`, which are of the kinds `present`.
/// It applies no limit.
#[inline(always)]
pub(crate) fn loans<G: BoardSize>(
    cpu: impl Cpu,
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    (from, present): (Square<G>, Slots),
) -> Reach<G> {
    let (army, mut reach) = (&game.armies[color], Reach::default());
    let relay = game.settings().relay;
    let mates = if relay.mates && units.crowds.contains(from) {
        present.and(army.lenders)
    } else {
        Slots::default()
    };
    for slot in if relay.guards { with_guards(game, units, color, from, mates) } else { mates } {
        reach |= units.reach(cpu, &army.kinds[slot], from, units.occupied());
        reach.quiet |= army.kinds[slot].initial_reach(from, units.occupied());
    }
    reach
}

#[inline(never)]
fn with_guards<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
    mates: Slots,
) -> Slots {
    let lends = |&slot: &Slot| mates.has(slot) || guards(game, units, (color, slot), square).any();
    game.armies[color].lenders.filter(lends).collect()
}

/// Where a borrowed move may take a unit of this kind.
#[inline(always)]
pub(crate) fn limits<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    kind: &KindTable<G>,
) -> Reach<G> {
    let mut limits = kind.loan_limits;
    if kind.spares_lone_pawns {
        let lone = units.of(!color, game.armies[!color].pawns).without(units.crowds);
        limits.capture = limits.capture.without(lone);
    }
    limits
}

/// For each kind that lends: the units that could take on `square` by its moves, with a clear way.
fn borrowers<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> impl Iterator<Item = (Slot, Square<G>)> {
    let army = &game.armies[color];
    let may_take =
        |&slot: &Slot| limits(game, units, color, &army.kinds[slot]).capture.contains(square);
    let able = units.of(color, army.borrowers.filter(may_take).collect());
    let present = army.lenders.filter(move |&slot| (units.kinds[slot] & units.colors[color]).any());
    present.flat_map(move |slot| {
        (army.sources(square)[slot].all() & able).into_iter().map(move |from| (slot, from))
    })
}

/// Whether a unit of `color` could capture on `square` by the move of a guard. That of a
/// square-mate attacks nothing that the square-mate does not.
pub(super) fn is_attacked<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> bool {
    borrowers(game, units, color, square).any(|(slot, from)| {
        let reach = units.reach(Portable, &game.armies[color].kinds[slot], from, units.occupied());
        reach.capture.contains(square) && guards(game, units, (color, slot), from).any()
    })
}

/// The squares that [`is_attacked`] depends on.
pub(super) fn critical_squares<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> Bitboard<G> {
    let (army, mut critical) = (&game.armies[color], Bitboard::EMPTY);
    for (slot, borrower) in borrowers(game, units, color, square) {
        let movement = &army.kinds[slot].movement;
        for guard in army.sources(borrower)[slot].all() & units.kinds[slot] & units.colors[color] {
            critical |= movement.paths(guard, borrower)
                | movement.paths(borrower, square)
                | guard
                | borrower;
        }
    }
    critical
}
