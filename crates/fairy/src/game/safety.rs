//! What keeps the mover's King safe.
//!
//! Direct attacks give a mask of targets and some pins. For the rest, a move is tried if it leaves
//! or reaches a square that an indirect attack depends on. Few moves do.

use board_core::cpu::{Cpu, Portable};
use board_core::{Bitboard, Geometry, Square, attacks};

use super::attack::{critical_squares, is_attacked_indirectly, is_in_check, leapers_and_sliders};
use super::board::{Board, Move, MoveSet};
use crate::BoardSize;
use crate::tables::{Army, Slot, Tables};

#[derive(Clone, Copy)]
pub(super) struct Safety<G: Geometry> {
    king: Option<Square<G>>,
    pub is_check: bool,
    /// The targets that answer every direct check.
    answers: Bitboard<G>,
    /// Those that are left for a unit that does not start on a doubtful square.
    pub allowed: Bitboard<G>,
    pinned: Bitboard<G>,
    pinners: Bitboard<G>,
    /// A move from or to one of these has to be [tried](Board::allows).
    pub doubtful: Bitboard<G>,
    /// The squares whose units are pinned or doubtful, in a crowd, on the Road, or may have guards.
    pub unusual: Bitboard<G>,
    /// The enemy King, while it may not be checked.
    pub spared: Option<Square<G>>,
}

impl<G: BoardSize> Safety<G> {
    #[inline(always)]
    pub(super) fn new(game: &Tables<G>, board: &Board<G>) -> Self {
        let (units, side) = (&board.units, board.side);
        let mut safety = Self {
            king: units.kings(game, side).first(),
            is_check: false,
            answers: Bitboard::FULL,
            allowed: Bitboard::FULL,
            pinned: Bitboard::EMPTY,
            pinners: Bitboard::EMPTY,
            doubtful: Bitboard::EMPTY,
            unusual: Bitboard::EMPTY,
            spared: None,
        };
        if let Some(king) = safety.king {
            safety.add_direct_attacks(game, board, king);
            if game.has_indirect_attacks {
                safety.add_indirect_attacks(game, board, king);
            }
        }
        if board.bars_checks(game) {
            safety.spared = units.kings(game, !side).first();
            safety.doubtful |=
                safety.spared.map(|king| uncovering(game, board, king)).unwrap_or_default();
        }
        let guarded = Bitboard::FULL.only_if(game.settings().relay.guards);
        safety.unusual = safety.pinned | safety.doubtful | units.crowds | units.road | guarded;
        safety
    }

    /// The targets that are doubtful for a kind: also those where it might give a barred check.
    #[inline(always)]
    pub(super) fn doubtful_for(&self, army: &Army<G>, slot: Slot) -> Bitboard<G> {
        match self.spared {
            Some(king) => self.doubtful | army.sources(king)[slot].all(),
            None => self.doubtful,
        }
    }

    #[inline(always)]
    fn add_direct_attacks(&mut self, game: &Tables<G>, board: &Board<G>, king: Square<G>) {
        let units = &board.units;
        let (leapers, sliders) = leapers_and_sliders(game, units, !board.side, king);
        for leaper in leapers {
            self.answers &= leaper;
        }
        for slider in sliders {
            let between = attacks::between(king, slider);
            let blockers = between & units.occupied();
            if blockers.is_empty() {
                self.answers &= between | slider;
            } else if !blockers.several() {
                // A unit that leaves a crowd uncovers nothing.
                self.pinned |= blockers.without(units.crowds);
                self.pinners |= slider;
            }
        }
        (self.allowed, self.is_check) = (self.answers, self.answers != Bitboard::FULL);
    }

    #[inline(always)]
    fn add_indirect_attacks(&mut self, game: &Tables<G>, board: &Board<G>, king: Square<G>) {
        let (units, enemy) = (&board.units, !board.side);
        self.doubtful = critical_squares(game, units, enemy, king);
        if self.doubtful.any() && is_attacked_indirectly(game, units, enemy, king) {
            self.is_check = true;
            self.allowed &= self.doubtful;
        }
        // Wherever the King goes, it may become a Tornado, or take or screen a guard.
        if game.settings().relay.guards || (units.road & units.colors[enemy]).any() {
            self.doubtful |= king;
        }
    }

    /// The targets that checks and pins leave to a unit on `from`, other than the King.
    #[inline(always)]
    pub(super) fn allowed_from(&self, from: Square<G>) -> Bitboard<G> {
        let allowed = if self.doubtful.contains(from) { self.answers } else { self.allowed };
        match self.king {
            Some(king) if self.pinned.contains(from) => allowed & pin(king, self.pinners, from),
            _ => allowed,
        }
    }
}

/// The squares from the King to the one of `pinners` that pins the unit on `from`.
#[inline(never)]
fn pin<G: Geometry>(king: Square<G>, pinners: Bitboard<G>, from: Square<G>) -> Bitboard<G> {
    let mut rays = pinners.into_iter().map(|pinner| attacks::between(king, pinner) | pinner);
    rays.find(|ray| ray.contains(from)).unwrap_or_default()
}

/// The squares that a move can leave or reach to check `king` with another unit than the mover.
#[inline(never)]
fn uncovering<G: BoardSize>(game: &Tables<G>, board: &Board<G>, king: Square<G>) -> Bitboard<G> {
    let units = &board.units;
    // By those rules, a unit's own attacks depend on where it arrives.
    if game.settings().relay.guards || units.road.any() {
        return Bitboard::FULL;
    }
    let (_, sliders) = leapers_and_sliders(game, units, board.side, king);
    let blockers = sliders.into_iter().map(|from| attacks::between(king, from) & units.occupied());
    let screens: Bitboard<G> = blockers.filter(|blockers| !blockers.several()).collect();
    screens | critical_squares(game, units, board.side, king)
}

impl<G: BoardSize> Board<G> {
    /// The squares around the mover's King that an enemy off the Road attacks by its own moves.
    #[inline(always)]
    pub(super) fn danger(&self, cpu: impl Cpu, game: &Tables<G>, king: Square<G>) -> Bitboard<G> {
        let (units, army) = (&self.units, &game.armies[!self.side]);
        let occupied = units.occupied().without(Bitboard::from(king).without(units.crowds));
        let (attackers, mut danger) =
            (units.colors[!self.side].without(units.road), Bitboard::EMPTY);
        for ((kind, sources), &squares) in
            army.kinds.iter().zip(army.sources(king)).zip(&units.kinds)
        {
            for from in sources.around_king & squares & attackers {
                danger |= kind.movement.direct_reach(cpu, from, occupied).capture;
            }
        }
        if army.indirect.is_empty() {
            danger
        } else {
            danger | self.indirect_danger(game, king, occupied)
        }
    }

    #[inline(never)]
    fn indirect_danger(
        &self,
        game: &Tables<G>,
        king: Square<G>,
        occupied: Bitboard<G>,
    ) -> Bitboard<G> {
        let (units, army) = (&self.units, &game.armies[!self.side]);
        let (attackers, mut danger) =
            (units.colors[!self.side].without(units.road), Bitboard::EMPTY);
        for slot in army.indirect {
            // Whatever it would spare on a square is gone once the King stands there.
            let (kind, shunned) = (&army.kinds[slot], units.of_kinds(army.kinds[slot].shuns));
            for from in army.sources(king)[slot].around_king & units.kinds[slot] & attackers {
                danger |= kind.movement.reach(Portable, from, occupied, shunned).capture;
            }
        }
        danger
    }

    /// Whether a move leaves the mover's King safe, and gives no check that is barred.
    #[inline(never)]
    pub(crate) fn allows(&self, game: &Tables<G>, mv: Move<G>) -> bool {
        let mut units = self.units.clone();
        self.move_units(game, &mut units, mv);
        let gives_barred_check = || self.bars_checks(game) && is_in_check(game, &units, !self.side);
        !(is_in_check(game, &units, self.side) || gives_barred_check())
    }

    /// The targets of those moves that it does not [allow](Self::allows).
    #[inline(never)]
    pub(super) fn refused(&self, game: &Tables<G>, moves: MoveSet<G>) -> Bitboard<G> {
        moves.moves().filter(|&mv| !self.allows(game, mv)).map(|mv| mv.target()).collect()
    }
}
