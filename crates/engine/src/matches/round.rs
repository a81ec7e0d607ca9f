//! One game of a match.

use board_core::{ByColor, Color, Game, Variant};

use super::{Ending, engine_color};
use crate::{Level, Score};

/// One finished game of a [`Match`](super::Match).
///
/// Two are equal if all but their [scores](Self::scores) are, since one that is resumed has none.
#[derive(Clone, Debug)]
pub struct Round<V: Variant> {
    pub(super) number: u32,
    /// The match's seed, which tells this round's pair from that of another match.
    pub(super) seed: u64,
    /// Whether White's result hangs on more than chance: on the random opening that the pair
    /// shares, or on which level has White.
    pub(super) is_paired: bool,
    pub(super) game: Game<V>,
    /// The plies that every round of the match begins with.
    pub(super) given_plies: usize,
    pub(super) ending: Ending,
    pub(super) levels: ByColor<Level>,
    pub(super) scores: Vec<Option<Score>>,
}

impl<V: Variant> Round<V> {
    /// Its number in the match.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The game, with the moves of the match's opening.
    pub fn game(&self) -> &Game<V> {
        &self.game
    }

    /// How it ended.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The level that the match set for a player's engine.
    pub fn level(&self, player: Color) -> Level {
        self.levels[player]
    }

    /// The colour of the match's first engine or player: White in the odd rounds.
    pub fn engine_color(&self) -> Color {
        engine_color(self.number)
    }

    /// For each ply of the game, what its player thought the position before it was worth.
    ///
    /// The opening's plies have no score, and of plies that were chosen together only the first has.
    pub fn scores(&self) -> &[Option<Score>] {
        &self.scores
    }
}

impl<V: Variant> PartialEq for Round<V> {
    fn eq(&self, other: &Self) -> bool {
        (self.number, self.ending, self.levels) == (other.number, other.ending, other.levels)
            && self.game == other.game
    }
}

impl<V: Variant> Eq for Round<V> {}
