//! Where a unit can go, by its own power or a borrowed one, and so what gives check.

use super::crowd::Crowd;
use super::officers::{Cover, Kind, Powers};
use super::rules::Captures;
use super::{CHIP, Relay, Square};
use crate::models::grid::Side;

impl Relay {
    pub(super) fn holds(&self, square: Square, side: Side, kind: Kind) -> bool {
        self.board[square].as_ref().is_some_and(|crowd| crowd.holds(side, kind))
    }

    pub(super) fn owner(&self, square: Square) -> Option<Side> {
        self.board[square].as_ref().map(|crowd| crowd.side)
    }

    pub(super) fn crowds_of(&self, side: Side) -> impl Iterator<Item = (Square, &Crowd)> {
        self.board.occupied().filter(move |(_, crowd)| crowd.side == side)
    }

    /// The powers that lead from one square to another. R1: only a leap passes a unit.
    fn powers_leading(&self, side: Side, from: Square, to: Square) -> Powers {
        let Cover { leaping, sliding } = Cover::of(from.step_to(to, side));
        if sliding.any() && self.board.is_clear_between(from, to) {
            leaping | sliding
        } else {
            leaping
        }
    }

    /// The powers that the crowd on `post` lends. R5, R15: a King's only in a wilder game. R16: none
    /// from a chip.
    fn offered(&self, post: Square, crowd: &Crowd) -> Powers {
        if self.mildew[post] == Some(CHIP) { Powers::NONE } else { crowd.powers(self.rules.wilder) }
    }

    /// Whether any of the `wanted` powers is lent to the crowd on `square`.
    fn is_lent(&self, wanted: Powers, square: Square, crowd: &Crowd) -> bool {
        // R3
        let by_mates = || (self.offered(square, crowd) & wanted).any();
        // R4. Pins are not looked at. R5: only an officer's own power is lent.
        let by_guards = || {
            self.crowds_of(crowd.side).any(|(post, guards)| {
                let offered = self.offered(post, guards) & wanted;
                offered.any() && (offered & self.powers_leading(crowd.side, post, square)).any()
            })
        };
        self.rules.mates_lend && by_mates() || self.rules.guards_lend && by_guards()
    }

    /// The fourth switch: whether a `kind` may take what is on `to` with a borrowed power.
    fn may_capture_by_loan(&self, kind: Kind, to: Square, victims: &Crowd) -> bool {
        // R13
        let takes_lone_pawn = kind == Kind::PAWN && victims.units() == [Kind::PAWN];
        let is_unmoved =
            to.rank_for(victims.side) == 2 && self.unmoved[victims.side as usize][to.file as usize];
        match self.rules.captures {
            Captures::All => true,
            Captures::NotLonePawn => !takes_lone_pawn,
            Captures::NotUnmovedPawn => !(takes_lone_pawn && is_unmoved),
            Captures::NotByPawns => kind != Kind::PAWN,
            Captures::None => false,
        }
    }

    /// R7, but for the promotion.
    pub(super) fn pawn_can_step(&self, side: Side, from: Square, to: Square) -> bool {
        let captures = self.owner(to) == Some(!side);
        match from.step_to(to, side) {
            (0, 1) => !captures,
            (0, 2) => {
                !captures && from.rank_for(side) == 2 && self.board.is_clear_between(from, to)
            }
            (1, 1) => captures,
            _ => false,
        }
    }

    /// Whether a `kind` of the crowd on `from` can go to `to`, whatever becomes of its King.
    pub(super) fn can_go(&self, kind: Kind, from: Square, crowd: &Crowd, to: Square) -> bool {
        let side = crowd.side;
        let victims = match &self.board[to] {
            // R1
            Some(friends) if friends.side == side && !self.rules.crowds => return false,
            others => others.as_ref().filter(|others| others.side != side),
        };
        // R5
        if kind == Kind::KING {
            return from.touches(to);
        }
        // R8: the own power comes first, so no limit on loans touches what it allows.
        let leading = self.powers_leading(side, from, to);
        if (kind.power() & leading).any()
            || kind == Kind::PAWN && self.pawn_can_step(side, from, to)
        {
            return true;
        }
        // R6, R15
        let may_promote = self.rules.wilder && to.rank_for(side) == 8;
        if kind == Kind::PAWN && to.is_on_end_rank() && !may_promote {
            return false;
        }
        leading.any()
            && victims.is_none_or(|victims| self.may_capture_by_loan(kind, to, victims))
            && self.is_lent(leading, from, crowd)
    }

    /// Whether any unit on `from` could capture the King of `side`.
    pub(super) fn checks(&self, from: Square, side: Side) -> bool {
        let king = self.kings[side as usize];
        let enemies = self.board[from].as_ref().filter(|crowd| crowd.side != side);
        enemies.is_some_and(|crowd| crowd.kinds().any(|kind| self.can_go(kind, from, crowd, king)))
    }

    /// R10
    pub(super) fn is_in_check(&self, side: Side) -> bool {
        self.crowds_of(!side).any(|(from, _)| self.checks(from, side))
    }

    /// The model's one shortcut: a test that no move of this crowd fails, whatever else is moved or
    /// taken. It allows a King's or Pawn's steps, and each power that may be at hand, unobstructed.
    pub(super) fn range(&self, from: Square, crowd: &Crowd) -> impl Fn(&Square) -> bool + use<> {
        let (side, mut at_hand) = (crowd.side, crowd.powers(false));
        if self.rules.guards_lend {
            at_hand =
                self.crowds_of(side).fold(at_hand, |all, (_, crowd)| all | crowd.powers(false));
        }
        move |&to| {
            let step = from.step_to(to, side);
            let Cover { leaping, sliding } = Cover::of(step);
            from.touches(to) | (step == (0, 2)) | ((leaping | sliding) & at_hand).any()
        }
    }
}
