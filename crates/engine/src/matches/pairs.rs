//! The results of a match's rounds, two by two.

use std::collections::BTreeMap;

use board_core::{Color, Key};

use super::estimate::Samples;

/// One round of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Half {
    pub(super) winner: Option<Color>,
    /// A hash of its moves.
    pub(super) moves: Key,
}

/// Rounds that come in any order, each joined to its partner when that comes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pairs {
    /// How many pairs had each two winners, the odd round's first.
    whole: BTreeMap<[Option<Color>; 2], u32>,
    /// The pairs that are the same game twice.
    identical: u32,
    /// The rounds that lack a partner, by their match's seed and their number.
    single: BTreeMap<(u64, u32), Vec<Half>>,
}

impl Pairs {
    pub(super) fn add(&mut self, seed: u64, number: u32, half: Half) {
        let is_odd = number % 2 == 1;
        let partner = (seed, if is_odd { number.wrapping_add(1) } else { number.wrapping_sub(1) });
        let Some(other) = self.single.get_mut(&partner).and_then(Vec::pop) else {
            return self.single.entry((seed, number)).or_default().push(half);
        };
        if self.single[&partner].is_empty() {
            self.single.remove(&partner);
        }
        let pair = if is_odd { [half, other] } else { [other, half] };
        *self.whole.entry(pair.map(|half| half.winner)).or_default() += 1;
        self.identical += u32::from(half.moves == other.moves);
    }

    pub(super) fn identical(&self) -> u32 {
        self.identical
    }

    /// The results of the player who has `color_in(number)` in each round.
    pub(super) fn samples(&self, color_in: impl Fn(u32) -> Color) -> Samples {
        let half_points = |number, winner: Option<Color>| {
            winner.map_or(1, |winner| if winner == color_in(number) { 2 } else { 0 })
        };
        let mut samples = Samples::default();
        for (&[odd, even], pairs) in &self.whole {
            samples.pairs[half_points(1, odd) + half_points(2, even)] += pairs;
        }
        for (&(_, number), halves) in &self.single {
            halves.iter().for_each(|half| samples.games[half_points(number, half.winner)] += 1);
        }
        samples
    }
}
