//! The powers of the officers in play, as the generator asks for them.

use core::ops::ControlFlow;

use board_core::attacks::Approaches;
use board_core::cpu::Cpu;
use board_core::{Color, Size, attacks};

use crate::board::Kinds;
use crate::power::View;
use crate::roster::{Roster, Slot};
use crate::{Bitboard, Role, Square};

/// The officers of a game. A [`Roster`] reads any two armies from the table of powers, and
/// [`Orthodox`] gives the same answers for two `fide` armies as constants.
pub(crate) trait Officers: Copy {
    /// Whether no two of the [merged](Self::merged) powers lead from one square to the same target.
    const ARE_DISJOINT: bool = false;

    /// The squares from which a power may attack those that a King can go to.
    #[inline(always)]
    fn approach(self, _slot: Slot, _near: Approaches<Size<8>>) -> Bitboard {
        Bitboard::FULL
    }

    fn role(self, slot: Slot) -> Role;

    /// Visits each officer's slot, until a visit breaks.
    fn try_each(self, visit: impl FnMut(Slot) -> ControlFlow<()>) -> ControlFlow<()>;

    fn leaps(self, slot: Slot, side: Color, from: Square) -> Bitboard;

    /// Where the officer's slides go if nothing is in their way.
    fn rays(self, slot: Slot, side: Color, from: Square) -> Bitboard;

    fn attacks(self, slot: Slot, view: View<impl Cpu>, from: Square) -> Bitboard;

    /// What the officer's power attacks from any of `origins`.
    #[inline(always)]
    fn attacks_from_all(self, slot: Slot, view: View<impl Cpu>, origins: Bitboard) -> Bitboard {
        let mut attacks = Bitboard::EMPTY;
        for from in origins {
            attacks |= self.attacks(slot, view, from);
        }
        attacks
    }

    /// What all the powers that `powers` puts on `from` attack together.
    ///
    /// Which powers a square has is hard to predict, so each is masked and none is skipped.
    #[inline(always)]
    fn joint_attacks(self, powers: &Kinds, view: View<impl Cpu>, from: Square) -> Bitboard {
        let (mut leaps, mut rays) = (Bitboard::EMPTY, Bitboard::EMPTY);
        self.each(
            #[inline(always)]
            |slot| {
                let is_there = powers[slot].contains(from);
                leaps |= self.leaps(slot, view.side, from).only_if(is_there);
                rays |= self.rays(slot, view.side, from).only_if(is_there);
            },
        );
        leaps | (rays & view.queen(from))
    }

    /// The same powers on the same squares, in as few slots as will do.
    #[inline(always)]
    fn merged(self, powers: Kinds) -> Kinds {
        powers
    }

    #[inline(always)]
    fn each(self, mut visit: impl FnMut(Slot)) {
        let _ = self.try_each(
            #[inline(always)]
            |slot| {
                visit(slot);
                ControlFlow::Continue(())
            },
        );
    }

    /// The union of a set for each officer.
    #[inline(always)]
    fn union(self, mut set: impl FnMut(Slot) -> Bitboard) -> Bitboard {
        let mut union = Bitboard::EMPTY;
        self.each(
            #[inline(always)]
            |slot| union |= set(slot),
        );
        union
    }

    /// A set for each officer.
    #[inline(always)]
    fn map(self, mut set: impl FnMut(Slot) -> Bitboard) -> Kinds {
        let mut sets = Kinds::default();
        self.each(
            #[inline(always)]
            |slot| sets[slot] = set(slot),
        );
        sets
    }
}

impl Officers for &'static Roster {
    #[inline(always)]
    fn role(self, slot: Slot) -> Role {
        Roster::role(self, slot)
    }

    #[inline(always)]
    fn try_each(self, mut visit: impl FnMut(Slot) -> ControlFlow<()>) -> ControlFlow<()> {
        for &slot in self.officer_slots() {
            visit(slot)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn leaps(self, slot: Slot, side: Color, from: Square) -> Bitboard {
        self.power(slot).leaps(side, from)
    }

    #[inline(always)]
    fn rays(self, slot: Slot, side: Color, from: Square) -> Bitboard {
        self.power(slot).rays(side, from)
    }

    #[inline(always)]
    fn attacks(self, slot: Slot, view: View<impl Cpu>, from: Square) -> Bitboard {
        self.power(slot).attacks(view, from)
    }
}

/// The officers of two `fide` armies.
#[derive(Clone, Copy)]
pub(crate) struct Orthodox;

const BISHOP: Slot = Slot::First;
const KNIGHT: Slot = Slot::Second;
const QUEEN: Slot = Slot::Third;
const ROOK: Slot = Slot::Fourth;

impl Officers for Orthodox {
    const ARE_DISJOINT: bool = true;

    #[inline(always)]
    fn approach(self, slot: Slot, near: Approaches<Size<8>>) -> Bitboard {
        match slot {
            KNIGHT => near.knight,
            BISHOP => near.diagonal,
            ROOK => near.orthogonal,
            _ => near.diagonal | near.orthogonal,
        }
    }

    #[inline(always)]
    fn role(self, slot: Slot) -> Role {
        [Role::Bishop, Role::Knight, Role::Queen, Role::Rook][slot as usize - 1]
    }

    /// Written out, so that each visit is compiled with its slot as a constant.
    #[inline(always)]
    fn try_each(self, mut visit: impl FnMut(Slot) -> ControlFlow<()>) -> ControlFlow<()> {
        visit(KNIGHT)?;
        visit(BISHOP)?;
        visit(ROOK)?;
        visit(QUEEN)
    }

    #[inline(always)]
    fn leaps(self, slot: Slot, _: Color, from: Square) -> Bitboard {
        if slot == KNIGHT { attacks::knight(from) } else { Bitboard::EMPTY }
    }

    #[inline(always)]
    fn rays(self, slot: Slot, _: Color, from: Square) -> Bitboard {
        match slot {
            BISHOP => attacks::bishop_rays(from),
            ROOK => attacks::rook_rays(from),
            QUEEN => attacks::bishop_rays(from) | attacks::rook_rays(from),
            _ => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn attacks(self, slot: Slot, view: View<impl Cpu>, from: Square) -> Bitboard {
        let View { cpu, occupied, .. } = view;
        match slot {
            BISHOP => cpu.bishop(from, occupied),
            ROOK => cpu.rook(from, occupied),
            QUEEN => view.queen(from),
            _ => attacks::knight(from),
        }
    }

    /// A Queen's power is a Bishop's and a Rook's.
    #[inline(always)]
    fn merged(self, mut powers: Kinds) -> Kinds {
        let queens = core::mem::take(&mut powers[QUEEN]);
        powers[BISHOP] |= queens;
        powers[ROOK] |= queens;
        powers
    }
}
