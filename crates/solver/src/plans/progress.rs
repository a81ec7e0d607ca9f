//! How far a line has got with each plan.

use board_core::{ByColor, Castle, Color, Move, MoveKind, OrthodoxMoves, Role, Size};

use super::distance::{DISTANCES, Distances, NEVER, PieceSquare};
use super::goal::{End, Finish, Goal};
use super::{Castles, Plan};
use crate::board::{Bitboard, Square};

/// What each unit has done so far. A unit is known by the square on which it started.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    distances: &'static Distances,
    /// By square, the unit that stands there or last did.
    units: [Square; 64],
    /// By unit.
    places: [PieceSquare; 64],
    /// By unit, its moves but for castling.
    legs: [u8; 64],
    white: Bitboard,
    alive: Bitboard,
    moved: Bitboard,
    castles: Castles,
}

/// What a plan leaves a line free to do.
#[derive(Clone, Copy)]
pub(crate) struct Slack {
    /// The plies of both colours that it has no use for.
    pub spare: u8,
    /// The units of the side to move that may move next.
    pub movers: Bitboard,
}

impl Progress {
    pub(crate) fn new(start: &impl OrthodoxMoves) -> Self {
        let mut units = [Square::A1; 64];
        let mut places = [PieceSquare { role: Role::King, square: Square::A1 }; 64];
        for (square, unit) in start.pieces() {
            (units[square.index()], places[square.index()]) =
                (square, PieceSquare { role: unit.role(), square });
        }
        let (alive, moved) = (start.occupied(), Bitboard::EMPTY);
        Self {
            distances: &DISTANCES,
            units,
            places,
            legs: [0; 64],
            white: start.occupied_by(Color::White),
            alive,
            moved,
            castles: Castles::default(),
        }
    }

    /// The unit that stands on `square`.
    #[inline]
    pub(crate) fn unit_on(&self, square: Square) -> Square {
        self.units[square.index()]
    }

    #[inline]
    pub(crate) fn after<V: OrthodoxMoves>(&self, position: &V, mv: Move<V>) -> Self {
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
        let stand = &mut self.places[unit.index()];
        *stand = PieceSquare { role: promotion.unwrap_or(stand.role), square: target };
        self.units[target.index()] = unit;
        self.moved |= unit;
    }

    /// The slack that a plan leaves, unless it cannot be carried out in the `plies` that each colour
    /// has left.
    #[inline]
    pub(crate) fn slack(&self, plan: Plan<'_>, plies: ByColor<u8>, side: Color) -> Option<Slack> {
        let (mut spare, mut movers) = (plies, Bitboard::EMPTY);
        let doomed = plan.doomed & self.alive;
        let captor = || if (doomed & self.white).any() { Color::Black } else { Color::White };
        if doomed.any() && doomed.len() > plies[captor()].into() {
            return None;
        }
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
        for goal in plan.goals {
            let moves = self.moves_left(goal);
            spare[goal.color] = spare[goal.color].checked_sub(moves)?;
            movers |= Bitboard::from(goal.unit).only_if(moves > 0);
        }
        let movers = if spare[side] > 0 { Bitboard::FULL } else { movers };
        Some(Slack { spare: spare[side] + spare[!side], movers })
    }

    #[inline]
    fn moves_left(&self, goal: &Goal) -> u8 {
        let (unit, victims) = (goal.unit, goal.victims() & self.alive);
        let (legs, stand) = (self.legs[unit.index()], self.places[unit.index()]);
        if (goal.victims() & self.moved).any() {
            return NEVER;
        }
        if !self.alive.contains(unit) {
            let is_needed = matches!(goal.end, End::At(_)) || goal.finish != Finish::Unknown;
            return if is_needed || victims.any() || legs < goal.legs { NEVER } else { 0 };
        }
        let from = if legs == 0 { PieceSquare { square: goal.start, ..stand } } else { stand };
        goal.moves_left(self.distances, from, legs, victims)
    }
}
