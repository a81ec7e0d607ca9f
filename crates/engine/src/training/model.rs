//! The network in floating point, with its gradient.
//!
//! Every sum is taken in a fixed order, so training gives the same weights on any machine.

use board_core::cpu::{Cpu, Job, dispatch};
use search::Random;
use search::network::inputs::Row;
use search::network::{HIDDEN_ONE, LANES, MAX_WIDTH, OUTPUT_ONE, SCALE};

use super::label::sigmoid;
use super::layout::{Layout, View};

type Block = [f32; LANES];

/// The largest weights that a byte can hold.
pub(super) const MAX_HIDDEN: f32 = i8::MAX as f32 / HIDDEN_ONE as f32;
pub(super) const MAX_OUTPUT: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;
/// The first layer starts at random within this of zero, and its bias here, where neurons learn.
const INITIAL_SPREAD: f32 = 0.01;
const INITIAL_BIAS: f32 = 0.3;

/// One position, as the model learns from it.
pub(super) struct Example<'a> {
    /// In the view of the side to move.
    pub(super) inputs: &'a [Row],
    /// Whether it is learnt with left and right exchanged.
    pub(super) is_flipped: bool,
    /// The expected result is the sigmoid of this, plus `gain` times the output in centipawns.
    pub(super) logit: f32,
    pub(super) gain: f32,
    /// The result that it should expect, from 0 to 1.
    pub(super) target: f32,
}

/// A number for each weight: a row for each input, two rows of the output, and the output's bias.
#[derive(Clone)]
pub(super) struct Parameters {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Parameters {
    /// It has random weights for the inputs that occur, and an output of zero.
    pub(super) fn new(width: usize, layout: &Layout, random: &mut Random) -> Self {
        let mut values = vec![0.0; (layout.inputs.len() + 2) * width + 1];
        for (index, row) in values.chunks_mut(width).enumerate().take(layout.inputs.len()) {
            if index == usize::from(layout.bias) {
                row.fill(INITIAL_BIAS);
            } else if layout.inputs[index].is_some() {
                row.fill_with(|| INITIAL_SPREAD * (random.below(1 << 16) as f32 / 32768.0 - 1.0));
            }
        }
        Self { width, values }
    }

    fn hidden_len(&self) -> usize {
        self.values.len() - 2 * self.width - 1
    }

    /// The first layer, the output's weights and its bias in centipawns, as a network has them.
    pub(super) fn quantised(&self) -> (Vec<i16>, Vec<i16>, i16) {
        let round = |values: &[f32], one: i16| {
            values.iter().map(|value| (value * f32::from(one)).round() as i16).collect()
        };
        let (hidden, output) = self.values.split_at(self.hidden_len());
        let (output, bias) = output.split_at(2 * self.width);
        (
            // The last input is the flip.
            round(&hidden[..hidden.len() - self.width], HIDDEN_ONE),
            round(output, OUTPUT_ONE),
            (bias[0] * SCALE as f32).round() as i16,
        )
    }

    /// The sum of the squared errors. It adds their gradient to `gradient`, if there is one.
    ///
    /// It is not generic, so it is compiled at this crate's level of optimisation.
    pub(super) fn loss<'a>(
        &self,
        examples: &mut dyn Iterator<Item = Example<'a>>,
        layout: &Layout,
        gradient: Option<&mut [f32]>,
    ) -> f64 {
        dispatch(Pass { parameters: self, examples, layout, gradient })
    }
}

struct Pass<'p, I> {
    parameters: &'p Parameters,
    examples: I,
    layout: &'p Layout,
    gradient: Option<&'p mut [f32]>,
}

impl<'a, I: Iterator<Item = Example<'a>>> Job for Pass<'_, I> {
    type Output = f64;

    #[inline(always)]
    fn run(mut self, _: impl Cpu) -> f64 {
        let (rows, bias) = self.parameters.values.as_chunks::<LANES>();
        let blocks = self.parameters.width / LANES;
        let output = rows.len() - 2 * blocks;
        // The side to move's blocks, and then the other's.
        let mut neurons = [[0.0; LANES]; 2 * MAX_WIDTH / LANES];
        let (mut loss, mut views) = (0.0, [Vec::new(), Vec::new()]);

        for Example { inputs, is_flipped, logit, gain, target } in self.examples {
            for (view, is_opposite) in views.iter_mut().zip([false, true]) {
                let seen = self.layout.seen(inputs, View { is_opposite, is_flipped });
                view.clear();
                view.extend(seen.map(|input| usize::from(input) * blocks));
            }
            let mut lanes: Block = [0.0; LANES];
            for (index, neurons) in neurons[..2 * blocks].iter_mut().enumerate() {
                let mut sum = [0.0; LANES];
                for row in &views[index / blocks] {
                    add(&mut sum, &rows[row + index % blocks]);
                }
                *neurons = each_lane(|lane| sum[lane].clamp(0.0, 1.0));
                add(
                    &mut lanes,
                    &each_lane(|lane| neurons[lane] * neurons[lane] * rows[output + index][lane]),
                );
            }
            let gain = gain * SCALE as f32;
            let expected = sigmoid(logit + gain * (lanes.iter().sum::<f32>() + bias[0]));
            loss += f64::from((expected - target) * (expected - target));

            let Some(gradient) = &mut self.gradient else { continue };
            let (row_slopes, bias_slope) = gradient.as_chunks_mut::<LANES>();
            let slope = 2.0 * (expected - target) * expected * (1.0 - expected) * gain;
            bias_slope[0] += slope;
            for (index, neurons) in neurons[..2 * blocks].iter().enumerate() {
                add(
                    &mut row_slopes[output + index],
                    &each_lane(|lane| slope * neurons[lane] * neurons[lane]),
                );
                let weights = &rows[output + index];
                let slopes = each_lane(|lane| {
                    if neurons[lane] < 1.0 {
                        slope * weights[lane] * 2.0 * neurons[lane]
                    } else {
                        0.0
                    }
                });
                for row in &views[index / blocks] {
                    add(&mut row_slopes[row + index % blocks], &slopes);
                }
            }
        }
        loss
    }
}

#[inline(always)]
fn each_lane(value: impl Fn(usize) -> f32) -> Block {
    let mut block = [0.0; LANES];
    for (lane, slot) in block.iter_mut().enumerate() {
        *slot = value(lane);
    }
    block
}

#[inline(always)]
fn add(sum: &mut Block, term: &Block) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum += term;
    }
}

#[cfg(test)]
mod tests {
    use search::Seed;

    use super::*;
    use crate::training::layout::Input;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let inputs = [(0, 0), (1, 2), (2, 1), (3, 3)];
        let inputs = inputs.map(|(ours, theirs)| Some(Input::off_board(ours, theirs))).into();
        let (mut random, layout) = (Seed::new(1).stream(), Layout { inputs, factors: 0, bias: 0 });
        let mut parameters = Parameters::new(2 * LANES, &layout, &mut random);
        let hidden = parameters.hidden_len();
        parameters.values[hidden..].fill_with(|| random.below(200) as f32 / 1000.0 - 0.1);
        // One neuron is clipped at each end.
        (parameters.values[0], parameters.values[1]) = (-0.5, 1.5);
        let loss = |parameters: &Parameters, gradient: Option<&mut [f32]>| {
            let example =
                Example { inputs: &[0, 1], is_flipped: true, logit: 0.2, gain: 0.005, target: 0.9 };
            parameters.loss(&mut [example].into_iter(), &layout, gradient)
        };
        let mut gradient = vec![0.0; parameters.values.len()];
        loss(&parameters, Some(&mut gradient));
        assert!(gradient.iter().filter(|slope| slope.abs() > 1e-3).count() > 300);

        for (index, &slope) in gradient.iter().enumerate() {
            let nudged = |by: f32| {
                let mut parameters = parameters.clone();
                parameters.values[index] += by;
                loss(&parameters, None)
            };
            let measured = (nudged(0.01) - nudged(-0.01)) / 0.02;
            assert!((measured - f64::from(slope)).abs() < 2e-5, "{index}: {slope}, not {measured}");
        }
    }
}
