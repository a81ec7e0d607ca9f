//! AdamW, with each input moved by its [factors](super::layout::Factor) too.
//!
//! A factor has moments, and no weights of its own: its step is added to those of its inputs. That
//! learns what a factorised network would, and leaves nothing to fold in at the end.

use board_core::cpu::{Cpu, Job, dispatch};

use super::layout::Layout;
use super::model::{MAX_HIDDEN, MAX_OUTPUT, Parameters};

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

/// The running means of each gradient, and of its square: the factors' first, and then the weights'.
#[derive(Clone)]
pub(super) struct Optimiser {
    pub(super) mean: Vec<f32>,
    pub(super) square: Vec<f32>,
}

impl Optimiser {
    pub(super) fn new(parameters: &Parameters, layout: &Layout) -> Self {
        let count = layout.factors * parameters.width + parameters.values.len();
        Self { mean: vec![0.0; count], square: vec![0.0; count] }
    }

    /// Takes a step down the gradient, which it clears.
    pub(super) fn step(
        &mut self,
        parameters: &mut Parameters,
        gradient: &mut [f32],
        layout: &Layout,
        step: Step,
    ) {
        dispatch(Descent { optimiser: self, parameters, gradient, layout, step });
    }
}

struct Descent<'a> {
    optimiser: &'a mut Optimiser,
    parameters: &'a mut Parameters,
    gradient: &'a mut [f32],
    layout: &'a Layout,
    step: Step,
}

impl Job for Descent<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        let Self { optimiser, parameters, gradient, layout, step } = self;
        let width = parameters.width;
        let unbiasing = [BETA_1, BETA_2].map(|it| 1.0 / (1.0 - libm::powf(it, step.number as f32)));

        let mut shared = vec![0.0; layout.factors * width];
        for (input, slopes) in layout.inputs.iter().zip(gradient.chunks(width)) {
            for factor in input.iter().flat_map(|input| &input.factors) {
                add_scaled(&mut shared[factor * width..], 1.0, slopes);
            }
        }
        let (shared_means, means) = optimiser.mean.split_at_mut(shared.len());
        let (shared_squares, squares) = optimiser.square.split_at_mut(shared.len());
        normalise(&mut shared, shared_means, shared_squares, unbiasing);

        let moments = means.chunks_mut(width).zip(squares.chunks_mut(width));
        let rows = parameters.values.chunks_mut(width).zip(gradient.chunks_mut(width)).zip(moments);
        for (index, ((weights, slopes), (means, squares))) in rows.enumerate() {
            let (limit, factors) = match layout.inputs.get(index) {
                Some(None) => continue,
                Some(Some(input)) => (MAX_HIDDEN, &input.factors[..]),
                None => (MAX_OUTPUT, &[][..]),
            };
            normalise(slopes, means, squares, unbiasing);
            for factor in factors {
                add_scaled(slopes, FACTOR_RATE, &shared[factor * width..]);
            }
            for (weight, slope) in weights.iter_mut().zip(slopes) {
                *weight =
                    (*weight - step.rate * *slope - step.decay * *weight).clamp(-limit, limit);
                *slope = 0.0;
            }
        }
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], scale: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

/// Takes each slope into its moments, and puts Adam's direction in its place.
#[inline(always)]
fn normalise(slopes: &mut [f32], means: &mut [f32], squares: &mut [f32], unbiasing: [f32; 2]) {
    for (slope, (mean, square)) in slopes.iter_mut().zip(means.iter_mut().zip(squares)) {
        // Subnormal numbers, to which the moments of a rare input would decay, are very slow.
        let flushed = |value: f32| if value.abs() < 1e-30 { 0.0 } else { value };
        *mean = flushed(BETA_1 * *mean + (1.0 - BETA_1) * *slope);
        *square = flushed(BETA_2 * *square + (1.0 - BETA_2) * *slope * *slope);
        *slope = *mean * unbiasing[0] / ((*square * unbiasing[1]).sqrt() + EPSILON);
    }
}
