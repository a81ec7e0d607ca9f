//! The endings that need no look at the moves: extinction, the flag, and the count of checks.

use core::ops::ControlFlow::{Break, Continue};

use board_core::{Color, Draw, Outcome, Win};

use super::attack::{is_attacked, is_in_check};
use super::board::{Board, MoveSet};
use super::en_passant::DoubleSteps;
use super::generator;
use crate::BoardSize;
use crate::definition::settings::Verdict;
use crate::tables::Tables;

impl Verdict {
    /// The outcome when it befalls `color` by a rule of the game's own.
    pub(crate) fn for_player(self, color: Color) -> Outcome {
        match self {
            Self::Win => Outcome::Win(color, Win::Rule),
            Self::Loss => Outcome::Win(!color, Win::Rule),
            Self::Draw => Outcome::Draw(Draw::Rule),
        }
    }
}

impl<G: BoardSize> Board<G> {
    /// Sets the ending, once all else is in place.
    #[inline(always)]
    pub(crate) fn find_ending(&mut self, game: &Tables<G>) {
        let mover = self.last_mover();
        let has_flag = (game.armies[mover].flag_region | game.armies[!mover].flag_region)
            & self.units.occupied();
        let mut ending = self.extinction(game);
        if ending.is_none() && has_flag.any() {
            ending = self.flag(game);
        }
        if ending.is_none() && game.settings().check_counting {
            let winner = [mover, !mover].into_iter().find(|&color| self.checks_left[color] == 0);
            ending = winner.map(|winner| Verdict::Win.for_player(winner));
        }
        if ending.is_some() {
            (self.ending, self.double_steps) = (ending, DoubleSteps::NONE);
        }
    }

    #[inline(always)]
    pub(crate) fn last_mover(&self) -> Color {
        if self.moves_made > 0 { self.side } else { !self.side }
    }

    #[inline(always)]
    fn extinction(&self, game: &Tables<G>) -> Option<Outcome> {
        let (rules, mover) = (game.settings(), self.last_mover());
        let most = rules.extinction_count as usize;
        for color in [mover, !mover] {
            // With a claim, the side that has just been bared gets a move to bare the other.
            let reprieve = u32::from(rules.extinction_claim && color != mover);
            let fewest_enemies = (rules.extinction_opponent_count + reprieve) as usize;
            for &group in &game.mortal {
                if self.units.has_at_most(color, group, most)
                    && self.units.count(!color, group) >= fewest_enemies
                {
                    return rules.extinction.map(|verdict| verdict.for_player(color));
                }
            }
        }
        None
    }

    #[inline(never)]
    fn flag(&self, game: &Tables<G>) -> Option<Outcome> {
        let (rules, side) = (game.settings(), self.side);
        let holds_flag = |color| self.holds_flag(game, color);
        if self.moves_made > 0 {
            let is_due = !rules.flag_move || rules.flag_safe;
            return (is_due && holds_flag(side)).then(|| Verdict::Win.for_player(side));
        }
        // Between Kings it is a race, in which only Black, who started second, has a last move.
        let races = |color| {
            let is_king =
                !rules.flag_piece[color].has_any() && game.armies[color].flag_pieces.has(0);
            rules.flag_move && is_king && game.royalty.any()
        };
        if (rules.flag_move || rules.flag_safe) && holds_flag(side) {
            let may_tie = (side == Color::White && races(!side)) || !rules.flag_move;
            let verdict = if may_tie && holds_flag(!side) { Verdict::Draw } else { Verdict::Win };
            return Some(verdict.for_player(side));
        }
        let is_due = !rules.flag_move || rules.flag_safe || races(side);
        let may_draw_level = || side == Color::Black && races(side) && self.may_reach_flag(game);
        (is_due && holds_flag(!side) && !may_draw_level()).then(|| Verdict::Loss.for_player(side))
    }

    fn holds_flag(&self, game: &Tables<G>, color: Color) -> bool {
        let (rules, army, units) = (game.settings(), &game.armies[color], &self.units);
        let holders = units.of(color, army.flag_pieces) & army.flag_region;
        let is_blocked =
            rules.flag_blocked_win && army.flag_region.without(units.occupied()).is_empty();
        let needed = rules.flag_count as usize;
        // With a last move, a holder that has outlasted it need not be safe. Nor need any, if there
        // is one to spare.
        let must_be_safe = rules.flag_safe
            && (!rules.flag_move || color == self.last_mover())
            && holders.len() == needed;
        holders.any()
            && (holders.len() >= needed || is_blocked)
            && !(must_be_safe && holders.into_iter().any(|at| is_attacked(game, units, !color, at)))
    }

    /// Whether the King of the side to move can reach its flag with this move. In a series of one
    /// colour it has more, so the race goes on.
    fn may_reach_flag(&self, game: &Tables<G>) -> bool {
        let flag = game.armies[self.side].flag_region;
        let mut arrives = |moves: MoveSet<G>| {
            let is_king = moves.role() == Some(game.role(0));
            if is_king && (moves.targets() & flag).any() { Break(()) } else { Continue(()) }
        };
        game.settings().has_series_of_one_color()
            || (!is_in_check(game, &self.units, self.side)
                && generator::visit(game, self, &mut arrives).is_break())
    }
}
