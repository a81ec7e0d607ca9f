//! Castling, from any files (R11).

use board_core::cpu::Portable;
use board_core::{Bitboard, Color, Geometry, MoveKind, Square, Wing};

use super::attack::is_attacked;
use super::board::{Board, Move, MoveSet};
use crate::BoardSize;
use crate::tables::{Slot, Tables};

/// The units of one side that may still castle. There is a King only with a partner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Castlers<G: Geometry> {
    pub king: Option<Square<G>>,
    /// By wing.
    pub partners: [Option<Square<G>>; 2],
}

impl<G: Geometry> Castlers<G> {
    pub(crate) fn squares(self) -> Bitboard<G> {
        Bitboard::from(self.king) | self.partners[0] | self.partners[1]
    }
}

/// The squares of one castling move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Castle<G: Geometry> {
    pub king: Square<G>,
    pub partner: Square<G>,
    pub king_target: Square<G>,
    pub partner_target: Square<G>,
}

impl<G: BoardSize> Castle<G> {
    /// The squares that must be empty.
    #[inline(always)]
    pub(crate) fn path(self) -> Bitboard<G> {
        let paths =
            G::span(self.king, self.king_target) | G::span(self.partner, self.partner_target);
        paths.without(Bitboard::from(self.king) | self.partner)
    }

    fn wing(self) -> Wing {
        wing(self.king, self.partner)
    }
}

/// The wing that lies from the King's square toward another on its rank.
#[inline(always)]
pub(crate) fn wing<G: Geometry>(king: Square<G>, toward: Square<G>) -> Wing {
    if toward > king { Wing::Short } else { Wing::Long }
}

impl<G: BoardSize> Board<G> {
    /// The castling on this wing, if the side to move has the right to it.
    #[inline(always)]
    pub(crate) fn castle(&self, game: &Tables<G>, wing: Wing) -> Option<Castle<G>> {
        let castlers = self.castlers[self.side];
        let partner = castlers.partners[wing as usize]?;
        let [king_target, partner_target] = game.armies[self.side].castling_targets[wing as usize]?;
        Some(Castle { king: castlers.king?, partner, king_target, partner_target })
    }

    /// The castling that a move makes, with the slot of the partner.
    pub(crate) fn castle_of(&self, game: &Tables<G>, mv: Move<G>) -> Option<(Castle<G>, Slot)> {
        let castle = self.castle(game, wing(mv.origin(), mv.target()))?;
        Some((
            castle,
            self.units.first_at(castle.partner, game.armies[self.side].castling_partners)?,
        ))
    }

    /// The move, if it is legal, given that there is no check.
    #[inline(never)]
    pub(super) fn castling_move(&self, game: &Tables<G>, wing: Wing) -> Option<MoveSet<G>> {
        let castle =
            self.castle(game, wing).filter(|it| (it.path() & self.units.occupied()).is_empty())?;
        let moves = self.written_castling(game, castle)?;
        let is_legal = self.castler_on_road(castle).is_none()
            && self.attacked_on_the_way(game, castle).is_none()
            && moves.moves().all(|mv| self.allows(game, mv));
        is_legal.then_some(moves)
    }

    /// The move, whose target is the partner's square wherever the King's would not name it.
    pub(crate) fn written_castling(
        &self,
        game: &Tables<G>,
        castle: Castle<G>,
    ) -> Option<MoveSet<G>> {
        let army = &game.armies[self.side];
        let slot = self.units.first_at(castle.king, army.castling_king)?;
        let (kind, Castle { king, king_target, .. }) = (&army.kinds[slot], castle);
        let (plain, initial) = self.own_targets(Portable, game, (slot, kind), king);
        let is_plain = !game.settings().chess960
            && king_target != king
            && wing(king, king_target) == castle.wing()
            && !(plain | initial).contains(king_target);
        let target = if is_plain { king_target } else { castle.partner };
        Some(MoveSet::from_square(kind.role, king, target.into()).of_kind(MoveKind::Castle))
    }

    pub(crate) fn castler_on_road(&self, castle: Castle<G>) -> Option<Square<G>> {
        (self.units.road & (Bitboard::from(castle.king) | castle.partner)).first()
    }

    /// A square that a royal King would cross or land on, and that is attacked.
    pub(crate) fn attacked_on_the_way(
        &self,
        game: &Tables<G>,
        castle: Castle<G>,
    ) -> Option<Square<G>> {
        let (units, side) = (&self.units, self.side);
        let is_royal = game.armies[side].castling_king.has(0) && game.royalty.any();
        let walk = G::span(castle.king, castle.king_target).without(castle.king).only_if(is_royal);
        walk.into_iter().find(|&square| {
            // With guards or a Road, what attacks a square depends on where the King is.
            if !game.settings().relay.guards && units.road.is_empty() {
                return is_attacked(game, units, !side, square);
            }
            let mut units = units.clone();
            units.lift(side, 0, castle.king);
            units.put(side, 0, square);
            is_attacked(game, &units, !side, square)
        })
    }

    /// Takes away the rights of `color` that depend on a unit which has left `square`, or been
    /// taken there.
    #[inline(never)]
    pub(super) fn update_castlers(&mut self, game: &Tables<G>, color: Color, square: Square<G>) {
        let (army, castlers) = (&game.armies[color], &mut self.castlers[color]);
        let is_king = castlers.king == Some(square);
        // Of two like units on a square, the one that leaves counts as the later arrival.
        let kinds = if is_king { army.castling_king } else { army.castling_partners };
        if game.settings().crowds && self.units.of(color, kinds).contains(square) {
            return;
        }
        let [short, long] = castlers.partners;
        let partners = [short.filter(|&at| at != square), long.filter(|&at| at != square)];
        let king = castlers.king.filter(|_| !is_king && partners != [None; 2]);
        self.set_castlers(color, king.map(|_| Castlers { king, partners }).unwrap_or_default());
    }

    #[inline]
    pub(crate) fn set_castlers(&mut self, color: Color, castlers: Castlers<G>) {
        self.unmoved = self.unmoved.without(self.castlers[color].squares()) | castlers.squares();
        self.castlers[color] = castlers;
    }
}
