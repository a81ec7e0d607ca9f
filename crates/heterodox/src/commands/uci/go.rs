//! The `go` command, and how a clock is shared out.

use std::num::{IntErrorKind, NonZero};
use std::time::Duration;

use any_game::AnyPosition;
use any_game::board_core::{ByColor, Color, excerpt};
use any_game::engine::Limits;

use crate::limit_args::LimitArgs;

/// The turns that a clock is expected to last, unless the time control says fewer.
const MOVES_TO_COME: u32 = 25;
/// A game that is played in series seldom gives a player more of them than this.
const SERIES_TO_COME: u32 = 6;

/// A move may take so many times its share of the clock.
const OVERRUN: u32 = 4;

#[derive(Default)]
pub(super) struct Go {
    /// The limits that do not come from a clock.
    pub fixed: LimitArgs,
    clocks: ByColor<Option<Duration>>,
    increments: ByColor<Duration>,
    moves_to_go: Option<NonZero<u32>>,
    pub is_infinite: bool,
    pub is_ponder: bool,
    /// The only first moves to consider, unless it is empty.
    pub root_moves: Vec<String>,
    /// The depth to count the moves to, in the place of a search.
    pub perft: Option<u64>,
    /// The most moves of a mate that is to be proved.
    pub mate: Option<u32>,
}

impl Go {
    /// Reads what it can, and says what was first wrong. A client waits for a move in any case.
    pub(super) fn read<'w>(words: impl Iterator<Item = &'w str>) -> (Self, Option<String>) {
        let (mut go, mut fault, mut is_listing) = (Self::default(), None, false);
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            match (word, Self::setter(word)) {
                ("infinite", _) => go.is_infinite = true,
                ("ponder", _) => go.is_ponder = true,
                ("searchmoves", _) => is_listing = true,
                (_, Some(set)) => match words.peek().copied().and_then(amount) {
                    Some(amount) => {
                        set(&mut go, amount);
                        words.next();
                    }
                    None => fault = fault.or_else(|| Some(format!("{word} needs a whole number"))),
                },
                _ if is_listing => go.root_moves.push(word.to_owned()),
                _ => fault = fault.or_else(|| Some(format!("go has no \"{}\"", excerpt(word)))),
            }
        }
        (go, fault)
    }

    /// How the number after a word is used, if the word takes one.
    fn setter(word: &str) -> Option<fn(&mut Self, u64)> {
        fn small(amount: u64) -> u32 {
            amount.try_into().unwrap_or(u32::MAX)
        }
        Some(match word {
            "movetime" => |go, ms| go.fixed.movetime = Some(ms),
            "depth" => |go, plies| go.fixed.depth = Some(small(plies)),
            "nodes" => |go, nodes| go.fixed.nodes = Some(nodes),
            "mate" => |go, moves| go.set_mate(small(moves)),
            "perft" => |go, plies| go.perft = Some(plies),
            "wtime" => |go, ms| go.clocks[Color::White] = Some(Duration::from_millis(ms)),
            "btime" => |go, ms| go.clocks[Color::Black] = Some(Duration::from_millis(ms)),
            "winc" => |go, ms| go.increments[Color::White] = Duration::from_millis(ms),
            "binc" => |go, ms| go.increments[Color::Black] = Duration::from_millis(ms),
            "movestogo" => |go, moves| go.moves_to_go = NonZero::new(small(moves)),
            _ => return None,
        })
    }

    /// Where the solver proves no mate, a move is still wanted, and a search as deep as the mate gives it.
    fn set_mate(&mut self, moves: u32) {
        self.mate = Some(moves);
        self.fixed.depth.get_or_insert(moves.saturating_mul(2));
    }

    /// The limits on the whole turn that starts here. The clock is the player's, not the side's.
    pub(super) fn limits(&self, position: &AnyPosition, overhead: Duration) -> Limits {
        let player = position.player();
        let Some(remaining) = self.clocks[player] else { return self.fixed.limits() };
        let usual = if position.series().is_some() { SERIES_TO_COME } else { MOVES_TO_COME };
        let turns = self.moves_to_go.map_or(usual, |turns| turns.get().min(usual));
        let lag = overhead.saturating_mul(position.plies_left());
        let left = remaining.saturating_sub(lag);
        let share = (left / turns).saturating_add(self.increments[player] / 4 * 3);
        // The lag comes out of the share too, or it would drain the clock over a long game.
        let share = share.saturating_sub(lag).max(left / turns / 4).min(left / 4 * 3);

        let limits = self.fixed.given().unwrap_or_default();
        // A hard move may take more than its share. The series player takes all that it is given.
        let most = if position.series().is_some() {
            share
        } else {
            share.saturating_mul(OVERRUN).min(left / 3).max(share)
        };
        match limits.time() {
            Some(movetime) => limits.with_time(movetime.min(share)),
            None => limits.with_soft_time(share).with_time(most),
        }
    }
}

/// A whole number. A clock that has run out is negative, and counts as zero.
fn amount(word: &str) -> Option<u64> {
    match word.parse::<i64>() {
        Ok(number) => Some(number.try_into().unwrap_or(0)),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(u64::MAX),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(command: &str, position: &AnyPosition) -> u128 {
        let (go, fault) = Go::read(command.split(' '));
        assert_eq!(fault, None);
        let limits = go.limits(position, Duration::from_millis(10));
        limits.soft_time().or(limits.time()).unwrap().as_millis()
    }

    #[test]
    fn a_hard_move_may_take_more_than_its_share() {
        let position = AnyPosition::start("chess".parse().unwrap());
        for (command, most) in
            [("wtime 25010", 3960), ("wtime 3010 winc 1000", 1000), ("wtime 1010 movestogo 1", 750)]
        {
            let limits =
                Go::read(command.split(' ')).0.limits(&position, Duration::from_millis(10));
            assert_eq!(limits.time(), Some(Duration::from_millis(most)), "{command}");
        }
    }

    #[test]
    fn a_series_is_paid_for_by_its_player() {
        // White is to move, at the first of the Black player's four plies.
        let fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 4";
        let position = AnyPosition::from_fen("progressive".parse().unwrap(), fen).unwrap();
        assert_eq!(time("wtime 900000 btime 6040 winc 5000 binc 400", &position), 1000 + 300 - 40);
        assert_eq!(time("wtime 900000 btime 40", &position), 0);
    }

    #[test]
    fn no_search_takes_the_whole_clock() {
        let position = AnyPosition::start("zero-relay".parse().unwrap());
        for (command, expected) in [
            ("wtime 25010", 1000 - 10),
            ("wtime 210", 2),
            ("wtime 25010 movetime 70", 70),
            ("wtime 25010 movestogo 0", 1000 - 10),
            ("wtime 1010 movestogo 1", 750),
            ("wtime 110 winc 60000", 75),
            ("wtime -5 winc 60000", 0),
            ("btime 5", 1000),
        ] {
            assert_eq!(time(command, &position), expected, "{command}");
        }
    }
}
