//! The moves of any unit, even if it is pinned, hops, borrows, promotes, or is on the Road.

use core::ops::ControlFlow::{self, Continue};

use board_core::cpu::Cpu;
use board_core::{Bitboard, Geometry, MoveKind, Square};

use super::board::{Board, MoveSet};
use super::generator::Visitor;
use super::lending;
use super::road::Traveller;
use super::safety::Safety;
use crate::BoardSize;
use crate::tables::{KindTable, Reach, Slot, Tables};

#[derive(Clone, Copy)]
pub(super) struct General<'a, G: Geometry> {
    pub game: &'a Tables<G>,
    pub board: &'a Board<G>,
    pub safety: &'a Safety<G>,
    pub wanted: Bitboard<G>,
}

impl<G: BoardSize> General<'_, G> {
    /// Visits the moves of the units on `squares`, but for en passant and castling.
    #[inline(always)]
    pub(super) fn generate(
        self,
        cpu: impl Cpu,
        squares: Bitboard<G>,
        visitor: Visitor<'_, G>,
    ) -> ControlFlow<()> {
        cpu.outline(
            #[inline(always)]
            move || {
                let Self { game, board, .. } = self;
                let (army, units) = (&game.armies[board.side], &board.units);
                for from in squares {
                    let present = units.kinds_at(from, army.kinds.len());
                    let loans = lending::loans(cpu, game, units, board.side, (from, present));
                    for slot in present {
                        self.unit(cpu, (slot, &army.kinds[slot]), from, loans, visitor)?;
                    }
                }
                Continue(())
            },
        )
    }

    #[inline(always)]
    fn unit(
        self,
        cpu: impl Cpu,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
        loans: Reach<G>,
        visitor: Visitor<'_, G>,
    ) -> ControlFlow<()> {
        let Self { game, board, safety, wanted } = self;
        let army = &game.armies[board.side];
        let (mut plain, mut initial) = board.own_targets(cpu, game, (slot, kind), from);
        let borrowed = board.borrowed_targets(game, (slot, kind), from, loans);
        plain |= borrowed.without(initial);

        let mut is_doubtful = safety.doubtful.contains(from);
        let allowed = if kind.is_royal {
            // The danger is known only for the targets of its ordinary moves.
            is_doubtful |= (borrowed | initial | (board.units.road & from)).any();
            !board.danger(cpu, game, from)
        } else {
            safety.allowed_from(from)
        };
        (plain, initial) = (plain & allowed & wanted, initial & allowed & wanted);
        let doubtful = safety.doubtful_for(army, slot) | Bitboard::FULL.only_if(is_doubtful);

        let mut resting = kind.resting;
        if ((plain | initial | from) & army.promotion_zone).any() && !kind.promotions.is_empty() {
            let moves = MoveSet::from_square(kind.role, from, plain | initial);
            resting = resting.without(self.promotions(kind, from, moves, doubtful, visitor)?);
        }
        if initial.any() {
            let moves = MoveSet::from_square(kind.role, from, initial & resting);
            self.offer(moves.of_kind(MoveKind::DoubleStep), doubtful, visitor)?;
        }
        self.offer(MoveSet::from_square(kind.role, from, plain & resting), doubtful, visitor)
    }

    /// Visits the promotions among a unit's moves, and gives the targets on which its promoted form
    /// is forced on it.
    #[inline(never)]
    fn promotions(
        self,
        kind: &KindTable<G>,
        from: Square<G>,
        moves: MoveSet<G>,
        doubtful: Bitboard<G>,
        visitor: Visitor<'_, G>,
    ) -> ControlFlow<(), Bitboard<G>> {
        let (units, side) = (&self.board.units, self.board.side);
        let (zone, mut forced) = (self.game.armies[side].promotion_zone, Bitboard::EMPTY);
        // What it becomes may give a check.
        let doubtful = doubtful | Bitboard::FULL.only_if(self.safety.spared.is_some());
        for promotion in &kind.promotions {
            if promotion
                .limit
                .is_none_or(|limit| units.count(side, promotion.counted) < limit as usize)
            {
                let zone =
                    zone | Bitboard::FULL.only_if(promotion.leaves_zone && zone.contains(from));
                forced |= zone.only_if(promotion.is_forced);
                self.offer(
                    moves.within(zone).of_kind(MoveKind::Promotion(promotion.role)),
                    doubtful,
                    visitor,
                )?;
            }
        }
        Continue(forced)
    }

    /// Visits some moves, less those to `doubtful` squares that fail when they are tried.
    #[inline(always)]
    fn offer(
        self,
        mut moves: MoveSet<G>,
        doubtful: Bitboard<G>,
        visitor: Visitor<'_, G>,
    ) -> ControlFlow<()> {
        if (moves.targets() & doubtful).any() {
            moves = moves.within(!self.board.refused(self.game, moves.within(doubtful)));
        }
        visitor(moves)
    }
}

impl<G: BoardSize> Board<G> {
    /// Where the side to move may end a quiet move, and where a capture.
    #[inline(always)]
    pub(crate) fn open_squares(&self, game: &Tables<G>) -> Reach<G> {
        let (ours, theirs) = (self.units.colors[self.side], self.units.colors[!self.side]);
        Reach { quiet: !(theirs | ours.only_if(!game.settings().crowds)), capture: theirs }
    }

    /// Where a unit of the side to move goes by its own moves, whatever becomes of its King: by
    /// the ordinary ones, and by initial ones alone.
    #[inline(always)]
    pub(crate) fn own_targets(
        &self,
        cpu: impl Cpu,
        game: &Tables<G>,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
    ) -> (Bitboard<G>, Bitboard<G>) {
        let (units, open) = (&self.units, self.open_squares(game));
        if units.road.contains(from) {
            return (
                Traveller::new(game, units, (self.side, slot), from).targets(),
                Bitboard::EMPTY,
            );
        }
        let plain = (units.reach(cpu, kind, from, units.occupied()) & open).either();
        (plain, (kind.initial_reach(from, units.occupied()) & open.quiet).without(plain))
    }

    /// Where it goes by the `loans` to its square.
    #[inline(always)]
    pub(crate) fn borrowed_targets(
        &self,
        game: &Tables<G>,
        (slot, kind): (Slot, &KindTable<G>),
        from: Square<G>,
        mut loans: Reach<G>,
    ) -> Bitboard<G> {
        if loans.either().is_empty() || !game.armies[self.side].borrowers.has(slot) {
            return Bitboard::EMPTY;
        }
        if !self.double_steps.is_empty() {
            loans.quiet = loans.quiet.without(self.taken_for_en_passant(game, slot, from));
        }
        (loans & self.open_squares(game) & lending::limits(game, &self.units, self.side, kind))
            .either()
    }
}
