//! Playing a legal move, and with it the end of a series (S1, S3, S5, S7).

use board_core::cpu::Cpu;
use board_core::{Bitboard, Counters, MoveKind};

use super::attack::is_in_check;
use super::board::{Board, Move, Units};
use super::castling::Castlers;
use super::en_passant::DoubleSteps;
use crate::tables::{Clock, Slot, Tables};
use crate::{BoardSize, Role};

impl<G: BoardSize> Board<G> {
    /// Makes `next`, which is a copy of this board, the one after a legal move.
    #[inline(always)]
    pub(crate) fn play(&self, cpu: impl Cpu, game: &Tables<G>, mv: Move<G>, next: &mut Self) {
        let side = self.side;
        self.move_units(game, &mut next.units, mv);
        if self.unmoved.contains(mv.origin()) {
            match mv.kind() {
                MoveKind::Castle => next.set_castlers(side, Castlers::default()),
                _ => next.update_castlers(game, side, mv.origin()),
            }
        }
        let is_en_passant = mv.kind() == MoveKind::EnPassant;
        let struck = is_en_passant
            .then(|| self.double_steps.victim(mv.target()))
            .flatten()
            .unwrap_or(mv.target());
        if (self.unmoved & self.units.colors[!side]).contains(struck) {
            next.update_castlers(game, !side, struck);
        }
        next.is_resting = mv.role().is_none();
        if game.settings().check_counting && is_in_check(game, &next.units, !side) {
            next.checks_left[side] = self.checks_left[side].saturating_sub(1);
        }
        let is_progress = self.is_progress(game, mv);
        if game.settings().has_series_of_one_color() {
            next.go_on_with_series(game, mv, is_progress);
        } else {
            (next.side, next.counters) = (!side, self.counters.after(side, is_progress));
            if !self.double_steps.is_empty() {
                next.double_steps = DoubleSteps::NONE;
            }
            let enemy = &game.armies[!side];
            if mv.kind() == MoveKind::DoubleStep
                && (enemy.taker_squares[mv.target().index()] & self.units.of(!side, enemy.takers))
                    .any()
            {
                next.add_double_step(game, side, mv);
                next.keep_legal_en_passant(game);
            }
        }
        if game.has_own_endings {
            cpu.outline(
                #[inline(always)]
                || next.find_ending(game),
            );
        }
    }

    /// Makes a move among `units`, which are a copy of this board's.
    #[inline(always)]
    pub(crate) fn move_units(&self, game: &Tables<G>, units: &mut Units<G>, mv: Move<G>) {
        match slot_of(game, mv.role()) {
            Some(slot) if matches!(mv.kind(), MoveKind::Plain | MoveKind::DoubleStep) => {
                self.move_unit(game, units, mv, [slot, slot]);
            }
            Some(slot) => self.move_units_specially(game, units, mv, slot),
            None => units.road ^= Bitboard::from(mv.origin()) | mv.target(),
        }
    }

    #[inline(always)]
    fn move_unit(
        &self,
        game: &Tables<G>,
        units: &mut Units<G>,
        mv: Move<G>,
        [leaves, arrives]: [Slot; 2],
    ) {
        units.lift(self.side, leaves, mv.origin());
        if units.colors[!self.side].contains(mv.target()) {
            units.clear(!self.side, mv.target(), game.definition.kinds().len());
        }
        units.put(self.side, arrives, mv.target());
    }

    #[inline(never)]
    fn move_units_specially(
        &self,
        game: &Tables<G>,
        units: &mut Units<G>,
        mv: Move<G>,
        slot: Slot,
    ) {
        let side = self.side;
        if mv.kind() == MoveKind::Castle
            && let Some((castle, partner)) = self.castle_of(game, mv)
        {
            units.lift(side, slot, castle.king);
            units.lift(side, partner, castle.partner);
            units.put(side, slot, castle.king_target);
            units.put(side, partner, castle.partner_target);
            return;
        }
        if mv.kind() == MoveKind::EnPassant
            && let Some((square, victim)) = self.en_passant_victim(game, mv.target())
        {
            units.lift(!side, victim, square);
        }
        self.move_unit(game, units, mv, [slot, slot_of(game, mv.promotion()).unwrap_or(slot)]);
    }

    /// Whether a move resets the clock.
    #[inline(always)]
    fn is_progress(&self, game: &Tables<G>, mv: Move<G>) -> bool {
        let Some(slot) = slot_of(game, mv.role()) else { return false };
        let kind = &game.armies[self.side].kinds[slot];
        if kind.clock == Clock::IfIrreversible
            && !kind.movement.pattern(mv.target()).quiet.contains(mv.origin())
        {
            return true;
        }
        (kind.clock == Clock::Always)
            | self.units.colors[!self.side].contains(mv.target())
            | matches!(mv.kind(), MoveKind::EnPassant | MoveKind::Promotion(_))
    }

    /// Counts a move of a Scottish or Italian series, whose units have moved.
    #[inline(never)]
    fn go_on_with_series(&mut self, game: &Tables<G>, mv: Move<G>, is_progress: bool) {
        let (side, counters, is_first) = (self.side, self.counters, self.moves_made == 0);
        // The last series' double steps lapse with this one's first move, and each of this one's
        // when any Pawn leaves its square.
        let is_stepper =
            slot_of(game, mv.role()).is_some_and(|slot| game.armies[side].steppers.has(slot));
        let steppers = self.units.of(side, game.armies[side].steppers);
        let held =
            steppers.without(Bitboard::from(mv.origin()).only_if(is_stepper)).only_if(!is_first);
        self.double_steps = self.double_steps.iter().filter(|pair| held.contains(pair.1)).collect();
        if mv.kind() == MoveKind::DoubleStep {
            self.add_double_step(game, side, mv);
        }

        let ends = self.is_last_of_series() || is_in_check(game, &self.units, !side);
        let clock = if is_progress { 0 } else { counters.clock() + u32::from(is_first) };
        self.counters = Counters::saturating(clock, counters.move_number() + u32::from(ends));
        if ends {
            (self.side, self.moves_made) = (!side, 0);
            self.keep_legal_en_passant(game);
        } else {
            self.moves_made += 1;
        }
    }
}

#[inline(always)]
fn slot_of<G: BoardSize>(game: &Tables<G>, role: Option<Role>) -> Option<Slot> {
    game.slot(role?)
}
