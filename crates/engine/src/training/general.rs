//! Fitting the general network. It is for the example `fit_general`, and is no part of the API.

use std::array;

use board_core::Variant;
use board_core::cpu::{Cpu, Job, Portable, dispatch};
use search::{DerivedEvaluator, Random, Seed, faded};

use super::SelfPlay;
use super::label::{Label, Objective, fitted_scale, quiet_positions, sigmoid};
use super::optimiser::{Optimiser, add_scaled};
use crate::handcrafted::general::{
    CLIP, Counts, GeneralEvaluator, GeneralNetwork, INPUTS, Inputs, NEURON_ONE, NEURONS, Survey,
};
use crate::handcrafted::{Features, w};

const BATCH_SIZE: usize = 1024;
const EPOCHS: usize = 16;
/// The rate falls in a straight line from this to zero, and weight decay is this share of it.
const LEARNING_RATE: f32 = 0.001;
const DECAY: f32 = 0.2;
/// The centipawns of an output of 1.
const OUTPUT_SCALE: f32 = 100.0;

/// A row for each input, and then the two of the outputs.
type Rows = [[f32; NEURONS]; INPUTS + 2];

/// One position. Its numbers are for the side to move.
#[derive(Clone, Debug)]
pub struct Sample {
    /// For each side, the inputs that it has and how many of each.
    counts: [Box<[(u16, i16)]>; 2],
    /// The lead in material, and the share of the officers that are left.
    material: f32,
    phase: f32,
    /// How much of a lead counts here.
    prospects: f32,
    label: Label,
}

impl Sample {
    fn new<V: Variant>(survey: &Survey<V, Counts>, position: &V, label: Label) -> Option<Self> {
        let (features, sums) = survey.of(Portable, position)?;
        let present = |counts: Counts| {
            (0..).zip(counts.lanes().iter().copied()).filter(|&(_, count)| count != 0).collect()
        };
        let left = features.us.material + features.them.material;
        // In an ending it matters who leads, so this tries a large lead of the side that does.
        let lead = if label.is_ahead() { 1200 } else { -1200 };
        let kept = faded(survey.scaled(&Features { lead: w(lead, lead), ..features }), position);
        Some(Self {
            counts: sums.map(present),
            material: features.lead.blend(left, survey.full_material) as f32,
            phase: (left as f32 / survey.full_material as f32).min(1.0),
            prospects: kept as f32 / lead as f32,
            label,
        })
    }
}

/// The quiet positions of so many `games`, which are played with the network in this `file`.
/// There are none if the general evaluation cannot judge the game.
pub fn samples<V: Variant>(
    rules: &V::Rules,
    file: &[u8],
    nodes: u64,
    games: u64,
) -> Option<Vec<Sample>> {
    let derived = DerivedEvaluator::<V>::new(rules.clone());
    let evaluator = GeneralEvaluator::new(rules, &derived, &GeneralNetwork::from_bytes(file))?;
    let self_play = SelfPlay::new(rules.clone()).ok()?.with_nodes(nodes).with_evaluator(evaluator);
    let survey = Survey::new(rules, &derived, &Inputs::counting())?;
    let games = Vec::from_iter((0..games).map(|number| self_play.play(number)));
    let positions = games.iter().flat_map(quiet_positions);
    Some(positions.filter_map(|(position, label)| Sample::new(&survey, &position, label)).collect())
}

/// The file of a network that is fitted to the `samples`, and its loss on those that are `held_out`.
pub fn fit(mut samples: Vec<Sample>, held_out: &[Sample]) -> (Vec<u8>, f32) {
    let mut random = Seed::new(0).stream();
    let scale = fitted_scale(samples.iter().map(|sample| sample.label));
    let objective = Objective::new(scale);
    let mut rows: Box<Rows> =
        Box::new(array::from_fn(|_| array::from_fn(|_| initial(&mut random))));
    let mut optimiser = Optimiser::of_length(rows.as_flattened().len());
    let steps = EPOCHS * samples.len().div_ceil(BATCH_SIZE);
    let mut numbers = 1..;
    for _ in 0..EPOCHS {
        random.shuffle(&mut samples);
        for (samples, number) in samples.chunks(BATCH_SIZE).zip(&mut numbers) {
            let (_, mut gradient) = dispatch(Pass { rows: &rows, samples, objective });
            optimiser.moments(number as u64).normalise(gradient.as_flattened_mut());
            let rate = LEARNING_RATE * (steps + 1 - number) as f32 / steps as f32;
            for (weight, slope) in rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened()) {
                *weight -= rate * (slope + DECAY * *weight);
            }
        }
    }
    let mut file = Vec::new();
    for (index, row) in rows.iter_mut().enumerate() {
        let one = one_in_row(index);
        file.extend(row.iter().flat_map(|weight| ((weight * one).round() as i16).to_le_bytes()));
        *row = row.map(|weight| (weight * one).round() / one);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let (loss, _) = dispatch(Pass { rows: &rows, samples: held_out, objective });
    (file, loss / held_out.len() as f32)
}

/// What stands for 1 among the integers of a row.
fn one_in_row(index: usize) -> f32 {
    if index < INPUTS { NEURON_ONE.into() } else { OUTPUT_SCALE }
}

fn initial(random: &mut Random) -> f32 {
    (random.below(2001) as f32 - 1000.0) / 50_000.0
}

/// Finds the sum of some samples' squared errors, and its gradient.
struct Pass<'a> {
    rows: &'a Rows,
    samples: &'a [Sample],
    objective: Objective,
}

impl Job for Pass<'_> {
    type Output = (f32, Rows);

    #[inline(always)]
    fn run(self, _: impl Cpu) -> Self::Output {
        let Self { rows, samples, objective } = self;
        let (mut loss, mut gradient) = (0.0, [[0.0; NEURONS]; INPUTS + 2]);
        for Sample { counts, material, phase, prospects, label } in samples {
            let (mut sums, mut outputs) = ([0.0; NEURONS], [0.0; NEURONS]);
            for side in counts.iter().rev() {
                sums = turned(sums);
                for &(input, count) in side {
                    add_scaled(&mut sums, count.into(), &rows[usize::from(input)]);
                }
            }
            let neurons = sums.map(|sum| sum.clamp(0.0, CLIP.into()));
            let shares = [(INPUTS, *phase), (INPUTS + 1, 1.0 - phase)];
            for (row, share) in shares {
                add_scaled(&mut outputs, share, &rows[row]);
            }
            let output: f32 = (0..NEURONS).map(|lane| neurons[lane] * outputs[lane]).sum();

            let gain = prospects / objective.scale;
            let expected = sigmoid(gain * (material + OUTPUT_SCALE * output));
            let error = expected - objective.target(*label);
            loss += error * error;

            let slope = 2.0 * error * expected * (1.0 - expected) * gain * OUTPUT_SCALE;
            for (row, share) in shares {
                add_scaled(&mut gradient[row], slope * share, &neurons);
            }
            let mut slopes = [0.0; NEURONS];
            for lane in 0..NEURONS {
                slopes[lane] =
                    if neurons[lane] == sums[lane] { slope * outputs[lane] } else { 0.0 };
            }
            for side in counts {
                for &(input, count) in side {
                    add_scaled(&mut gradient[usize::from(input)], count.into(), &slopes);
                }
                slopes = turned(slopes);
            }
        }
        (loss, gradient)
    }
}

/// The same numbers, with their two halves exchanged.
#[inline(always)]
fn turned(row: [f32; NEURONS]) -> [f32; NEURONS] {
    let [first, second]: [[f32; NEURONS / 2]; 2] = bytemuck::must_cast(row);
    bytemuck::must_cast([second, first])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Evaluator;

    type Position = fairy::Position<fairy::Large>;
    const OBJECTIVE: Objective = Objective { scale: 300.0, result_weight: 0.0 };

    fn shipped_rows() -> Rows {
        let file = include_bytes!("../../networks/general.bin");
        let integer = |index: usize| f32::from(i16::from_le_bytes(file.as_chunks().0[index]));
        array::from_fn(|row| array::from_fn(|lane| integer(row * NEURONS + lane) / one_in_row(row)))
    }

    fn pass(rows: &Rows, samples: &[Sample]) -> (f32, Rows) {
        dispatch(Pass { rows, samples, objective: OBJECTIVE })
    }

    #[test]
    fn the_fit_judges_a_position_as_the_engine_does() {
        let rules = "capablanca".parse().unwrap();
        let derived = DerivedEvaluator::<Position>::new(Clone::clone(&rules));
        let mut engine = GeneralEvaluator::new(&rules, &derived, GeneralNetwork::SHIPPED).unwrap();
        let survey = Survey::new(&rules, &derived, &Inputs::counting()).unwrap();
        let (game, rows) = (SelfPlay::new(rules).unwrap().play(0), shipped_rows());
        let positions = Vec::from_iter(quiet_positions::<Position>(&game).take(20));
        assert_eq!(positions.len(), 20);
        for (position, label) in positions {
            let (loss, _) = pass(&rows, &[Sample::new(&survey, &position, label).unwrap()]);
            let expected = sigmoid(engine.evaluate(&position) as f32 / OBJECTIVE.scale);
            let error = (expected - OBJECTIVE.target(label)).abs();
            assert!((loss.sqrt() - error).abs() < 0.003, "{position}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let samples = samples::<Position>(&"capablanca".parse().unwrap(), &[], 20, 1).unwrap();
        let (samples, mut rows) = (&samples[..4], shipped_rows());
        // Off the integers, no neuron is exactly at its bend.
        rows.as_flattened_mut().iter_mut().for_each(|weight| *weight += 1e-4);
        let (_, gradient) = pass(&rows, samples);
        for row in 0..rows.len() {
            let loss_at = |step: f32| {
                let mut nudged = rows;
                add_scaled(&mut nudged[row], step, &gradient[row].map(f32::signum));
                pass(&nudged, samples).0
            };
            let slope: f32 = gradient[row].iter().map(|slope| slope.abs()).sum();
            let measured = (loss_at(2e-5) - loss_at(-2e-5)) / 4e-5;
            assert!(
                (measured - slope).abs() < 0.01 + slope / 20.0,
                "{row}: {slope}, not {measured}"
            );
        }
    }
}
