//! The sequential probability ratio test, which ends a match as soon as its games allow.

use super::Tally;

/// The chance of each kind of wrong verdict.
const ERROR_RATE: f64 = 0.05;

/// A test of whether the engine leads its opponent by `elo1` (H1) rather than by `elo0` (H0).
///
/// It is the generalised test on the [results of pairs](Tally::pentanomial), in logistic Elo. If
/// either is true, the verdict is wrong about one time in twenty.
///
/// ```
/// use engine::Level;
/// use engine::matches::{Hypothesis, Match, Sprt, Tally};
///
/// let contest = Match::new(oz_septimal::Game::default()).with_nodes(300).with_levels(Level::MAX, Level::MIN);
/// let (sprt, mut tally) = (Sprt::new(0.0, 200.0).unwrap(), Tally::default());
/// while sprt.verdict(&tally).is_none() {
///     tally.add(&contest.play(tally.games() + 1));
/// }
/// assert_eq!(sprt.verdict(&tally), Some(Hypothesis::H1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elo: [f64; 2],
}

/// What an [`Sprt`] accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hypothesis {
    /// The lead is the lower one, or less.
    H0,
    /// The lead is the higher one, or more.
    H1,
}

impl Sprt {
    /// The furthest from zero that a hypothesis can be.
    pub const MAX_ELO: f64 = 1000.0;

    /// The test, if `elo0` is less than `elo1` and both are within [`Self::MAX_ELO`].
    pub fn new(elo0: f64, elo1: f64) -> Option<Self> {
        (-Self::MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= Self::MAX_ELO)
            .then_some(Self { elo: [elo0, elo1] })
    }

    /// The leads of H0 and of H1.
    pub fn elo(self) -> [f64; 2] {
        self.elo
    }

    /// How far from zero the [ratio](Self::log_likelihood_ratio) must be for a verdict.
    pub fn bound(self) -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The evidence for H1, or if negative for H0. It comes from whole pairs, and a game that
    /// repeats another adds none.
    pub fn log_likelihood_ratio(self, tally: &Tally) -> f64 {
        self.ratio(tally.pentanomial().map(|pairs| f64::from(pairs) * tally.pair_weight()))
    }

    /// The hypothesis that these games accept, if they are enough.
    pub fn verdict(self, tally: &Tally) -> Option<Hypothesis> {
        let ratio = self.log_likelihood_ratio(tally);
        (ratio.abs() >= self.bound()).then_some(if ratio > 0.0 {
            Hypothesis::H1
        } else {
            Hypothesis::H0
        })
    }

    /// For so many results of each kind, in even steps from no points to all.
    pub(super) fn ratio<const N: usize>(self, results: [f64; N]) -> f64 {
        if results == [0.0; N] {
            return 0.0;
        }
        let [h0, h1] =
            self.elo.map(|elo| log_likelihood(results, 1.0 / (1.0 + 10_f64.powf(-elo / 400.0))));
        h1 - h0
    }
}

/// The greatest log-likelihood of the results among all odds with this mean `score`, less a constant.
///
/// By a Lagrange multiplier λ, those odds are the results' shares over 1 + λ(points − score).
fn log_likelihood<const N: usize>(results: [f64; N], score: f64) -> f64 {
    // A result that has not occurred must stay possible. Fishtest gives it the same count.
    let terms: [_; N] =
        std::array::from_fn(|kind| (results[kind].max(1e-3), kind as f64 / (N - 1) as f64 - score));
    let (mut low, mut high) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..40 {
        let lambda = (low + high) / 2.0;
        let excess: f64 = terms.iter().map(|(count, gap)| count * gap / (1.0 + lambda * gap)).sum();
        *if excess > 0.0 { &mut low } else { &mut high } = lambda;
    }
    terms.iter().map(|(count, gap)| -count * ((low + high) / 2.0 * gap).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_only_wins_and_losses_it_is_walds_test() {
        // A lead of 190.85 is a score of three quarters.
        let ratio = Sprt::new(0.0, 190.849).unwrap().ratio([10.0, 25.0]);
        assert!((ratio - (25.0 * 1.5_f64.ln() + 10.0 * 0.5_f64.ln())).abs() < 1e-3, "{ratio}");
    }

    #[test]
    fn the_ratio_is_fishtests() {
        // The values are by the formula of its `LLR_logistic`.
        for (elo0, elo1, pairs, expected) in [
            (-3.0, 1.0, [10789, 19328, 33806, 19402, 10543], 2.1311),
            (0.0, 10.0, [12, 61, 240, 88, 19], 2.5647),
            (0.0, 50.0, [0, 3, 9, 6, 2], 1.6780),
        ] {
            let ratio = Sprt::new(elo0, elo1).unwrap().ratio(pairs.map(f64::from));
            assert!((ratio - expected).abs() < 1e-3, "{pairs:?}: {ratio}");
        }
    }

    #[test]
    fn hypotheses_are_numbers_in_order() {
        for (elo0, elo1) in [(5.0, 5.0), (5.0, 0.0), (f64::NAN, 5.0), (0.0, f64::INFINITY)] {
            assert_eq!(Sprt::new(elo0, elo1), None);
        }
    }
}
