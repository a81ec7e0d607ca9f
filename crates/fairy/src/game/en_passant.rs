//! En passant (R9, S5), against any kind's initial move along a line.

use core::ops::ControlFlow::{self, Continue};

use board_core::cpu::Portable;
use board_core::{Bitboard, Color, Geometry, MoveKind, Square, UnitKind, attacks};

use super::board::{Board, Move, MoveSet};
use super::generator::Visitor;
use crate::definition::limits::SKIPPED;
use crate::tables::{Slot, Tables};
use crate::{BoardSize, Role};

/// Squares that double steps have skipped, each with the square where that step ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DoubleSteps<G: Geometry> {
    count: u8,
    /// In order. Those beyond `count` are as in `NONE`.
    pairs: [(Square<G>, Square<G>); SKIPPED],
}

impl<G: Geometry> DoubleSteps<G> {
    pub(crate) const NONE: Self = Self { count: 0, pairs: [(Square::A1, Square::A1); SKIPPED] };

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Square<G>, Square<G>)> + Clone {
        self.pairs.iter().copied().take(self.count.into())
    }

    pub(crate) fn victim(&self, skipped: Square<G>) -> Option<Square<G>> {
        self.iter().find(|pair| pair.0 == skipped).map(|pair| pair.1)
    }

    /// Adds a double step. A square that is skipped twice belongs to the later one.
    pub(crate) fn with(self, skipped: Bitboard<G>, victim: Square<G>) -> Self {
        let earlier = self.iter().filter(|pair| !skipped.contains(pair.0));
        earlier.chain(skipped.into_iter().map(|square| (square, victim))).collect()
    }
}

impl<G: Geometry> FromIterator<(Square<G>, Square<G>)> for DoubleSteps<G> {
    fn from_iter<I: IntoIterator<Item = (Square<G>, Square<G>)>>(pairs: I) -> Self {
        let mut steps = Self::NONE;
        for (place, pair) in steps.pairs.iter_mut().zip(pairs) {
            (*place, steps.count) = (pair, steps.count + 1);
        }
        steps.pairs[..steps.count.into()].sort_unstable();
        steps
    }
}

impl<G: BoardSize> Board<G> {
    /// Notes the squares that a double step of `side` has skipped.
    #[inline(never)]
    pub(super) fn add_double_step(&mut self, game: &Tables<G>, side: Color, mv: Move<G>) {
        if mv
            .role()
            .and_then(|role| game.slot(role))
            .is_some_and(|slot| game.armies[side].steppers.has(slot))
        {
            let skipped =
                attacks::between(mv.origin(), mv.target()) & game.armies[!side].en_passant_region;
            self.double_steps =
                self.double_steps.with(skipped.without(self.units.occupied()), mv.target());
        }
    }

    /// At the start of a turn, forgets the squares on which no capture is legal, so that equal
    /// positions are equal values.
    #[inline(never)]
    pub(crate) fn keep_legal_en_passant(&mut self, game: &Tables<G>) {
        let mut legal = Bitboard::EMPTY;
        let _ = self.en_passant_captures(game, &mut |captures| {
            legal |= captures.targets();
            Continue(())
        });
        self.double_steps =
            self.double_steps.iter().filter(|pair| legal.contains(pair.0)).collect();
    }

    /// The unit that a capture on a skipped square takes. In a crowd, it is the last kind in FEN's
    /// order that has a double step.
    pub(crate) fn en_passant_victim(
        &self,
        game: &Tables<G>,
        skipped: Square<G>,
    ) -> Option<(Square<G>, Slot)> {
        let square = self.double_steps.victim(skipped)?;
        let steppers = game.armies[!self.side].steppers;
        Some((square, steppers.filter(|&slot| self.units.kinds[slot].contains(square)).last()?))
    }

    /// The skipped squares on which a unit could capture, and to which it has no quiet move.
    pub(crate) fn en_passant_targets(
        &self,
        game: &Tables<G>,
        slot: Slot,
        from: Square<G>,
    ) -> Bitboard<G> {
        let (units, army) = (&self.units, &game.armies[self.side]);
        if !army.takers.has(slot) || units.road.contains(from) || self.moves_made > 0 {
            return Bitboard::EMPTY;
        }
        let (kind, occupied) = (&army.kinds[slot], units.occupied());
        let reach = units.reach(Portable, kind, from, occupied);
        let skipped: Bitboard<G> = self.double_steps.iter().map(|pair| pair.0).collect();
        (skipped & reach.capture)
            .without(occupied | reach.quiet | kind.initial_reach(from, occupied))
    }

    /// The squares to which a borrowed move counts as the capture en passant. Only `P` has both,
    /// since only its notation tells them apart.
    #[inline(never)]
    pub(super) fn taken_for_en_passant(
        &self,
        game: &Tables<G>,
        slot: Slot,
        from: Square<G>,
    ) -> Bitboard<G> {
        self.en_passant_targets(game, slot, from).only_if(game.role(slot) != Role::PAWN)
    }

    /// Visits the legal captures. One can empty two squares, which no pin describes, so each is tried.
    #[inline(never)]
    pub(super) fn en_passant_captures(
        &self,
        game: &Tables<G>,
        visitor: Visitor<'_, G>,
    ) -> ControlFlow<()> {
        let army = &game.armies[self.side];
        for slot in army.takers {
            let near: Bitboard<G> =
                self.double_steps.iter().map(|it| army.sources(it.0)[slot].all()).collect();
            for from in near & self.units.kinds[slot] & self.units.colors[self.side] {
                let moves = MoveSet::from_square(
                    game.role(slot),
                    from,
                    self.en_passant_targets(game, slot, from),
                );
                let moves = moves.of_kind(MoveKind::EnPassant);
                visitor(moves.within(!self.refused(game, moves)))?;
            }
        }
        Continue(())
    }
}
