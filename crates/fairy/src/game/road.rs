//! The Road: leaving it in two legs (O4 to O9), and shifting it (O10, O11).

use board_core::cpu::Portable;
use board_core::{Bitboard, Color, Geometry, Square, attacks};

use super::board::Units;
use crate::BoardSize;
use crate::tables::{KindTable, Reach, Slot, Tables};

/// A unit on the Road.
#[derive(Clone, Copy)]
pub(crate) struct Traveller<'a, G: Geometry> {
    game: &'a Tables<G>,
    units: &'a Units<G>,
    color: Color,
    slot: Slot,
    kind: &'a KindTable<G>,
    origin: Square<G>,
}

impl<'a, G: BoardSize> Traveller<'a, G> {
    pub(crate) fn new(
        game: &'a Tables<G>,
        units: &'a Units<G>,
        (color, slot): (Color, Slot),
        origin: Square<G>,
    ) -> Self {
        Self { game, units, color, slot, kind: &game.armies[color].kinds[slot], origin }
    }

    /// The origin is vacated first, so a second leg may cross it or end on it (O7).
    fn others(self) -> Bitboard<G> {
        self.units.occupied().without(self.origin)
    }

    pub(crate) fn leg(self, from: Square<G>) -> Reach<G> {
        self.units.reach(Portable, self.kind, from, self.others())
    }

    /// The units that a first leg can land on (O4, O5).
    pub(crate) fn tornadoes(self) -> Bitboard<G> {
        let Reach { quiet, mut capture } = self.leg(self.origin);
        if self.kind.is_pawn {
            capture &=
                self.units.colors[!self.color].without(self.units.kings(self.game, !self.color));
        }
        (quiet | capture) & self.others()
    }

    /// O6: only the King may go from one Road square to another in one leg.
    fn along_the_road(self) -> Reach<G> {
        let road = Reach { quiet: self.units.road, capture: self.units.road };
        if self.kind.is_royal { self.leg(self.origin) & road } else { Reach::default() }
    }

    /// Where it can go, whatever becomes of its King.
    #[inline(never)]
    pub(crate) fn targets(self) -> Bitboard<G> {
        self.targets_of(
            self.tornadoes()
                .into_iter()
                .fold(self.along_the_road(), |all, via| all | self.leg(via)),
        )
    }

    /// Where a last leg can end.
    pub(crate) fn targets_of(self, leg: Reach<G>) -> Bitboard<G> {
        leg.quiet.without(self.others()) | (leg.capture & self.units.colors[!self.color])
    }

    /// The squares from which a second leg might capture on `square`.
    fn approaches(self, square: Square<G>) -> Bitboard<G> {
        self.game.armies[self.color].sources(square)[self.slot].all()
    }
}

fn travellers<'a, G: BoardSize>(
    game: &'a Tables<G>,
    units: &'a Units<G>,
    color: Color,
) -> impl Iterator<Item = Traveller<'a, G>> {
    (units.road & units.colors[color]).into_iter().filter_map(move |origin| {
        let slot = units.kinds.iter().position(|kind| kind.contains(origin))?;
        Some(Traveller::new(game, units, (color, slot), origin))
    })
}

/// Whether a unit of `color` on the Road could capture on `square` (O9).
pub(super) fn is_attacked<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> bool {
    travellers(game, units, color).any(|unit| {
        let mut tornadoes = (unit.tornadoes() & unit.approaches(square)).into_iter();
        unit.along_the_road().capture.contains(square)
            || tornadoes.any(|via| unit.leg(via).capture.contains(square))
    })
}

/// The squares that [`is_attacked`] depends on.
pub(super) fn critical_squares<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    color: Color,
    square: Square<G>,
) -> Bitboard<G> {
    let mut critical = Bitboard::EMPTY;
    for unit in travellers(game, units, color) {
        let (movement, origin) = (&unit.kind.movement, unit.origin);
        for via in movement.pattern(origin).either() & unit.approaches(square) {
            critical |= movement.paths(origin, via) | movement.paths(via, square) | via | origin;
        }
        if unit.kind.is_royal && unit.approaches(square).contains(origin) {
            critical |= movement.paths(origin, square) | origin;
        }
    }
    critical
}

/// Where an empty square of the Road can be shifted to (O10).
#[inline(always)]
pub(crate) fn shifts<G: BoardSize>(
    game: &Tables<G>,
    units: &Units<G>,
    origin: Square<G>,
) -> Bitboard<G> {
    (attacks::king(origin) & game.board).without(units.road | units.occupied())
}
