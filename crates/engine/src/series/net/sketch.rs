//! A mate in outline, and whether the plies that are left can pay for it.

use progressive::{Bitboard, Square};

use super::forces::Forces;
use super::grave::Grave;

/// The routes chosen so far, and what they demand of the other units.
#[derive(Clone, Copy)]
pub(super) struct Sketch {
    /// The attacker's plies that no route uses.
    pub attacks: u32,
    /// The defender's plies that no route uses, nor the King's shortest walk.
    pub helps: u32,
    /// The defender's plies that are spent on blocks without a route.
    pub unrouted: u32,
    /// Where the units stood whose every move is known. None of them is ever captured.
    pub settled: Bitboard,
    /// The squares that routes start from, and those on which the attacker's routes touch down.
    pub vacated: Bitboard,
    /// The squares that must be empty at some time.
    pub cleared: Bitboard,
    /// Where the attacker's routes end.
    pub posts: Bitboard,
    /// Where the defenders with routes end.
    pub blocks: Bitboard,
    /// Where the unit stands that gives the last check, once that is chosen.
    pub checker: Square,
    /// Where the first legs end, of the side to move.
    pub first_legs: Bitboard,
    /// The squares that settled units attack or block.
    pub denied: Bitboard,
    /// The squares that the attacker's other units may attack from where they stand.
    pub guarded: Bitboard,
    /// The attacker's sliders: on their posts if they have routes, and else where they stand.
    pub diagonal: Bitboard,
    pub orthogonal: Bitboard,
    /// No less than what those sliders attack on an empty board.
    pub x_rayed: Bitboard,
}

impl Sketch {
    #[inline(always)]
    pub(super) fn new(forces: &Forces, helps: u32) -> Self {
        Self {
            attacks: forces.attacker.plies,
            helps,
            unrouted: 0,
            settled: Bitboard::EMPTY,
            vacated: Bitboard::EMPTY,
            cleared: Bitboard::EMPTY,
            posts: Bitboard::EMPTY,
            blocks: Bitboard::EMPTY,
            checker: forces.attacker.king,
            first_legs: Bitboard::EMPTY,
            denied: Bitboard::EMPTY,
            guarded: forces.guarded,
            diagonal: forces.attacker.diagonal,
            orthogonal: forces.attacker.orthogonal,
            x_rayed: forces.x_rayed,
        }
    }

    /// The squares beside the grave that nothing denies the King yet.
    #[inline(always)]
    pub(super) fn flights(&self, grave: &Grave) -> Bitboard {
        let blocked = grave.defenders.without(self.cleared | self.vacated);
        grave.ring.without(blocked | self.denied | self.guarded)
    }

    /// The defender's plies of which nothing is known.
    #[inline(always)]
    pub(super) fn unknown_helps(&self) -> u32 {
        self.helps + self.unrouted
    }

    /// The obstacles whose squares a ply outside the routes has to empty.
    #[inline(always)]
    pub(super) fn in_the_way(&self, grave: &Grave) -> Bitboard {
        (self.cleared & grave.obstacles()).without(self.vacated)
    }

    /// The attackers without a route that have to go, and that no defender's first move can take.
    #[inline(always)]
    pub(super) fn evicted(&self, grave: &Grave) -> Bitboard {
        let exposed = grave.reach.only_if(self.unknown_helps() > 0);
        ((self.cleared | self.vacated) & grave.attackers).without(self.settled | exposed)
    }

    /// Whether the plies outside the routes are enough to make way for them.
    ///
    /// A ply empties one square, its origin. So each square in the way needs an unknown ply of its
    /// own, which gives the first test. The King's plies are not counted, but it cannot step onto a
    /// defender's square unless that was emptied before, or an attacker captured there and is taken
    /// in turn. That attacker has no route, so there are no more such *trades* than spare attacks.
    ///
    /// Second, an attacker's ply that empties a defender's square follows a capture there, so it is
    /// not the first of the spare attacks.
    ///
    /// Third, an evicted attacker moves, which takes a spare attack, or is captured by a ply that
    /// is not the first of the unknown helps. A routed defender may capture too, but it stays for
    /// good, so no route or line uses that square.
    #[inline(always)]
    pub(super) fn is_affordable(&self, grave: &Grave) -> bool {
        let count = |squares: Bitboard| squares.len() as u32;
        let (attacks, helps) = (self.attacks, self.unknown_helps());
        let in_the_way = self.in_the_way(grave);
        let defenders = in_the_way & grave.defenders;
        let trades = count(defenders & grave.trail).min(attacks);
        (count(in_the_way) <= attacks + helps + trades)
            & (count(defenders) <= attacks.saturating_sub(1) + helps + trades)
            & (count(self.evicted(grave)) <= attacks + helps.saturating_sub(1))
    }
}
