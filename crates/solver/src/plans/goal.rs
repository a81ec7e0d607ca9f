//! What a plan asks of one unit, and the fewest moves that this takes.

use board_core::{Color, Role};

use super::distance::{Distances, NEVER, PieceSquare, later_roles};
use super::routes::Route;
use super::start::Start;
use crate::board::{Bitboard, Square};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Goal {
    pub unit: Square,
    pub color: Color,
    /// Where its first leg begins, which castling may have changed.
    pub start: Square,
    /// The fewest moves that it makes, castling apart.
    pub legs: u8,
    pub end: End,
    pub finish: Finish,
    /// The bits of the units that it captures before they have moved.
    pub victims: u64,
}

/// What becomes of the unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum End {
    Unknown,
    At(PieceSquare),
    /// A Pawn's capture lands on this square and takes it, which may be en passant.
    TakenOn(Square),
}

/// The unit's part in the last move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Finish {
    Unknown,
    /// It comes to its destination.
    Arrives,
    /// It leaves this square, and so uncovers a check.
    Uncovers(Square),
}

impl Goal {
    /// One that asks nothing yet.
    pub(super) fn of(start: &Start, unit: Square) -> Self {
        let (color, start) = (start.color(unit), start.origin_of(unit).square);
        Self { unit, color, start, legs: 0, end: End::Unknown, finish: Finish::Unknown, victims: 0 }
    }

    #[inline]
    pub(super) fn ending_on(start: &Start, unit: Square, route: &Route) -> Self {
        Self { legs: route.legs, end: End::At(route.end), ..Self::of(start, unit) }
    }

    #[inline]
    pub(super) fn victims(&self) -> Bitboard {
        Bitboard::from_bits(self.victims)
    }

    /// The fewest moves that are left before the last ply, once the unit has made `legs` and come
    /// to `from`, and has still to take `victims`.
    #[inline]
    pub(super) fn moves_left(
        &self,
        distances: &Distances,
        from: PieceSquare,
        legs: u8,
        victims: Bitboard,
    ) -> u8 {
        let tour = if victims.any() {
            self.tour(distances, from, victims)
        } else {
            self.last_stretch(distances, from)
        };
        let moves = match self.finish {
            Finish::Unknown => tour,
            // From its destination it has to go, and come back.
            Finish::Arrives if tour == 0 => {
                if from.role == Role::Pawn {
                    NEVER
                } else {
                    2
                }
            }
            Finish::Arrives => tour,
            Finish::Uncovers(square) => {
                let onwards = u8::from(self.end == End::Unknown);
                tour.max(self.tour(distances, from, square.into()) + onwards)
            }
        };
        moves.max(self.legs.saturating_sub(legs))
    }

    /// The fewest moves to its end by way of all these squares, in any order.
    fn tour(&self, distances: &Distances, from: PieceSquare, squares: Bitboard) -> u8 {
        if squares.is_empty() {
            return self.last_stretch(distances, from);
        }
        let stops = squares.into_iter().flat_map(|square| {
            later_roles(from.role).iter().map(move |&role| PieceSquare { role, square })
        });
        stops.fold(NEVER, |fewest, stop| match distances.between(self.color, from, stop) {
            moves if moves >= fewest => fewest,
            moves => fewest.min(moves + self.tour(distances, stop, squares.without(stop.square))),
        })
    }

    #[inline]
    fn last_stretch(&self, distances: &Distances, from: PieceSquare) -> u8 {
        match self.end {
            End::Unknown => 0,
            End::At(destination) => distances.between(self.color, from, destination),
            End::TakenOn(square)
                if from.role == Role::Pawn
                    && Bitboard::from(square).forward(self.color).contains(from.square) =>
            {
                0
            }
            End::TakenOn(square) => {
                let moves = |&role: &Role| {
                    distances.between(self.color, from, PieceSquare { role, square })
                };
                later_roles(from.role).iter().map(moves).fold(NEVER, u8::min)
            }
        }
    }
}
