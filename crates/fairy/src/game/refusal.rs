//! Saying why a move is illegal.

use board_core::cpu::Portable;
use board_core::{
    Attempt, Color, Geometry, Move, MoveKind, MoveSet, Outcome, Reason, Square, Variant, Wing,
    attacks,
};

use super::attack::is_in_check;
use super::lending;
use crate::definition::settings::RelayCaptures;
use crate::tables::Slot;
use crate::{BoardSize, Position, Role};

type Why<G> = Option<Reason<Position<G>>>;

/// Why a move is illegal, by a rule that only defined games have. It comes as [`Reason::Rule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message names its fields")]
pub enum Refusal<G: Geometry> {
    /// A rule of the game's own has ended it, and no move is left.
    #[error("the game is over: {0}")]
    GameOver(Outcome),
    /// `mustCapture`.
    #[error("a capture is possible, so one must be made")]
    MustCapture,
    /// `checking`.
    #[error("it would give check, which this game forbids")]
    GivesCheck,
    /// S4.
    #[error("it would give check, which only the last move of a series may")]
    EarlyCheck,
    /// `mobilityRegion`.
    #[error("{0} is outside the region that the unit may move in")]
    OutsideRegion(Square<G>),
    /// `immobilityIllegal`.
    #[error("the unit could never move again from {0}")]
    Immobile(Square<G>),
    /// It must promote, and the rules or `promotionLimit` leave it no choice.
    #[error("the unit must promote on {0}, and there is nothing that it may become")]
    NothingToBecome(Square<G>),
    /// `promotionLimit`.
    #[error("the side has as many units of that kind as it may promote to: {0}")]
    PromotionLimit(u32),
    /// `borrowers`.
    #[error("this kind may not borrow a move")]
    NoBorrower,
    /// R6.
    #[error("a borrowed move may not take a Pawn to an end rank, or where it promotes")]
    PawnToEndRank,
    /// `relayCaptures = not-lone-pawn`.
    #[error("a Pawn may not take a lone Pawn with a borrowed move")]
    LonePawn,
    /// `relayCaptures = not-by-pawns`.
    #[error("a Pawn may not capture with a borrowed move")]
    BorrowedPawnCapture,
    /// `relayCaptures = none`.
    #[error("no unit may capture with a borrowed move")]
    BorrowedCapture,
    /// O4 and O5.
    #[error("the unit on {origin} is on the Road, and no Tornado leads to {target}")]
    NoTornado { origin: Square<G>, target: Square<G> },
    /// The King or its partner is on the Road.
    #[error("the unit on {0} is on the Road, and so may not castle")]
    CastlingFromRoad(Square<G>),
    /// `roadShifts` is not set.
    #[error("the Road does not shift in this game")]
    FixedRoad,
    /// O10.
    #[error("{0} is not on the Road")]
    NotRoad(Square<G>),
    /// O10.
    #[error("the Road shifts by one King's step, to a square that is not Road, and {0} is none")]
    ShiftTarget(Square<G>),
    /// O10.
    #[error("the Road shifts only between empty squares, and {0} is occupied")]
    ShiftOccupied(Square<G>),
    /// O10.
    #[error("the King is in check, and a shift never answers a check")]
    ShiftInCheck,
    /// O11.
    #[error("the Road rests after a shift, so {0} may not shift it now")]
    Resting(Color),
}

impl<G: BoardSize> Position<G> {
    pub(crate) fn refusal(&self, attempt: Attempt<Self>) -> Why<G> {
        if let Some(outcome) = self.board.ending {
            return Some(Reason::Rule(Refusal::GameOver(outcome)));
        }
        match attempt {
            Attempt::Unit { role, origin, target } => {
                self.against_unit(self.game().slot(role)?, origin, target)
            }
            Attempt::Castle(wing) => self.against_castling(wing),
            Attempt::Terrain { origin, target } => {
                self.against_shift(origin, target).map(Reason::Rule)
            }
            Attempt::Promotion { role, .. } => self.against_promotion(role).map(Reason::Rule),
            _ => None,
        }
    }

    fn against_unit(&self, slot: Slot, origin: Square<G>, target: Square<G>) -> Why<G> {
        let (game, board, side) = (self.game(), &self.board, self.board.side);
        let (units, kind) = (&board.units, &game.armies[side].kinds[slot]);
        let (plain, initial) = board.own_targets(Portable, game, (slot, kind), origin);
        let is_en_passant = board.en_passant_targets(game, slot, origin).contains(target);
        let borrows = game.armies[side].borrowers.has(slot);
        let present = units.kinds_at(origin, game.definition.kinds().len());
        let loans = lending::loans(Portable, game, units, side, (origin, present));
        let borrowed = board.borrowed_targets(game, (slot, kind), origin, loans);
        if is_en_passant || (plain | initial | borrowed).contains(target) {
            let how = if is_en_passant { MoveKind::EnPassant } else { MoveKind::Plain };
            let mv = MoveSet::from_square(kind.role, origin, target.into())
                .of_kind(how)
                .moves()
                .next()?;
            let is_zone = game.armies[side].promotion_zone.contains(target)
                && game.settings().promoting[side].contains(game.definition.kinds()[slot].piece);
            let stuck =
                if is_zone { Refusal::NothingToBecome(target) } else { Refusal::Immobile(target) };
            // If nothing else forbids it, it is the promotion that gives a check.
            let last = if kind.resting.contains(target) { self.no_checks() } else { stuck };
            return self.against_move(mv).or(Some(Reason::Rule(last)));
        }

        let is_meant = |&wing: &Wing| {
            let castle =
                board.castle(game, wing).filter(|_| game.armies[side].castling_king.has(slot));
            castle.is_some_and(|it| {
                it.king == origin && [it.king_target, it.partner].contains(&target)
            })
        };
        let own = units.reach(Portable, kind, origin, units.occupied());
        let rule = if let Some(wing) = Wing::ALL.into_iter().find(is_meant) {
            return self.against_castling(wing);
        } else if !kind.region.contains(target) {
            Refusal::OutsideRegion(target)
        } else if units.road.contains(origin) {
            Refusal::NoTornado { origin, target }
        } else if !(loans & board.open_squares(game)).either().contains(target) {
            let is_own_unit =
                (own | loans).either().contains(target) && units.colors[side].contains(target);
            return (is_own_unit && !game.settings().crowds).then_some(Reason::OwnUnit(target));
        } else if !borrows {
            Refusal::NoBorrower
        } else if !kind.loan_limits.quiet.contains(target) {
            Refusal::PawnToEndRank
        } else {
            match game.settings().relay_captures {
                RelayCaptures::None => Refusal::BorrowedCapture,
                RelayCaptures::NotByPawns => Refusal::BorrowedPawnCapture,
                _ => Refusal::LonePawn,
            }
        };
        Some(Reason::Rule(rule))
    }

    /// The duty that a move fails, though its unit moves that way.
    fn against_move(&self, mv: Move<Self>) -> Why<G> {
        let (game, side, mut units) = (self.game(), self.board.side, self.board.units.clone());
        self.board.move_units(game, &mut units, mv);
        let is_capture = units.colors[!side] != self.board.units.colors[!side]
            || mv.kind() == MoveKind::EnPassant;
        if is_in_check(game, &units, side) {
            Some(Reason::KingInCheck)
        } else if !is_capture && self.must_capture() {
            Some(Reason::Rule(Refusal::MustCapture))
        } else if self.board.bars_checks(game) && is_in_check(game, &units, !side) {
            Some(Reason::Rule(self.no_checks()))
        } else {
            None
        }
    }

    fn must_capture(&self) -> bool {
        self.rules.settings.must_capture && self.legal_moves().iter().any(|mv| mv.is_capture())
    }

    fn no_checks(&self) -> Refusal<G> {
        if self.rules.settings.checking { Refusal::EarlyCheck } else { Refusal::GivesCheck }
    }

    fn against_castling(&self, wing: Wing) -> Why<G> {
        let (game, board) = (self.game(), &self.board);
        let Some(castle) = board.castle(game, wing) else {
            return game
                .settings()
                .castling
                .then_some(Reason::NoCastlingRight { side: board.side, wing });
        };
        let in_check = || self.kings(board.side).first().filter(|_| self.is_check());
        (board
            .castler_on_road(castle)
            .map(|square| Reason::Rule(Refusal::CastlingFromRoad(square))))
        .or_else(|| (castle.path() & self.occupied()).first().map(Reason::CastlingBlocked))
        .or_else(|| {
            in_check()
                .or_else(|| board.attacked_on_the_way(game, castle))
                .map(Reason::CastlingAttacked)
        })
        .or_else(|| self.against_move(board.written_castling(game, castle)?.moves().next()?))
    }

    fn against_shift(&self, origin: Square<G>, target: Square<G>) -> Option<Refusal<G>> {
        let road = self.board.units.road;
        let occupied =
            [origin, target].into_iter().find(|&square| self.occupied().contains(square));
        let rules = [
            (!self.rules.settings.has_shifts(), Refusal::FixedRoad),
            (!road.contains(origin), Refusal::NotRoad(origin)),
            (!attacks::king(origin).without(road).contains(target), Refusal::ShiftTarget(target)),
            (occupied.is_some(), Refusal::ShiftOccupied(occupied.unwrap_or(target))),
            (self.is_check(), Refusal::ShiftInCheck),
            (self.board.is_resting, Refusal::Resting(self.board.side)),
            (self.must_capture(), Refusal::MustCapture),
        ];
        rules.into_iter().find(|rule| rule.0).map(|rule| rule.1)
    }

    fn against_promotion(&self, role: Role) -> Option<Refusal<G>> {
        let mut promotions =
            self.game().armies[self.board.side].kinds.iter().flat_map(|kind| &kind.promotions);
        let promotion = promotions.find(|it| self.san_letter(it.role) == self.san_letter(role))?;
        let count = self.board.units.count(self.board.side, promotion.counted);
        let limit = promotion.limit.filter(|&limit| count >= limit as usize);
        limit
            .map(Refusal::PromotionLimit)
            .or(self.board.bars_checks(self.game()).then(|| self.no_checks()))
    }
}
