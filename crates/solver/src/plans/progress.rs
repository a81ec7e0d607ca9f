//! How far a line has got with each plan.

use board_core::{ByColor, Castle, Color, Move, MoveKind, Role, Size};
use progressive::{Bitboard, Square};

use super::distance::{DISTANCES, Distances, NEVER, Stand};
use super::errand::{End, Errand, Finish};
use super::{Castles, Plan};
use crate::series::game::Solvable;

/// What each unit has done since the start, where it stood on the square that it is known by.
#[derive(Clone, Copy)]
pub(in crate::series) struct Progress {
    distances: &'static Distances,
    /// By square, the unit that stands there or last did.
    units: [Square; 64],
    /// By unit.
    stands: [Stand; 64],
    /// By unit, its moves but for castling.
    legs: [u8; 64],
    alive: Bitboard,
    moved: Bitboard,
    castles: Castles,
}

/// What a plan leaves a line free to do.
#[derive(Clone, Copy)]
pub(in crate::series) struct Leeway {
    /// The plies of both colours that it has no use for.
    pub spare: u8,
    /// The units of the side to move that may move next.
    pub movers: Bitboard,
}

impl Progress {
    pub(in crate::series) fn new(start: &impl Solvable) -> Self {
        let mut units = [Square::A1; 64];
        let mut stands = [Stand { role: Role::King, square: Square::A1 }; 64];
        for (square, unit) in start.pieces() {
            (units[square.index()], stands[square.index()]) =
                (square, Stand { role: unit.role(), square });
        }
        let (alive, moved) = (start.occupied(), Bitboard::EMPTY);
        Self {
            distances: &DISTANCES,
            units,
            stands,
            legs: [0; 64],
            alive,
            moved,
            castles: Castles::default(),
        }
    }

    /// The unit that stands on `square`.
    #[inline]
    pub(in crate::series) fn unit_on(&self, square: Square) -> Square {
        self.units[square.index()]
    }

    #[inline]
    pub(in crate::series) fn after<V: Solvable>(&self, position: &V, mv: Move<V>) -> Self {
        let (mut next, origin, target) = (*self, mv.origin(), mv.target());
        match mv.kind() {
            MoveKind::Castle => {
                let castle = Castle::<Size<8>>::of_king_move(origin, target);
                next.castles[position.side()] = Some(castle.wing());
                next.shift(origin, target, None);
                next.shift(castle.corner(), castle.partner_target(), None);
                return next;
            }
            MoveKind::EnPassant => {
                next.alive ^= self.unit_on(Square::new(target.file(), origin.rank()))
            }
            _ if position.occupied().contains(target) => next.alive ^= self.unit_on(target),
            _ => {}
        }
        next.legs[self.unit_on(origin).index()] += 1;
        next.shift(origin, target, mv.promotion());
        next
    }

    #[inline]
    fn shift(&mut self, origin: Square, target: Square, promotion: Option<Role>) {
        let unit = self.unit_on(origin);
        let stand = &mut self.stands[unit.index()];
        *stand = Stand { role: promotion.unwrap_or(stand.role), square: target };
        self.units[target.index()] = unit;
        self.moved |= unit;
    }

    /// There is none if the plan cannot be carried out in the `plies` that each colour has left,
    /// which are not all spent.
    #[inline]
    pub(in crate::series) fn leeway(
        &self,
        plan: Plan<'_>,
        plies: ByColor<u8>,
        side: Color,
    ) -> Option<Leeway> {
        let (mut spare, mut movers) = (plies, Bitboard::EMPTY);
        if plan.castles != self.castles {
            for color in
                Color::ALL.into_iter().filter(|&color| plan.castles[color] != self.castles[color])
            {
                let castle = Castle::<Size<8>>::orthodox(color, plan.castles[color]?);
                if (self.moved & (Bitboard::from(castle.king_origin()) | castle.corner())).any() {
                    return None;
                }
                spare[color] = spare[color].checked_sub(1)?;
                movers |= castle.king_origin();
            }
        }
        for errand in plan.errands {
            let moves = self.moves_left(errand);
            spare[errand.color] = spare[errand.color].checked_sub(moves)?;
            movers |= Bitboard::from(errand.unit).only_if(moves > 0);
        }
        let movers = if spare[side] > 0 { Bitboard::FULL } else { movers };
        Some(Leeway { spare: spare[side] + spare[!side], movers })
    }

    #[inline]
    fn moves_left(&self, errand: &Errand) -> u8 {
        let (unit, victims) = (errand.unit, errand.victims() & self.alive);
        let (legs, stand) = (self.legs[unit.index()], self.stands[unit.index()]);
        if (errand.victims() & self.moved).any() {
            return NEVER;
        }
        if !self.alive.contains(unit) {
            let is_needed = matches!(errand.end, End::Post(_)) || errand.finish != Finish::Unknown;
            return if is_needed || victims.any() || legs < errand.legs { NEVER } else { 0 };
        }
        let from = if legs == 0 { Stand { square: errand.start, ..stand } } else { stand };
        errand.moves_left(self.distances, from, legs, victims)
    }
}
