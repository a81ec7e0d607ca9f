//! Checks, pins and the squares that a King must avoid (R10).
//!
//! A **threat** is one way in which the King could be taken. It needs an attacker, a lender too if
//! the power is a guard's, and empty squares along their slides. A move parries it by landing on
//! any of those squares. So a check by a borrowed power is a mask like any other, only longer.
//!
//! Square-mates add no threat: the lender attacks the same squares, and falls with its crowd.

use board_core::Size;
use board_core::attacks::{self, Approaches};
use board_core::cpu::{Cpu, Portable};

use crate::board::Kinds;
use crate::lending::{barred_ranks, guarded, kings_steps};
use crate::officers::{Officers, Orthodox};
use crate::power::View;
use crate::roster::Slot;
use crate::{Bitboard, Captures, Position, Role, Rules, Square};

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
    /// The squares from which nothing is lent (R16).
    pub chips: Bitboard,
}

impl<'a, O: Officers, C: Cpu> Enemy<'a, O, C> {
    /// The threats against a King on `king`, but for the other King's.
    #[inline(always)]
    pub(crate) fn threats(self, king: Square) -> Threats {
        let Self { officers, view, kinds, units, .. } = self;
        let (us, powers) = (!view.side, officers.merged(*kinds));
        let mut leapers = attacks::pawn(us, king) & kinds[Slot::Pawn] & units;
        let mut sliders = Bitboard::EMPTY;
        officers.each(
            #[inline(always)]
            |slot| {
                leapers |= officers.leaps(slot, us, king) & powers[slot] & units;
                sliders |= officers.rays(slot, us, king) & powers[slot];
            },
        );
        let parries =
            if leapers.any() { leapers.only_if(!leapers.several()) } else { Bitboard::FULL };

        let mut threats = Threats { parries, screens: Bitboard::EMPTY };
        for slider in sliders & units {
            threats.add(slider.into(), attacks::between(king, slider), view.occupied);
        }
        if self.checks_by_loan() { self.portable().with_loans(king, threats) } else { threats }
    }

    /// On which squares near `king` it would be in check, if it captured no lender by going there.
    #[inline(always)]
    pub(crate) fn danger(self, king: Square) -> Bitboard {
        let Self { view, kinds, units, .. } = self;
        let by_officers = if self.checks_by_loan() {
            // Out of line, one copy serves every sink.
            view.cpu.outline(
                #[inline(always)]
                move || self.attacks_with_loans(Approaches::to(king)),
            )
        } else {
            self.attacks_by(*kinds, units, Approaches::to(king))
        };
        by_officers
            | attacks::king(kinds.king(units))
            | attacks::pawns(view.side, kinds[Slot::Pawn] & units)
    }

    /// Whether a guard's loan can give check.
    #[inline(always)]
    pub(crate) fn checks_by_loan(self) -> bool {
        self.rules.guards_lend() && self.rules.captures() != Captures::None
    }

    /// What those of `squares` attack that are `near`, when each power is on the squares that
    /// `powers` gives for it.
    #[inline(always)]
    fn attacks_by(self, powers: Kinds, squares: Bitboard, near: Approaches<Size<8>>) -> Bitboard {
        let (officers, powers) = (self.officers, self.officers.merged(powers));
        officers.union(
            #[inline(always)]
            |slot| {
                let origins = powers[slot] & squares & officers.approach(slot, near);
                officers.attacks_from_all(slot, self.view, origins)
            },
        )
    }

    /// What the officers' powers attack, from their own squares and from those that they guard.
    ///
    /// A King that steps onto a lender's line does cut the loan, but then the lender attacks it.
    #[inline(always)]
    fn attacks_with_loans(self, near: Approaches<Size<8>>) -> Bitboard {
        let Self { rules, officers, view, kinds, units, chips } = self;
        let lent = guarded(rules, officers, view, kinds, units.without(chips));
        let (posts, pawns) = self.borrowers();
        let from_chips = if chips.any() {
            self.attacks_by(*kinds, units & chips, near)
        } else {
            Bitboard::EMPTY
        };
        officers.union(|slot| lent[slot])
            | from_chips
            | self.attacks_by_loan(lent, posts, near)
            | self.attacks_by_loan(lent, pawns, near).without(barred_ranks(rules, view.side))
    }

    #[inline(always)]
    fn attacks_by_loan(
        self,
        lent: Kinds,
        squares: Bitboard,
        near: Approaches<Size<8>>,
    ) -> Bitboard {
        self.attacks_by(lent, squares, near) | kings_steps(lent[Slot::King] & squares)
    }

    /// The squares that may take a King on `king` by a loan.
    #[inline(always)]
    fn borrowers_against(self, king: Square) -> Bitboard {
        let (posts, pawns) = self.borrowers();
        posts | pawns.only_if(!barred_ranks(self.rules, self.view.side).contains(king))
    }

    /// The squares that may take a King by a loan: those with an officer, and those with only
    /// Pawns, which cannot on a barred rank (R6). A King's square is never a lone Pawn's.
    #[inline(always)]
    fn borrowers(self) -> (Bitboard, Bitboard) {
        let posts = self.officers.union(|slot| self.kinds[slot]) & self.units;
        let pawns = (self.kinds[Slot::Pawn] & self.units).without(posts);
        (posts, pawns.only_if(self.rules.captures() != Captures::NotByPawns))
    }

    #[inline(always)]
    fn portable(self) -> Enemy<'a, O, Portable> {
        let Self { rules, officers, view: View { side, occupied, .. }, kinds, units, chips } = self;
        Enemy { rules, officers, view: View { cpu: Portable, side, occupied }, kinds, units, chips }
    }
}

/// The threats that guards add. This counts no bits, so one copy serves every CPU path and every sink, which
/// keeps the build short.
impl<O: Officers> Enemy<'_, O, Portable> {
    /// Adds the threats that a unit makes with a guard's power.
    #[inline(never)]
    fn with_loans(self, king: Square, mut threats: Threats) -> Threats {
        let Self { officers, view, kinds, units, .. } = self;
        let (us, occupied) = (!view.side, view.occupied);
        let (borrowers, lenders) = (self.borrowers_against(king), units.without(self.chips));
        // A slide matters only if at most one square, and that one ours, is in its way.
        let nearest = view.queen(king).without(units);
        let in_sight = View { occupied: occupied.without(nearest), ..view }.queen(king);

        officers.each(
            #[inline(always)]
            |slot| {
                let rays = officers.rays(slot, us, king);
                for borrower in (officers.leaps(slot, us, king) | (rays & in_sight)) & borrowers {
                    let attack = attacks::between(king, borrower).only_if(rays.contains(borrower));
                    let rays = officers.rays(slot, us, borrower);
                    for lender in
                        (officers.leaps(slot, us, borrower) | rays) & kinds[slot] & lenders
                    {
                        let loan =
                            attacks::between(borrower, lender).only_if(rays.contains(lender));
                        threats.add(Bitboard::from(borrower) | lender, attack | loan, occupied);
                    }
                }
            },
        );
        if self.rules.is_wilder() {
            // A King that lends cannot be taken, so only taking its borrower parries (R15).
            for borrower in
                attacks::king(king) & kings_steps(kinds[Slot::King] & lenders) & borrowers
            {
                threats.add(borrower.into(), Bitboard::EMPTY, occupied);
            }
        }
        threats
    }
}

impl Position {
    /// The squares of the enemy units that give check, by their own power or a borrowed one.
    pub fn checkers(&self) -> Bitboard {
        let (king, occupied, side) = (self.king(self.side), self.occupied(), !self.side);
        let by_own_power = self
            .pieces()
            .filter(|&(square, unit)| unit.color() == side && self.leads(unit, square, king));
        let (rules, kinds, units) = (self.rules, &self.board.kinds, self.board.theirs);
        let view = View { cpu: Portable, side, occupied };
        let enemy = Enemy {
            rules,
            officers: rules.roster(),
            view,
            kinds,
            units,
            chips: self.mildew.chips(),
        };
        let borrowers = enemy.borrowers_against(king).only_if(enemy.checks_by_loan());
        let by_loan = borrowers.into_iter().filter(|&square| {
            self.offers(Role::Pawn, square).any(|(_, lender)| self.leads(lender, square, king))
        });
        by_own_power.map(|(square, _)| square).chain(by_loan).collect()
    }

    /// The units that attack `target`, of the side that `view` is not, unless a loan may come into it.
    #[inline(always)]
    pub(crate) fn lone_attackers(
        &self,
        officers: impl Officers,
        view: View<impl Cpu>,
        target: Square,
    ) -> Option<Bitboard> {
        if self.rules.guards_lend() && self.rules.captures() != Captures::None {
            return None;
        }
        let (kinds, powers) = (&self.board.kinds, officers.merged(self.board.kinds));
        let by_officers = officers.union(
            #[inline(always)]
            |slot| officers.attacks(slot, view, target) & powers[slot],
        );
        let by_steps = (attacks::pawn(view.side, target) & kinds[Slot::Pawn])
            | (attacks::king(target) & kinds[Slot::King]);
        let attackers = (by_officers | by_steps) & self.occupied_by(!view.side) & view.occupied;
        let has_crowd =
            self.rules.has_crowds() && (attackers & self.board.census(officers).crowds).any();
        (!has_crowd).then_some(attackers)
    }

    /// The threats against a King of ours on `king`, after we have left `vacated`.
    /// Whatever of theirs stood on `king` is captured.
    ///
    /// The generator calls this only in rare cases, so it is compiled once and not for each CPU.
    #[inline(never)]
    pub(crate) fn threats(&self, king: Square, vacated: Bitboard) -> Threats {
        let (rules, kinds) = (self.rules, &self.board.kinds);
        let (units, chips) = (self.board.theirs.without(king), self.mildew.chips());
        let occupied = self.board.occupied().without(vacated) | king;
        let view = View { cpu: Portable, side: !self.side, occupied };
        if rules.has_orthodox_armies() {
            Enemy { rules, officers: Orthodox, view, kinds, units, chips }.threats(king)
        } else {
            Enemy { rules, officers: rules.roster(), view, kinds, units, chips }.threats(king)
        }
    }

    /// Whether our King would be in check if it went to `square`.
    #[inline(never)]
    pub(crate) fn is_attacked(&self, square: Square) -> bool {
        let vacated = Bitboard::from(self.king(self.side)).without(self.crowds());
        attacks::king(self.king(!self.side)).contains(square)
            || self.threats(square, vacated).is_check()
    }
}
