//! The endings that depend on the moves, the clock, the material or the history.

use board_core::{Bitboard, Color, Draw, Outcome, Win};

use crate::definition::settings::Verdict;
use crate::{BoardSize, Position, Series};

/// The whole series with no capture and no Pawn move after which a draw may be claimed (S7).
const SERIES_WITHOUT_PROGRESS: u32 = 10;

impl<G: BoardSize> Position<G> {
    /// How the game ends if the side to move has no move.
    pub(crate) fn outcome_without_moves(&self) -> Outcome {
        let (rules, side) = (&self.rules.settings, self.board.side);
        match (self.is_check(), rules.checkmate, rules.stalemate) {
            (true, Verdict::Loss, _) => Outcome::Win(!side, Win::Checkmate),
            (false, _, Verdict::Draw) => Outcome::Draw(Draw::Stalemate),
            (true, verdict, _) | (false, _, verdict) => verdict.for_player(side),
        }
    }

    /// The draw that ends the game at once, though there are moves.
    pub(crate) fn draw_by_rule(&self) -> Option<Draw> {
        if self.rules.series() != Some(Series::Orthodox) && self.has_dead_material() {
            return Some(Draw::InsufficientMaterial);
        }
        // As in orthodox chess, what may be claimed at fifty moves is automatic at seventy-five.
        let moves = self.move_rule().filter(|moves| self.board.counters.clock() >= 3 * moves)?;
        Some(if moves == 50 { Draw::SeventyFiveMoves } else { Draw::NoProgress })
    }

    /// `nMoveRule`, where it applies. Series have draws of their own.
    #[inline]
    pub(crate) fn move_rule(&self) -> Option<u32> {
        Some(self.rules.settings.move_rule)
            .filter(|&moves| moves > 0 && self.rules.series().is_none())
    }

    /// `nFoldRule` and `nFoldValue`, where they apply.
    #[inline]
    pub(crate) fn fold_rule(&self) -> Option<(u32, Verdict)> {
        let rules = &self.rules.settings;
        Some((rules.fold_rule, rules.fold?)).filter(|rule| rule.0 > 0 && rules.series.is_none())
    }

    pub(crate) fn outcome_of_repeating(&self, times: u32) -> Option<Outcome> {
        match self.fold_rule()? {
            (3, Verdict::Draw) => (times >= 5).then_some(Outcome::Draw(Draw::FivefoldRepetition)),
            (limit, Verdict::Draw) => {
                (times >= limit + 2).then_some(Outcome::Draw(Draw::Repetition))
            }
            (limit, verdict) => (times >= limit).then(|| verdict.for_player(self.board.side)),
        }
    }

    pub(crate) fn claim_after(&self, times: u32) -> Option<Draw> {
        let clock = self.board.counters.clock();
        if let Some((limit, Verdict::Draw)) = self.fold_rule().filter(|rule| times >= rule.0) {
            Some(if limit == 3 { Draw::ThreefoldRepetition } else { Draw::Repetition })
        } else if let Some(moves) = self.move_rule().filter(|moves| clock >= 2 * moves) {
            Some(if moves == 50 { Draw::FiftyMoves } else { Draw::NoProgress })
        } else {
            let is_due = self.board.moves_made == 0 && clock >= SERIES_WITHOUT_PROGRESS;
            (is_due && self.rules.settings.has_series_of_one_color()).then_some(Draw::NoProgress)
        }
    }

    /// Whether there are orthodox Kings, and at most one Knight or some Bishops of one colour, in a
    /// game that only a mate can win (R14, S7).
    #[inline]
    pub(crate) fn has_dead_material(&self) -> bool {
        let (game, units) = (self.game(), &self.board.units);
        let Some([knights, bishops]) = game.minor_pieces else { return false };
        let kings = units.kinds[0];
        if units.occupied().without(kings | units.of_kinds(knights) | units.of_kinds(bishops)).any()
            || !kings.several()
        {
            return false;
        }
        let count = |slots| units.count(Color::White, slots) + units.count(Color::Black, slots);
        let others = count((1..self.rules.kinds().len()).collect());
        let dark: Bitboard<G> =
            units.of_kinds(bishops).into_iter().filter(|it| it.is_dark()).collect();
        let are_alike = (dark.is_empty() || dark == units.of_kinds(bishops))
            && !self.rules.settings.has_series_of_one_color();
        others == count(bishops) && are_alike
            || others <= 1 && others == count(knights) + count(bishops)
    }
}
