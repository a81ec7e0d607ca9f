//! The sum of a match's games.

use std::collections::{BTreeMap, BTreeSet};

use board_core::{Color, Key, Legal, Variant};

use super::estimate::Samples;
use super::pairs::{Half, Pairs};
use super::{Ending, Estimate, Round, engine_color};

/// Games that agree in so many plies have the same opening.
const PLIES_OF_AN_OPENING: usize = 6;

/// The sum of some [`Round`]s. The order in which they are added makes no difference.
///
/// Rounds 1 and 2 are a pair, in which the engine has each colour once, and so are 3 and 4. The two
/// results are seldom independent, so an interval takes a pair as one sample.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Each ending that has occurred and how often, by its name.
    endings: BTreeMap<String, (Ending, u32)>,
    engine_wins: u32,
    /// How many games had each length.
    lengths: BTreeMap<usize, u32>,
    /// A hash of the moves of each different game.
    different: BTreeSet<Key>,
    /// And of each different opening.
    openings: BTreeSet<Key>,
    pairs: Pairs,
    /// Whether White's score too is counted by pairs.
    is_paired: bool,
}

impl Tally {
    /// Counts a round.
    pub fn add<V: Variant>(&mut self, round: &Round<V>) {
        let ending = round.ending;
        self.endings.entry(ending.to_string()).or_insert((ending, 0)).1 += 1;
        self.engine_wins += u32::from(ending.winner() == Some(engine_color(round.number)));
        let moves = || round.game.moves();
        let hash = |key: Key, mv: Legal<'_, V>| key.with_value(mv.to_bits().into());
        *self.lengths.entry(moves().len()).or_default() += 1;
        let key = moves().fold(Key::ZERO, hash);
        self.different.insert(key);
        self.pairs.add(round.seed, round.number, Half { winner: ending.winner(), moves: key });
        self.is_paired |= round.is_paired;
        let opening = moves().take(round.given_plies + PLIES_OF_AN_OPENING);
        self.openings.insert(opening.fold(Key::ZERO, hash));
    }

    /// The number of games.
    pub fn games(&self) -> u32 {
        self.lengths.values().sum()
    }

    /// The games that this player won.
    pub fn wins(&self, player: Color) -> u32 {
        let won = self.endings().filter(|(ending, _)| ending.winner() == Some(player));
        won.map(|(_, games)| games).sum()
    }

    /// The games that were drawn, the [adjudicated](Self::adjudicated) ones among them.
    pub fn draws(&self) -> u32 {
        self.games() - self.decisive()
    }

    /// The games that were called drawn before the rules ended them.
    pub fn adjudicated(&self) -> u32 {
        let endings = self.endings().filter(|(ending, _)| matches!(ending, Ending::Adjudicated(_)));
        endings.map(|(_, games)| games).sum()
    }

    /// Each ending that has occurred, and in how many games.
    pub fn endings(&self) -> impl Iterator<Item = (Ending, u32)> {
        self.endings.values().copied()
    }

    /// The games that repeat another one move for move.
    pub fn duplicates(&self) -> u32 {
        self.games() - self.different.len() as u32
    }

    /// In how many ways the games began: their first six plies, after the match's own opening.
    pub fn openings(&self) -> u32 {
        self.openings.len() as u32
    }

    /// The games won by the first of the match's two levels, engines or players.
    pub fn engine_wins(&self) -> u32 {
        self.engine_wins
    }

    /// The games won by its opponent.
    pub fn opponent_wins(&self) -> u32 {
        self.decisive() - self.engine_wins
    }

    /// The whole pairs in which the engine scored 0, ½, 1, 1½ and 2 points.
    pub fn pentanomial(&self) -> [u32; 5] {
        self.pairs.samples(engine_color).pairs
    }

    /// The length of each game in plies, the shortest first.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        self.lengths.iter().flat_map(|(&plies, &games)| std::iter::repeat_n(plies, games as usize))
    }

    /// The White player's share of the points, from 0 to 1.
    ///
    /// A duplicate counts towards the share, but is no new evidence: the interval is as wide as it
    /// would be for the different games alone. Between equal levels with no random plies the games
    /// are independent, and each is a sample.
    pub fn white_score(&self) -> Estimate {
        if self.is_paired {
            return Estimate::of(self.pairs.samples(|_| Color::White), self.pair_weight());
        }
        let games = [self.wins(Color::Black), self.draws(), self.wins(Color::White)];
        Estimate::of(Samples { games, ..Samples::default() }, self.weight(self.games()))
    }

    /// The first level's, engine's or player's share of the points, from 0 to 1.
    pub fn engine_score(&self) -> Estimate {
        Estimate::of(self.pairs.samples(engine_color), self.pair_weight())
    }

    /// By how many Elo points the first level is stronger than its opponent. It can be infinite.
    pub fn elo_difference(&self) -> Estimate {
        self.engine_score().in_elo()
    }

    fn decisive(&self) -> u32 {
        self.wins(Color::White) + self.wins(Color::Black)
    }

    /// How much each pair counts as evidence. A game that repeats its own partner is left out of
    /// this, since the two are one sample already.
    pub(super) fn pair_weight(&self) -> f64 {
        self.weight(self.games() - self.pairs.identical())
    }

    /// The share of so many games that are different.
    fn weight(&self, games: u32) -> f64 {
        self.different.len() as f64 / f64::from(games.max(1))
    }
}

impl<V: Variant> FromIterator<Round<V>> for Tally {
    fn from_iter<I: IntoIterator<Item = Round<V>>>(rounds: I) -> Self {
        let mut tally = Self::default();
        rounds.into_iter().for_each(|round| tally.add(&round));
        tally
    }
}
