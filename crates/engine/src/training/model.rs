//! The network in floating point, with its gradient.
//!
//! Every sum is taken in a fixed order, so training gives the same weights on any machine. Nothing
//! here is generic, so it is compiled at this crate's level of optimisation.

use std::ops::{Deref, DerefMut, Range};

use board_core::cpu::{Cpu, Job, dispatch, prefetch};
use bytemuck::{Pod, Zeroable};
use search::network::inputs::Input;
use search::network::{LANES, SCALE};

use super::dataset::{Sample, WHOLE_SHARE};
use super::label::{Objective, sigmoid};
use super::layout::Layout;

/// So many samples go through one block of neurons together, while its weights are in the cache.
const CHUNK: usize = 256;
/// The inputs of shuffled samples are far apart, so they are fetched this far ahead.
const LOOKAHEAD: usize = 8;
/// The direct weights count for the side to move in its view, and against it in the other.
const SIGNS: [f32; 2] = [1.0, -1.0];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Block([f32; LANES]);

impl Block {
    const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    fn from_fn(value: impl Fn(usize) -> f32) -> Self {
        let mut block = Self::ZERO;
        block.0.iter_mut().enumerate().for_each(|(lane, slot)| *slot = value(lane));
        block
    }

    #[inline(always)]
    fn add(&mut self, term: &Self) {
        *self = Self::from_fn(|lane| self.0[lane] + term.0[lane]);
    }

    #[inline(always)]
    fn sum(mut self) -> f32 {
        for half in [16, 8, 4, 2, 1] {
            (0..half).for_each(|lane| self.0[lane] += self.0[lane + half]);
        }
        self.0[0]
    }
}

/// A number for each weight, with every block on lines of the cache of its own.
#[derive(Clone)]
pub(super) struct Numbers(Vec<Block>);

impl Numbers {
    pub(super) fn zeros(layout: &Layout) -> Self {
        Self(vec![Block::ZERO; layout.len().div_ceil(LANES)])
    }
}

impl Deref for Numbers {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        bytemuck::must_cast_slice(&self.0)
    }
}

impl DerefMut for Numbers {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        bytemuck::must_cast_slice_mut(&mut self.0)
    }
}

/// A network's weights, and all that is needed to measure them against samples.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub(super) layout: &'a Layout,
    pub(super) weights: &'a Numbers,
    /// Those of all the samples.
    pub(super) inputs: &'a [Input],
    pub(super) objective: Objective,
}

impl Model<'_> {
    /// The sum of the squared errors. It adds their gradient to `gradient`, if there is one.
    pub(super) fn loss(self, samples: &[Sample], gradient: Option<&mut Numbers>) -> f64 {
        dispatch(Pass { model: self, samples, gradient })
    }
}

struct Pass<'a> {
    model: Model<'a>,
    samples: &'a [Sample],
    gradient: Option<&'a mut Numbers>,
}

impl Job for Pass<'_> {
    type Output = f64;

    #[inline(always)]
    fn run(mut self, _: impl Cpu) -> f64 {
        let mut chunk =
            Chunk { model: self.model, rows: Vec::new(), views: Vec::new(), neurons: Vec::new() };
        let mut loss = 0.0;
        for samples in self.samples.chunks(CHUNK) {
            chunk.load(samples);
            chunk.forward();
            loss += chunk.compare(samples);
            if let Some(gradient) = &mut self.gradient {
                chunk.backward(gradient);
            }
        }
        loss
    }
}

/// Some samples on their way through the network.
struct Chunk<'a> {
    model: Model<'a>,
    /// The rows of every view.
    rows: Vec<u16>,
    /// Two for each sample, the side to move's first.
    views: Vec<ViewPass>,
    /// For each block, the clipped neurons of each view.
    neurons: Vec<Block>,
}

/// One side's view of a sample.
struct ViewPass {
    rows: Range<usize>,
    /// The block at which its output weights begin.
    weights: usize,
    /// What it adds to the output, and the loss's slope in that.
    output: f32,
    slope: f32,
}

impl Chunk<'_> {
    /// Finds each view's rows, and the sum of their direct weights.
    #[inline(always)]
    fn load(&mut self, samples: &[Sample]) {
        let Model { layout, weights, inputs, .. } = self.model;
        let direct = &weights[layout.direct.range.clone()];
        self.rows.clear();
        self.views.clear();
        for (index, sample) in samples.iter().enumerate() {
            if let Some([first, .., last]) =
                samples.get(index + LOOKAHEAD).map(|it| &inputs[it.inputs()])
            {
                [first, last].into_iter().for_each(prefetch);
            }
            for (half, view) in sample.views.into_iter().enumerate() {
                let (start, mut sum) = (self.rows.len(), 0.0);
                for &input in &inputs[sample.inputs()] {
                    let row = layout.rows[usize::from(input)][view.index()];
                    if let Some(weight) = direct.get(usize::from(row)) {
                        sum += weight;
                        self.rows.push(row);
                    }
                }
                let among_outputs = (2 * usize::from(sample.bucket) + half) * layout.blocks();
                self.views.push(ViewPass {
                    rows: start..self.rows.len(),
                    weights: layout.output.range.start / LANES + among_outputs,
                    output: SIGNS[half] * sum,
                    slope: 0.0,
                });
            }
        }
    }

    #[inline(always)]
    fn forward(&mut self) {
        let Model { layout, weights: Numbers(weights), .. } = self.model;
        self.neurons.clear();
        for (block, hidden) in weights.chunks(layout.inputs.len()).take(layout.blocks()).enumerate()
        {
            for view in &mut self.views {
                let mut sum = Block::ZERO;
                for &row in &self.rows[view.rows.clone()] {
                    sum.add(&hidden[usize::from(row)]);
                }
                let Block(neurons) = Block::from_fn(|lane| sum.0[lane].clamp(0.0, 1.0));
                let Block(output) = &weights[view.weights + block];
                view.output +=
                    Block::from_fn(|lane| neurons[lane] * neurons[lane] * output[lane]).sum();
                self.neurons.push(Block(neurons));
            }
        }
    }

    /// Gives the sum of the squared errors, and notes their slopes.
    #[inline(always)]
    fn compare(&mut self, samples: &[Sample]) -> f64 {
        let Model { layout, weights, objective, .. } = self.model;
        let mut loss = 0.0;
        for (sample, [ours, theirs]) in samples.iter().zip(self.views.as_chunks_mut().0) {
            let output = weights[layout.bias.range.start] + ours.output + theirs.output;
            let gain =
                SCALE as f32 * f32::from(sample.share) / f32::from(WHOLE_SHARE) / objective.scale;
            let expected = sigmoid(f32::from(sample.base) / objective.scale + gain * output);
            let error = expected - objective.target(sample.label);
            loss += f64::from(error * error);
            ours.slope = 2.0 * error * expected * (1.0 - expected) * gain;
            theirs.slope = ours.slope;
        }
        loss
    }

    #[inline(always)]
    fn backward(&self, gradient: &mut Numbers) {
        let Model { layout, weights: Numbers(weights), .. } = self.model;
        for (block, neurons) in self.neurons.chunks(self.views.len()).enumerate() {
            for (view, Block(neurons)) in self.views.iter().zip(neurons) {
                let (Block(output), slope) = (&weights[view.weights + block], view.slope);
                gradient.0[view.weights + block]
                    .add(&Block::from_fn(|lane| slope * neurons[lane] * neurons[lane]));
                let slopes = Block::from_fn(|lane| {
                    let free = if neurons[lane] < 1.0 { neurons[lane] } else { 0.0 };
                    2.0 * slope * output[lane] * free
                });
                let hidden = &mut gradient.0[block * layout.inputs.len()..];
                for &row in &self.rows[view.rows.clone()] {
                    hidden[usize::from(row)].add(&slopes);
                }
            }
        }
        for (view, sign) in self.views.iter().zip(SIGNS.into_iter().cycle()) {
            gradient[layout.bias.range.start] += view.slope / 2.0;
            let direct = &mut gradient[layout.direct.range.clone()];
            for &row in &self.rows[view.rows.clone()] {
                direct[usize::from(row)] += sign * view.slope;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use oz_septimal::{Position, Rules};
    use search::Seed;

    use super::*;
    use crate::Base;
    use crate::training::{Dataset, SelfPlay};

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let mut dataset = Dataset::new(Base::None);
        dataset.add(&SelfPlay::<Position>::new(Rules::DEFAULT).unwrap().with_nodes(20).play(0));
        let layout = &Layout::new::<Position>(dataset.board, 2 * LANES, false, dataset.occurring());
        let mut random = Seed::new(1).stream();
        let mut weights = Numbers::zeros(layout);
        weights.fill_with(|| random.below(200) as f32 / 2000.0 - 0.04);
        // Some neurons are always clipped, at each end.
        for row in weights[layout.hidden.range.clone()].chunks_mut(LANES) {
            (row[0], row[1]) = (-0.5, 0.5);
        }
        let loss = |weights: &Numbers, gradient: Option<&mut Numbers>| {
            let objective = Objective { scale: 200.0, result_weight: 1.0 };
            let model = Model { layout, weights, inputs: &dataset.inputs, objective };
            model.loss(&dataset.training[..1], gradient)
        };
        let mut gradient = Numbers::zeros(layout);
        loss(&weights, Some(&mut gradient));
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 300);

        for (index, &slope) in gradient.iter().enumerate() {
            let mut nudged = |by: f32| {
                let before = weights[index];
                weights[index] += by;
                let loss = loss(&weights, None);
                weights[index] = before;
                loss
            };
            let measured = (nudged(0.002) - nudged(-0.002)) / 0.004;
            assert!((measured - f64::from(slope)).abs() < 1e-4, "{index}: {slope}, not {measured}");
        }
    }
}
