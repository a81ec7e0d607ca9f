//! What borrowed powers are worth, and what they attack.

use board_core::attacks;
use board_core::cpu::Cpu;
use bytemuck::{Pod, Zeroable};
use relay::{Bitboard, Captures, Rank, Role, Rules, UnitKind};

use super::{Army, WEIGHTS, attacks_of};
use crate::handcrafted::Weight;

/// What counts for each square on which an officer's power is borrowed.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Loan {
    /// For the officer itself, in a game in which square-mates lend, and in which guards do.
    pub(super) lender: [Weight; 2],
    pub(super) to_pawn_mate: Weight,
    pub(super) to_officer_mate: Weight,
    pub(super) to_guarded_pawn: Weight,
}

/// What counts for each square that a borrowed power reaches.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Reach {
    /// A Pawn can go to its seventh rank, where it is a step from promotion.
    pub(super) seventh: Weight,
    /// It can do so and not be taken.
    pub(super) safe_seventh: Weight,
    pub(super) safe_sixth: Weight,
    /// A Pawn can capture next to the enemy King.
    pub(super) king_attack: Weight,
}

/// The powers that one side's officers lend (R3, R4), and where those reach.
pub(super) struct Loans {
    rules: Rules,
    occupied: Bitboard,
    /// Where square-mates lend, and where guards do.
    shared: Bitboard,
    guardable: Bitboard,
    by_pawns: Bitboard,
    by_officers: Bitboard,
    total: Weight,
}

impl Loans {
    #[inline(always)]
    pub(super) fn new(rules: Rules, crowds: Bitboard, occupied: Bitboard) -> Self {
        Self {
            rules,
            occupied,
            shared: crowds.only_if(rules.mates_lend()),
            guardable: Bitboard::FULL.only_if(rules.guards_lend()),
            by_pawns: Bitboard::EMPTY,
            by_officers: Bitboard::EMPTY,
            total: Weight::default(),
        }
    }

    /// The first weight if square-mates lend, and the second if guards do.
    #[inline(always)]
    fn where_lent(&self, [by_mates, by_guards]: [Weight; 2]) -> Weight {
        by_mates * self.rules.mates_lend() + by_guards * self.rules.guards_lend()
    }

    /// Adds the loans of one kind of officer, whose lenders stand on `squares` and guard `guarded`.
    #[inline(always)]
    pub(super) fn lend(
        &mut self,
        cpu: impl Cpu,
        loan: &Loan,
        role: Role,
        squares: Bitboard,
        guarded: Bitboard,
        us: &Army,
    ) {
        self.total += self.where_lent(loan.lender) * squares.len();
        let mates = squares & self.shared;
        let lone_king = Bitboard::from(us.king).without(self.shared);
        let borrowers = (guarded & self.guardable & us.units).without(lone_king);
        if (mates | borrowers).is_empty() {
            return;
        }
        for square in mates | borrowers {
            let reach = attacks_of(cpu, role.of(us.color), square, self.occupied);
            *if us.pawns.contains(square) { &mut self.by_pawns } else { &mut self.by_officers } |=
                reach;
        }
        self.total += loan.to_pawn_mate * (mates & us.pawns).len()
            + loan.to_officer_mate * mates.without(us.pawns | us.king).len()
            + loan.to_guarded_pawn * (borrowers & us.pawns).len();
    }

    /// Adds to our attacks those that the rules let a borrowed power make (R6, R13).
    #[inline(always)]
    pub(super) fn arm(&mut self, crowds: Bitboard, us: &mut Army, them: &Army) {
        let rules = self.rules;
        let lone_pawns = them.pawns.without(crowds);
        let immune = match rules.captures() {
            Captures::NotLonePawn => lone_pawns,
            Captures::NotUnmovedPawn => lone_pawns & Rank::SECOND.for_side(them.color),
            Captures::NotByPawns | Captures::None => Bitboard::FULL,
            _ => Bitboard::EMPTY,
        };
        self.by_pawns = self.by_pawns.without(Bitboard::end_ranks() | (immune & them.units));
        let by_pawns = self.by_pawns.without(immune);
        us.pawn_attacks |= by_pawns;
        us.attacks |= by_pawns | self.by_officers.only_if(rules.captures() != Captures::None);
    }

    #[inline(always)]
    pub(super) fn weigh(&self, us: &Army, them: &Army) -> Weight {
        let placements = self.by_pawns.without(us.units);
        let safe_placements = placements.without(them.cover());
        let [seventh, sixth] = [Rank::SECOND, Rank::THIRD].map(|rank| rank.for_side(them.color));
        self.total
            + self.where_lent(WEIGHTS.borrowing_pawn) * us.pawns.len()
            + WEIGHTS.reach.seventh * (placements & seventh).len()
            + WEIGHTS.reach.safe_seventh * (safe_placements & seventh).len()
            + WEIGHTS.reach.safe_sixth * (safe_placements & sixth).len()
            + WEIGHTS.reach.king_attack
                * (self.by_pawns & us.pawn_attacks & attacks::king(them.king)).len()
    }
}
