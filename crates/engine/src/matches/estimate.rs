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

impl Estimate {
    /// The share of the points, from 0 to 1, that these results earn. `weight` is how much each
    /// game counts as evidence.
    ///
    /// The interval is Agresti and Coull's, with the variance of games that can be drawn: about two
    /// wins and two losses are added, so that a one-sided match does not claim to be certain.
    pub(super) fn of_results([wins, draws, losses]: [u32; 3], weight: f64) -> Self {
        let [wins, draws, losses] = [wins, draws, losses].map(f64::from);
        let played = wins + draws + losses;
        let value = if played > 0.0 { (wins + draws / 2.0) / played } else { 0.5 };

        let games = weight * played + Z * Z;
        let (wins, draws) = (weight * wins + Z * Z / 2.0, weight * draws);
        let centre = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - centre * centre;
        let margin = Z * (variance / games).sqrt();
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

    #[track_caller]
    fn check(Estimate { value, low, high }: Estimate, expected: [f64; 3], tolerance: f64) {
        let found = [value, low, high];
        let is_close = |(a, b): (&f64, f64)| *a == b || (a - b).abs() <= tolerance;
        assert!(found.iter().zip(expected).all(is_close), "{found:?} is not {expected:?}");
    }

    #[test]
    fn without_draws_the_interval_is_agresti_and_coulls() {
        // The intervals are those of statsmodels' `proportion_confint(method="agresti_coull")`.
        check(Estimate::of_results([81, 0, 182], 1.0), [0.30798, 0.25522, 0.36628], 1e-5);
        check(Estimate::of_results([15, 0, 133], 1.0), [0.10135, 0.06139, 0.16149], 1e-5);
        check(Estimate::of_results([0, 0, 20], 1.0), [0.00000, 0.00000, 0.18981], 1e-5);
        check(Estimate::of_results([200, 0, 0], 1.0), [1.00000, 0.97731, 1.00000], 1e-5);
    }

    #[test]
    fn draws_narrow_the_interval() {
        // With 30% each of wins and losses, a game's standard deviation is √0.15.
        let margin = 1.96 * 0.15_f64.sqrt() / 1000.0;
        let estimate = Estimate::of_results([300_000, 400_000, 300_000], 1.0);
        check(estimate, [0.5, 0.5 - margin, 0.5 + margin], 1e-7);
    }

    #[test]
    fn no_games_say_nothing() {
        check(Estimate::of_results([0, 0, 0], 1.0), [0.5, 0.0, 1.0], 1e-9);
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
                let Estimate { low, high, .. } = Estimate::of_results(results, 1.0);
                if (low..=high).contains(&truth) {
                    coverage += (ln_factorials[GAMES as usize] + ln_chance).exp();
                }
            }
            assert!((0.94..0.97).contains(&coverage), "{odds:?}: {coverage}");
        }
    }
}
