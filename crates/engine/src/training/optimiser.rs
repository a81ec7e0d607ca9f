//! AdamW, with each row moved by its [factors](super::layout::Factor) too.
//!
//! A factor has moments, and no weights of its own: its step is added to those of its rows. That
//! learns what a factorised network would, and leaves nothing to fold in at the end.

use board_core::cpu::{Cpu, Job, dispatch};

use super::layout::{Layer, Layout};
use super::model::Numbers;

/// The decay of the two moments.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// A factor learns at this share of the rate.
const FACTOR_RATE: f32 = 0.5;

/// One step of the optimiser.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// From 1.
    pub(super) number: u64,
    pub(super) rate: f32,
    /// The share of each weight that it takes away.
    pub(super) decay: f32,
}

/// The running means of each gradient, and of its square: for each layer, the factors' and then
/// the weights'.
#[derive(Clone)]
pub(super) struct Optimiser {
    pub(super) mean: Vec<f32>,
    pub(super) square: Vec<f32>,
}

impl Optimiser {
    pub(super) fn new(layout: &Layout) -> Self {
        let of_factors = layout.layers().map(|layer| layer.factor_count() * layer.width);
        Self::of_length(layout.len() + of_factors.iter().sum::<usize>())
    }

    pub(super) fn of_length(count: usize) -> Self {
        Self { mean: vec![0.0; count], square: vec![0.0; count] }
    }

    /// All the moments, for the step with this `number`.
    #[inline(always)]
    pub(super) fn moments(&mut self, number: u64) -> Moments<'_> {
        let unbiasing = [BETA_1, BETA_2].map(|it| 1.0 / (1.0 - libm::powf(it, number as f32)));
        Moments { mean: &mut self.mean, square: &mut self.square, unbiasing }
    }

    /// Takes a step down the sum of the `gradients`, which it clears.
    pub(super) fn step(
        &mut self,
        weights: &mut [f32],
        gradients: &mut [Numbers],
        layout: &Layout,
        step: Step,
    ) {
        dispatch(Descent { optimiser: self, weights, gradients, layout, step });
    }
}

struct Descent<'a> {
    optimiser: &'a mut Optimiser,
    weights: &'a mut [f32],
    gradients: &'a mut [Numbers],
    layout: &'a Layout,
    step: Step,
}

impl Job for Descent<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        let Self { optimiser, weights, gradients, layout, step } = self;
        let Some((gradient, others)) = gradients.split_first_mut() else { return };
        for other in others {
            gradient
                .iter_mut()
                .zip(other.iter_mut())
                .for_each(|(sum, term)| *sum += std::mem::take(term));
        }
        let mut moments = optimiser.moments(step.number);
        for layer in layout.layers() {
            let range = || layer.range.clone();
            descend(layer, &mut weights[range()], &mut gradient[range()], &mut moments, step);
        }
    }
}

#[inline(always)]
fn descend(
    layer: &Layer,
    weights: &mut [f32],
    gradient: &mut [f32],
    moments: &mut Moments<'_>,
    step: Step,
) {
    let Layer { width, limit, .. } = *layer;
    let mut shared = vec![0.0; layer.factor_count() * width];
    for (factors, slopes) in layer.factors.iter().zip(gradient.chunks(width)) {
        for factor in factors {
            add_scaled(&mut shared[factor * width..], 1.0, slopes);
        }
    }
    moments.normalise(&mut shared);

    let decay = layer.decay * step.decay;
    let rows = weights.chunks_mut(width).zip(gradient.chunks_mut(width));
    for (factors, (weights, slopes)) in layer.factors.iter().zip(rows) {
        moments.normalise(slopes);
        for factor in factors {
            add_scaled(slopes, FACTOR_RATE, &shared[factor * width..]);
        }
        for (weight, slope) in weights.iter_mut().zip(slopes) {
            *weight = (*weight - step.rate * *slope - decay * *weight).clamp(-limit, limit);
            *slope = 0.0;
        }
    }
}

#[inline(always)]
pub(super) fn add_scaled(sums: &mut [f32], scale: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

/// The moments that a step has yet to come to.
pub(super) struct Moments<'a> {
    mean: &'a mut [f32],
    square: &'a mut [f32],
    unbiasing: [f32; 2],
}

impl Moments<'_> {
    /// Takes the next slopes into their moments, and puts Adam's direction in the place of each.
    #[inline(always)]
    pub(super) fn normalise(&mut self, slopes: &mut [f32]) {
        let [means, squares] = [&mut self.mean, &mut self.square]
            .map(|rest| rest.split_off_mut(..slopes.len()).unwrap_or_default());
        for (slope, (mean, square)) in slopes.iter_mut().zip(means.iter_mut().zip(squares)) {
            // Subnormal numbers, to which the moments of a rare input would decay, are very slow.
            let flushed = |value: f32| if value.abs() < 1e-30 { 0.0 } else { value };
            *mean = flushed(BETA_1 * *mean + (1.0 - BETA_1) * *slope);
            *square = flushed(BETA_2 * *square + (1.0 - BETA_2) * *slope * *slope);
            *slope = *mean * self.unbiasing[0] / ((*square * self.unbiasing[1]).sqrt() + EPSILON);
        }
    }
}
