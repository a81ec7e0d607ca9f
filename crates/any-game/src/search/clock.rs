//! How a player's clock is shared out.

use std::num::NonZero;
use std::time::Duration;

use crate::AnyPosition;

/// The turns that a clock is expected to last, unless the time control says fewer.
const MOVES_TO_COME: u32 = 25;
/// A game that is played in series seldom gives a player more of them than this.
const SERIES_TO_COME: u32 = 6;

/// The clock of the player whose turn it is, whichever colour moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time that is left.
    pub remaining: Duration,
    /// What a turn adds to it.
    pub increment: Duration,
    /// The turns until the next time control, if there is one.
    pub turns_to_go: Option<NonZero<u32>>,
    /// What each move costs, besides the search.
    pub overhead: Duration,
}

impl Clock {
    /// How long to think about the whole turn that starts in `position`.
    pub fn allowance(&self, position: &AnyPosition) -> Duration {
        let usual = if position.series().is_some() { SERIES_TO_COME } else { MOVES_TO_COME };
        let turns = self.turns_to_go.map_or(usual, |turns| turns.get().min(usual));
        let lag = self.overhead.saturating_mul(position.plies_left());
        let left = self.remaining.saturating_sub(lag);
        let share = (left / turns).saturating_add(self.increment / 4 * 3);
        // The lag comes out of the share too, or it would drain the clock over a long game.
        share.saturating_sub(lag).max(left / turns / 4).min(left / 4 * 3)
    }
}
