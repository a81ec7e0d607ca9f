//! A score with its uncertainty.

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.959_963_984_540_054;

/// A measured value, with a 95% confidence interval for the true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    low: f64,
    high: f64,
}

/// Results that are independent of each other, counted by the half points that each earned.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Samples {
    /// Single games: losses, draws and wins.
    pub(super) games: [u32; 3],
    /// Pairs of games, from two losses to two wins.
    pub(super) pairs: [u32; 5],
}

impl Samples {
    /// Each kind of sample, as its count, its games and its points.
    fn kinds(self) -> impl Iterator<Item = [f64; 3]> + Clone {
        let of_size = |games: f64| {
            move |(half_points, count): (u8, u32)| {
                [count.into(), games, f64::from(half_points) / 2.0]
            }
        };
        (0..).zip(self.games).map(of_size(1.0)).chain((0..).zip(self.pairs).map(of_size(2.0)))
    }
}

/// The games and the points of all these samples.
fn totals(kinds: impl Iterator<Item = [f64; 3]>) -> (f64, f64) {
    kinds.fold((0.0, 0.0), |sum, [count, games, points]| {
        (sum.0 + count * games, sum.1 + count * points)
    })
}

impl Estimate {
    /// The share of the points, from 0 to 1, that these samples earn. `weight` is how much each
    /// counts as evidence.
    ///
    /// The interval is Agresti and Coull's, with the samples' own variance: about two wins and two
    /// losses are added, so that a one-sided match does not claim to be certain. Among pairs, they
    /// are added as a pair that is won and one that is lost.
    pub(super) fn of(samples: Samples, weight: f64) -> Self {
        let (played, points) = totals(samples.kinds());
        let value = if played > 0.0 { points / played } else { 0.5 };

        let size = if samples.pairs == [0; 5] { 1.0 } else { 2.0 };
        let added = [0.0, size].map(|points| [Z * Z / 2.0 / size, size, points]);
        let weighted =
            samples.kinds().map(|[count, games, points]| [weight * count, games, points]);
        let kinds = weighted.chain(added);
        let (games, points) = totals(kinds.clone());
        let centre = points / games;
        let squares = kinds.map(|[count, games, points]| count * (points - games * centre).powi(2));
        let margin = Z * squares.sum::<f64>().sqrt() / games;
        Self {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        }
    }

    /// A share of the points as a difference in Elo rating. All or none of them gives infinity.
    pub(super) fn in_elo(self) -> Self {
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        Self { value: elo(self.value), low: elo(self.low), high: elo(self.high) }
    }

    /// The value that was measured.
    pub fn value(self) -> f64 {
        self.value
    }

    /// The lower end of the interval.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The upper end of the interval.
    pub fn high(self) -> f64 {
        self.high
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_games([wins, draws, losses]: [u32; 3]) -> Estimate {
        Estimate::of(Samples { games: [losses, draws, wins], ..Samples::default() }, 1.0)
    }

    #[track_caller]
    fn check(Estimate { value, low, high }: Estimate, expected: [f64; 3], tolerance: f64) {
        let found = [value, low, high];
        let is_close = |(a, b): (&f64, f64)| *a == b || (a - b).abs() <= tolerance;
        assert!(found.iter().zip(expected).all(is_close), "{found:?} is not {expected:?}");
    }

    #[test]
    fn without_draws_the_interval_is_agresti_and_coulls() {
        // The intervals are those of statsmodels' `proportion_confint(method="agresti_coull")`.
        check(of_games([81, 0, 182]), [0.30798, 0.25522, 0.36628], 1e-5);
        check(of_games([15, 0, 133]), [0.10135, 0.06139, 0.16149], 1e-5);
        check(of_games([0, 0, 20]), [0.00000, 0.00000, 0.18981], 1e-5);
        check(of_games([200, 0, 0]), [1.00000, 0.97731, 1.00000], 1e-5);
    }

    #[test]
    fn draws_narrow_the_interval() {
        // With 30% each of wins and losses, a game's standard deviation is √0.15.
        let margin = 1.96 * 0.15_f64.sqrt() / 1000.0;
        let estimate = of_games([300_000, 400_000, 300_000]);
        check(estimate, [0.5, 0.5 - margin, 0.5 + margin], 1e-7);
    }

    #[test]
    fn many_pairs_give_fishtests_interval() {
        // The value and the half width are by the formula of its `get_elo`.
        let pairs = [1187, 7410, 13475, 7378, 1164];
        let elo = Estimate::of(Samples { pairs, ..Samples::default() }, 1.0).in_elo();
        check(elo, [-0.4426, -0.4426 - 1.7299, -0.4426 + 1.7299], 1e-3);
    }

    #[test]
    fn no_games_say_nothing() {
        check(of_games([0, 0, 0]), [0.5, 0.0, 1.0], 1e-9);
    }

    #[test]
    fn elo_is_logistic() {
        let scores = Estimate { value: 0.5, low: 1.0 / 11.0, high: 0.75 };
        check(scores.in_elo(), [0.0, -400.0, 190.85], 0.01);
        let sweep = Estimate { value: 1.0, low: 0.64, high: 1.0 };
        check(sweep.in_elo(), [f64::INFINITY, 99.95, f64::INFINITY], 0.01);
    }

    /// Sums the exact chances of all the results of a match whose interval holds the true score.
    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        const GAMES: u32 = 200;
        let ln_factorial = |n: u32| (1..=n).map(|k| f64::from(k).ln()).sum::<f64>();
        let ln_factorials: Vec<_> = (0..=GAMES).map(ln_factorial).collect();
        for odds in [[0.35, 0.3, 0.35], [0.6, 0.1, 0.3], [0.1, 0.8, 0.1], [0.9, 0.04, 0.06]] {
            let truth = odds[0] + odds[1] / 2.0;
            let mut coverage = 0.0;
            for (wins, draws) in (0..=GAMES).flat_map(|w| (0..=GAMES - w).map(move |d| (w, d))) {
                let results = [wins, draws, GAMES - wins - draws];
                let term = |(&n, p): (&u32, f64)| f64::from(n) * p.ln() - ln_factorials[n as usize];
                let ln_chance = results.iter().zip(odds).map(term).sum::<f64>();
                let Estimate { low, high, .. } = of_games(results);
                if (low..=high).contains(&truth) {
                    coverage += (ln_factorials[GAMES as usize] + ln_chance).exp();
                }
            }
            assert!((0.94..0.97).contains(&coverage), "{odds:?}: {coverage}");
        }
    }
}
