//! Logistic regression of White's score, with intervals that allow for results that hang together.

use std::collections::BTreeMap;

use crate::report::Estimate;

/// The normal deviate that leaves 2.5% in each tail.
const Z: f64 = 1.96;
/// The precision of a very wide prior. It keeps a weight finite when one side wins every game.
const RIDGE: f64 = 0.1;
/// Newton's method needs about six.
const MAX_STEPS: usize = 30;
const TOLERANCE: f64 = 1e-7;

type Matrix = Vec<Vec<f64>>;

/// Positions whose results hang together, as those of the games from one start do. For each list of
/// inputs it has the number of positions, and the points that White went on to score from them.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample(BTreeMap<Vec<i16>, (f64, f64)>);

impl Sample {
    pub(super) fn add(&mut self, inputs: Vec<i16>, points: f64) {
        let sum = self.0.entry(inputs).or_default();
        *sum = (sum.0 + 1.0, sum.1 + points);
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = &Vec<i16>> {
        self.0.keys()
    }

    /// The gradient of its log-likelihood at `weights`. Its curvature there is added to `hessian`.
    fn slope(&self, weights: &[f64], hessian: &mut Matrix) -> Vec<f64> {
        let mut gradient = vec![0.0; weights.len()];
        for (inputs, (positions, points)) in &self.0 {
            let inputs = Vec::from_iter(inputs.iter().copied().map(f64::from));
            let expected = 1.0 / (1.0 + libm::exp(-dot(&inputs, weights)));
            add_scaled(&mut gradient, &inputs, points - positions * expected);
            add_outer(hessian, &inputs, positions * expected * (1.0 - expected));
        }
        gradient
    }
}

/// The weights that best explain some samples, in logits.
#[derive(Debug)]
pub(super) struct Fit {
    weights: Vec<f64>,
    covariance: Matrix,
}

impl Fit {
    /// Fits samples whose lists of inputs are all of one length. There must be more samples than that.
    ///
    /// The covariance is the sandwich estimate, clustered by sample. So it holds although there are
    /// draws, and although a game has many positions and one result.
    pub(super) fn new(samples: &[&Sample]) -> Self {
        let size = samples.iter().flat_map(|it| it.inputs()).next().map_or(0, Vec::len);
        let for_few = samples.len() as f64 / samples.len().saturating_sub(size).max(1) as f64;
        let zero = vec![vec![0.0; size]; size];
        let mut fit = Self { weights: vec![0.0; size], covariance: zero.clone() };
        for _ in 0..MAX_STEPS {
            let (mut hessian, mut meat) = (zero.clone(), zero.clone());
            let mut gradient = Vec::from_iter(fit.weights.iter().map(|weight| -RIDGE * weight));
            for sample in samples {
                let slope = sample.slope(&fit.weights, &mut hessian);
                add_scaled(&mut gradient, &slope, 1.0);
                add_outer(&mut meat, &slope, for_few);
            }
            (0..size).for_each(|index| hessian[index][index] += RIDGE);
            let bread = inverse(hessian);
            fit.covariance =
                bread.iter().map(|row| applied(&bread, &applied(&meat, row))).collect();
            let step = applied(&bread, &gradient);
            add_scaled(&mut fit.weights, &step, 1.0);
            if step.iter().all(|change| change.abs() < TOLERANCE) {
                break;
            }
        }
        fit
    }

    /// An input's weight, times `scale`.
    pub(super) fn weight(&self, input: usize, scale: f64) -> Estimate {
        let value = scale * self.weights[input];
        let margin = scale * Z * self.covariance[input][input].sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// An input's weight over that of `unit`, with Fieller's interval, if the latter is surely positive.
    pub(super) fn ratio(&self, input: usize, unit: usize) -> Option<Estimate> {
        if self.weight(unit, 1.0).low <= 0.0 {
            return None;
        }
        let term =
            |i: usize, j: usize| self.weights[i] * self.weights[j] - Z * Z * self.covariance[i][j];
        // The ends are the roots of a·x² − 2b·x + c.
        let (a, b, c) = (term(unit, unit), term(input, unit), term(input, input));
        let root = (b * b - a * c).max(0.0).sqrt();
        let value = self.weights[input] / self.weights[unit];
        Some(Estimate { value, low: (b - root) / a, high: (b + root) / a })
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(x, y)| x * y).sum()
}

fn add_scaled(sum: &mut [f64], vector: &[f64], scale: f64) {
    sum.iter_mut().zip(vector).for_each(|(sum, x)| *sum += scale * x);
}

fn add_outer(sum: &mut Matrix, vector: &[f64], scale: f64) {
    sum.iter_mut().zip(vector).for_each(|(row, x)| add_scaled(row, vector, scale * x));
}

fn applied(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// Gauss–Jordan elimination in place. A positive definite matrix needs no exchange of rows.
fn inverse(mut matrix: Matrix) -> Matrix {
    for index in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[index][index], 1.0);
        let pivot_row = Vec::from_iter(matrix[index].iter().map(|x| x / pivot));
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[index]);
            add_scaled(row, &pivot_row, -factor);
        }
        matrix[index] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use search::{Random, Seed};

    use super::*;

    /// Fits pairs of games with draws, in which a Rook is worth five Pawns. Each start also has a
    /// worth that no input shows, and each game gives its position many times.
    fn simulated(random: &mut Random, pawn: f64) -> Fit {
        let sample = |_| {
            let rooks = random.below(3) as i16 - 1;
            let pawns = random.below(7) as i16 - 3 - 5 * rooks;
            let hidden = 0.5 * (f64::from(random.below(3)) - 1.0);
            let lead = 0.2 + pawn * f64::from(pawns + 5 * rooks) + hidden;
            let mut sample = Sample::default();
            for _ in 0..2 {
                let is_scored =
                    |_: &u8| f64::from(random.below(1000)) < 1e3 / (1.0 + (-lead).exp());
                let points = (0..2).filter(is_scored).count() as f64 / 2.0;
                (0..20 + random.below(20)).for_each(|_| sample.add(vec![pawns, rooks, 1], points));
            }
            sample
        };
        Fit::new(&Vec::from_iter(&Vec::from_iter((0..150).map(sample))))
    }

    #[test]
    fn a_ratios_interval_holds_the_truth_95_times_in_100() {
        let mut random = Seed::new(1).stream();
        let holds = |_: &u32| {
            let rook = simulated(&mut random, 0.5).ratio(1, 0).unwrap();
            assert!(rook.margin() < 1.0, "{rook:?}");
            (rook.low..=rook.high).contains(&5.0)
        };
        let held = (0..300).filter(holds).count();
        assert!((274..=296).contains(&held), "{held}");
    }

    #[test]
    fn a_unit_that_is_a_burden_measures_nothing() {
        let fit = simulated(&mut Seed::new(2).stream(), -0.5);
        assert!(fit.weight(0, 1.0).high < 0.0 && fit.ratio(1, 0).is_none());
    }

    #[test]
    fn a_side_that_wins_every_game_gives_finite_weights() {
        let won = |game: i16| {
            let mut sample = Sample::default();
            sample.add(vec![game % 5 - 2, 1], 1.0);
            sample
        };
        let fit = Fit::new(&Vec::from_iter(&Vec::from_iter((0..100).map(won))));
        assert!(fit.weight(0, 1.0).value.abs() < 1e-6 && fit.weight(1, 1.0).value < 10.0);
    }
}
