//! How a unit leaves the Road: one leg onto a Tornado, and one leg off it (O4 to O7).

use board_core::attacks::Approaches;
use board_core::cpu::{Cpu, Portable};
use board_core::{Color, Role, Size, attacks};

use crate::{Bitboard, Piece, Position, Road, Square};

/// A unit on the Road, and what it needs to know of the board.
#[derive(Clone, Copy)]
pub(crate) struct Traveller {
    pub role: Role,
    pub color: Color,
    pub origin: Square,
    pub road: Road,
    /// Every other unit. The origin is vacated first, so a second leg may cross it or end on it.
    pub others: Bitboard,
    pub enemies: Bitboard,
    pub enemy_king: Square,
}

impl Traveller {
    /// The units that a first leg can land on.
    #[inline(always)]
    pub(crate) fn tornadoes(self, cpu: impl Cpu) -> Bitboard {
        let reached = self.leg(cpu, self.origin);
        match self.role {
            Role::Pawn => {
                let aside = (reached & self.enemies).without(self.enemy_king);
                (self.ahead_of(self.origin.into()) & self.others) | aside
            }
            _ => reached & self.others,
        }
    }

    /// The Tornadoes from which a second leg can end on `target`.
    pub(crate) fn tornadoes_to(self, target: Square) -> Bitboard {
        let leads_there = |&via: &Square| self.targets_via(Portable, via.into()).contains(target);
        self.tornadoes(Portable).into_iter().filter(leads_there).collect()
    }

    /// Where it can go, whatever becomes of its King. An officer's targets include its own side's
    /// units, and its origin.
    #[inline(always)]
    pub(crate) fn targets(self, cpu: impl Cpu) -> Bitboard {
        self.targets_via(cpu, self.tornadoes(cpu)) | self.steps_along_the_road()
    }

    /// Where a second leg from one of `tornadoes` can end.
    #[inline(always)]
    fn targets_via(self, cpu: impl Cpu, tornadoes: Bitboard) -> Bitboard {
        match self.role {
            Role::Pawn => {
                let captures = attacks::pawns(self.color, tornadoes) & self.enemies;
                self.ahead_of(tornadoes).without(self.others) | captures
            }
            _ => {
                let mut targets = Bitboard::EMPTY;
                for via in tornadoes {
                    targets |= self.leg(cpu, via);
                }
                targets
            }
        }
    }

    /// The squares on which it could capture an enemy that came there, by a Tornado that is `near`.
    #[inline(always)]
    pub(crate) fn attacks(self, cpu: impl Cpu, near: Approaches<Size<7>>) -> Bitboard {
        let near = match self.role {
            Role::Knight => near.knight,
            Role::Bishop => near.diagonal,
            Role::Rook => near.orthogonal,
            _ => near.step,
        };
        let mut attacked = self.steps_along_the_road();
        for via in self.tornadoes(cpu) & near {
            // An enemy on a slider's first leg would be the Tornado itself, and not the victim.
            let is_slider = matches!(self.role, Role::Bishop | Role::Rook);
            attacked |=
                self.leg(cpu, via).without(attacks::between(self.origin, via).only_if(is_slider));
        }
        attacked.without(self.origin)
    }

    /// The same for a unit that need not be on the Road.
    #[inline(always)]
    pub(crate) fn attacks_from_anywhere(self, cpu: impl Cpu) -> Bitboard {
        if self.road.contains(self.origin) {
            self.attacks(cpu, Approaches::ALL)
        } else {
            self.leg(cpu, self.origin)
        }
    }

    /// O6: only the King may step from one Road square to another.
    #[inline(always)]
    fn steps_along_the_road(self) -> Bitboard {
        match self.role {
            Role::King => attacks::king(self.origin) & self.road.squares(),
            _ => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn leg(self, cpu: impl Cpu, from: Square) -> Bitboard {
        match self.role {
            Role::Bishop => cpu.bishop(from, self.others),
            Role::Rook => cpu.rook(from, self.others),
            role => attacks::of(role, self.color, from, self.others),
        }
    }

    #[inline(always)]
    fn ahead_of(self, squares: Bitboard) -> Bitboard {
        squares.forward(self.color)
    }
}

impl Position {
    /// A unit of the side to move, whose colour is `color`.
    #[inline(always)]
    pub(crate) fn our_traveller(&self, role: Role, color: Color, origin: Square) -> Traveller {
        let (others, enemies) = (self.board.occupied().without(origin), self.board.theirs());
        Traveller {
            role,
            color,
            origin,
            road: self.road,
            others,
            enemies,
            enemy_king: self.their_king,
        }
    }

    /// A unit of the other side.
    #[inline(always)]
    pub(crate) fn their_traveller(&self, role: Role, color: Color, origin: Square) -> Traveller {
        self.turned().our_traveller(role, color, origin)
    }

    /// A unit of either side, as if only the `occupied` squares held units.
    #[inline(always)]
    pub(crate) fn traveller_among(
        &self,
        unit: Piece,
        origin: Square,
        occupied: Bitboard,
    ) -> Traveller {
        let color = unit.color();
        Traveller {
            role: unit.role(),
            color,
            origin,
            road: self.road,
            others: occupied.without(origin),
            enemies: self.occupied_by(!color) & occupied,
            enemy_king: self.king(!color),
        }
    }

    /// The unit on `square`, if it is on the Road.
    #[inline]
    pub(crate) fn traveller_at(&self, square: Square) -> Option<Traveller> {
        let piece = self.pieces_at(square).next().filter(|_| self.road.contains(square))?;
        Some(self.traveller_among(piece, square, self.occupied()))
    }
}
