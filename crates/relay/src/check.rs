//! Checks, pins and the squares that a King must avoid (R10).
//!
//! A **threat** is one way in which the King could be taken. It needs an attacker, a lender too if
//! the power is a guard's, and empty squares along their slides. A move parries it by landing on
//! any of those squares. So a check by a borrowed power is a mask like any other, only longer.
//!
//! Square-mates add no threat: the lender attacks the same squares, and falls with its crowd.

use board_core::attacks;
use board_core::cpu::{Cpu, Portable};

use crate::board::Kinds;
use crate::lending::guarded;
use crate::officers::{Officers, Orthodox, View};
use crate::roster::Slot;
use crate::{Bitboard, Captures, Position, Rules, Square};

/// What the threats against a King ask of its side.
#[derive(Clone, Copy)]
pub(crate) struct Threats {
    /// The squares that parry every check. With no check, that is all of them.
    pub parries: Bitboard,
    /// The squares, of either colour, that alone hold a threat back.
    pub screens: Bitboard,
}

impl Threats {
    #[inline(always)]
    pub(crate) fn is_check(self) -> bool {
        self.parries != Bitboard::FULL
    }

    /// Adds a threat that needs the enemy's `units` to stay, and `path` to be empty.
    #[inline(always)]
    fn add(&mut self, units: Bitboard, path: Bitboard, occupied: Bitboard) {
        let screen = path & occupied;
        self.parries &= units | path | Bitboard::FULL.only_if(screen.any());
        self.screens |= screen.only_if(!screen.several());
    }
}

/// The side that is not to move, as a danger to our King.
#[derive(Clone, Copy)]
pub(crate) struct Enemy<'a, O, C> {
    pub rules: Rules,
    pub officers: O,
    pub view: View<C>,
    pub kinds: &'a Kinds,
    pub units: Bitboard,
}

impl<O: Officers, C: Cpu> Enemy<'_, O, C> {
    /// The threats against a King on `king`, but for the other King's.
    #[inline(always)]
    pub(crate) fn threats(self, king: Square) -> Threats {
        let Self { officers, view, kinds, units, .. } = self;
        let us = !view.side;
        let powers = officers.merged(*kinds);
        let leapers = officers.union(
            #[inline(always)]
            |slot| officers.leaps(slot, us, king) & powers[slot],
        );
        let sliders = officers.union(
            #[inline(always)]
            |slot| officers.rays(slot, us, king) & powers[slot],
        );
        let leapers = (leapers | (attacks::pawn(us, king) & kinds[Slot::Pawn])) & units;
        let parries =
            if leapers.any() { leapers.only_if(!leapers.several()) } else { Bitboard::FULL };

        let mut threats = Threats { parries, screens: Bitboard::EMPTY };
        for slider in sliders & units {
            threats.add(slider.into(), attacks::between(king, slider), view.occupied);
        }
        if self.captures_by_guards() {
            self.add_borrowed_threats(king, &mut threats);
        }
        threats
    }

    #[inline(always)]
    fn add_borrowed_threats(self, king: Square, threats: &mut Threats) {
        let Self { officers, view: View { cpu, side, occupied }, kinds, units, .. } = self;
        let on_end_rank = Bitboard::end_ranks().contains(king);
        let borrowers = self.officer_squares() | self.borrowing_pawns().only_if(!on_end_rank);
        // A slide matters only if at most one square, and that one ours, is in its way.
        let nearest = cpu.bishop(king, occupied) | cpu.rook(king, occupied);
        let beyond = occupied.without(nearest.without(units));
        let in_sight = cpu.bishop(king, beyond) | cpu.rook(king, beyond);

        officers.each(
            #[inline(always)]
            |slot| {
                let (leaps, rays) =
                    (officers.leaps(slot, !side, king), officers.rays(slot, !side, king));
                for borrower in (leaps | (rays & in_sight)) & borrowers {
                    let attack = attacks::between(king, borrower).only_if(rays.contains(borrower));
                    let rays = officers.rays(slot, !side, borrower);
                    let posts = officers.leaps(slot, !side, borrower) | rays;
                    for lender in posts & kinds[slot] & units {
                        let loan =
                            attacks::between(borrower, lender).only_if(rays.contains(lender));
                        threats.add(Bitboard::from(borrower) | lender, attack | loan, occupied);
                    }
                }
            },
        );
    }

    /// The squares on which a King would be in check, if it captured no lender by going there.
    ///
    /// A King that steps onto a lender's line does cut the loan, but then the lender attacks it.
    #[inline(always)]
    pub(crate) fn danger(self, their_king: Square) -> Bitboard {
        let Self { officers, view, kinds, units, .. } = self;
        let danger =
            attacks::king(their_king) | attacks::pawns(view.side, kinds[Slot::Pawn] & units);
        if !self.captures_by_guards() {
            return danger | self.attacks_by(*kinds, units);
        }
        let lent = guarded(officers, view, kinds, units);
        let by_own_power = officers.union(
            #[inline(always)]
            |slot| lent[slot],
        );
        let posts = self.officer_squares();
        let by_pawns = self.attacks_by(lent, self.borrowing_pawns().without(posts));
        danger
            | by_own_power
            | self.attacks_by(lent, posts)
            | by_pawns.without(Bitboard::end_ranks())
    }

    /// Whether a guard's loan can give check.
    #[inline(always)]
    pub(crate) fn captures_by_guards(self) -> bool {
        self.rules.guards_lend() && self.rules.captures() != Captures::None
    }

    /// What `squares` attack, when each power is on the squares that `powers` gives for it.
    #[inline(always)]
    fn attacks_by(self, powers: Kinds, squares: Bitboard) -> Bitboard {
        let powers = self.officers.merged(powers);
        self.officers.union(
            #[inline(always)]
            |slot| self.officers.attacks_from_all(slot, self.view, powers[slot] & squares),
        )
    }

    #[inline(always)]
    fn officer_squares(self) -> Bitboard {
        self.officers.union(
            #[inline(always)]
            |slot| self.kinds[slot],
        ) & self.units
    }

    /// The Pawns that may take a King with a borrowed power. A King's square is no lone Pawn's.
    #[inline(always)]
    fn borrowing_pawns(self) -> Bitboard {
        (self.kinds[Slot::Pawn] & self.units).only_if(self.rules.captures() != Captures::NotByPawns)
    }
}

impl Position {
    /// The threats against a King of ours on `king`, after we have left `vacated`.
    /// Whatever of theirs stood on `king` is captured.
    ///
    /// The generator calls this only in rare cases, so it is compiled once and not for each CPU.
    #[inline(never)]
    pub(crate) fn threats(&self, king: Square, vacated: Bitboard) -> Threats {
        let (rules, kinds) = (self.rules, &self.board.kinds);
        let units = self.board.theirs.without(king);
        let occupied = self.board.occupied().without(vacated) | king;
        let view = View { cpu: Portable, side: !self.side, occupied };
        if rules.has_orthodox_armies() {
            Enemy { rules, officers: Orthodox, view, kinds, units }.threats(king)
        } else {
            Enemy { rules, officers: rules.roster(), view, kinds, units }.threats(king)
        }
    }

    /// Whether our King would be in check if it went to `square`.
    pub(crate) fn is_attacked(&self, square: Square) -> bool {
        let vacated = Bitboard::from(self.king(self.side)).without(self.crowds());
        attacks::king(self.king(!self.side)).contains(square)
            || self.threats(square, vacated).is_check()
    }
}
