//! Fitting the handcrafted weights to self-play games, which is known as Texel tuning.
//!
//! A lead is linear in the weights. So a position's counts of each feature can be read off by
//! surveying it with weights of 1, and the evaluation needs no second copy that counts them.

use board_core::cpu::Portable;

use super::weight::{Weight, w};
use super::{Handcrafted, Survey, faded, verdict};
use crate::random::Seed;
use crate::training::ScoredGame;
use crate::training::label::{Label, fitted_scale, quiet_positions, sigmoid};

/// Of more positions than this, a part is taken evenly.
const MOST_POSITIONS: usize = 2_000_000;
/// The share of a game's result in each target.
const RESULT_WEIGHT: f32 = 0.25;
const STEPS: usize = 20_000;
const BATCH: usize = 2048;
/// In centipawns. It falls in a straight line to zero.
const LEARNING_RATE: f32 = 1.0;
/// The loss for each weight's squared distance from the material's. It holds back the rare ones.
const RIDGE: f32 = 5e-10;
/// One survey counts so many features, each in its own bits of the lead.
const LANES: usize = 5;
const LANE_BITS: u32 = 12;

/// The text of `networks/relay.weights`, fitted to these games.
pub fn tune_relay(games: &[ScoredGame<relay::Position>]) -> String {
    tune(games)
}

/// The text of `networks/oz.weights`, fitted to these games.
pub fn tune_oz(games: &[ScoredGame<oz_septimal::Position>]) -> String {
    tune(games)
}

struct Example {
    /// The features that occur, and how many more of each the side to move has.
    counts: Box<[(u16, i16)]>,
    /// How much a weight's opening half counts, from 0 to 1.
    opening: f32,
    /// The share that counts of a lead for the side to move, and of one for the other.
    shares: [f32; 2],
    label: Label,
}

fn tune<V: Handcrafted>(games: &[ScoredGame<V>]) -> String {
    let positions = || games.iter().flat_map(quiet_positions);
    let some = positions().step_by(positions().count().div_ceil(MOST_POSITIONS).max(1));
    let probes = probes::<V>();
    let examples: Vec<_> =
        some.filter_map(|(position, label)| example(&position, label, &probes)).collect();
    let material = V::material();
    let halves = |weight: &Weight| [weight.blend(1, 1) as f32, weight.blend(0, 1) as f32];
    let start: Vec<_> =
        bytemuck::cast_slice(std::slice::from_ref(&material)).iter().flat_map(halves).collect();

    let lines = fit(&examples, &start)
        .chunks(2)
        .map(|pair| format!("w({}, {}),", pair[0].round() as i32, pair[1].round() as i32))
        .collect::<Vec<_>>();
    let lines = lines.chunks(8).map(|line| format!("    {}\n", line.join(" ")));
    format!(
        "// Made by the example `tune`, in the order of the fields of `Weights`.\n[\n{}]\n",
        lines.collect::<String>()
    )
}

/// Sets of weights that between them count every feature.
fn probes<V: Handcrafted>() -> Vec<V::Weights> {
    let count = size_of::<V::Weights>() / size_of::<Weight>();
    let probe = |first| {
        let mut probe = [bytemuck::Zeroable::zeroed()];
        for (lane, weight) in
            (0..).zip(bytemuck::cast_slice_mut(&mut probe).iter_mut().skip(first).take(LANES))
        {
            *weight = Weight::from_bits(1 << (LANE_BITS * lane));
        }
        probe[0]
    };
    (0..count).step_by(LANES).map(probe).collect()
}

/// There is none where the verdict adds something of its own to the lead.
fn example<V: Handcrafted>(position: &V, label: Label, probes: &[V::Weights]) -> Option<Example> {
    const LEAD: i32 = 2400;
    let mut counts = Vec::new();
    for (first, probe) in (0..).step_by(LANES).zip(probes) {
        let mut bits = position.survey(Portable, probe).lead.to_bits();
        for feature in first..first + LANES as u16 {
            let count = bits << (i64::BITS - LANE_BITS) >> (i64::BITS - LANE_BITS);
            counts.extend((count != 0).then_some((feature, count as i16)));
            bits = (bits - count) >> LANE_BITS;
        }
    }
    let survey = position.survey(Portable, &probes[0]);
    let value = |lead| {
        faded(verdict(&Survey { lead: w(lead, lead), ..survey }, V::FULL_MATERIAL), position)
    };
    let shares = [LEAD, -LEAD].map(|lead| value(lead) as f32 / lead as f32);
    let opening =
        ((survey.us.material + survey.them.material) as f32 / V::FULL_MATERIAL as f32).min(1.0);
    (value(1) <= 1 && value(-1) >= -1).then(|| Example {
        counts: counts.into(),
        opening,
        shares,
        label,
    })
}

/// Adam on the squared error in expected points. Each feature has two numbers, the opening's first.
fn fit(examples: &[Example], start: &[f32]) -> Vec<f32> {
    let scale = fitted_scale(examples.iter().map(|example| example.label));
    let (mut weights, mut moments) = (start.to_vec(), vec![(0.0, 0.0); start.len()]);
    let mut random = Seed::new(0).stream();
    for step in 0..STEPS {
        let mut gradient: Vec<_> = weights
            .iter()
            .zip(start)
            .map(|(weight, start)| 2.0 * RIDGE * (weight - start))
            .collect();
        for _ in 0..BATCH {
            let Some(example) = examples.get(random.below(examples.len() as u32) as usize) else {
                return weights;
            };
            let terms = example.counts.iter().flat_map(|&(feature, count)| {
                let (index, count) = (2 * usize::from(feature), f32::from(count));
                [(index, count * example.opening), (index + 1, count * (1.0 - example.opening))]
            });
            let lead: f32 = terms.clone().map(|(index, amount)| weights[index] * amount).sum();
            let gain = example.shares[usize::from(lead < 0.0)] / scale;
            let expected = sigmoid(lead * gain);
            let miss = expected - example.label.target(scale, RESULT_WEIGHT);
            let slope = 2.0 * miss * expected * (1.0 - expected) * gain / BATCH as f32;
            terms.for_each(|(index, amount)| gradient[index] += slope * amount);
        }
        let rate = LEARNING_RATE * (STEPS - step) as f32 / STEPS as f32;
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(&mut moments)
        {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.999 * *square + 0.001 * slope * slope);
            *weight -= rate * *mean / (f32::sqrt(*square) + 1e-12);
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::SelfPlay;

    fn counts_give_the_evaluation<V: Handcrafted>() {
        let self_play =
            SelfPlay::<V>::new(Default::default()).unwrap().with_nodes(20).across_family();
        let weights: &[Weight] = bytemuck::cast_slice(std::slice::from_ref(V::WEIGHTS));
        let (probes, mut seen) = (probes::<V>(), 0);
        for game in (0..6).map(|number| self_play.play(number)) {
            for (position, label) in quiet_positions(&game) {
                let Some(example) = example(&position, label, &probes) else { continue };
                let term = |&(feature, count): &(u16, i16)| {
                    let [opening, ending] =
                        [1, 0].map(|left| weights[usize::from(feature)].blend(left, 1) as f32);
                    f32::from(count) * (ending + (opening - ending) * example.opening)
                };
                let lead: f32 = example.counts.iter().map(term).sum();
                let value = lead * example.shares[usize::from(lead < 0.0)];
                assert!(
                    (value - position.evaluate() as f32).abs() < 4.0,
                    "{value} in {position:?}"
                );
                seen += 1;
            }
        }
        assert!(seen > 100);
    }

    #[test]
    fn the_counts_of_the_features_give_the_evaluation() {
        counts_give_the_evaluation::<relay::Position>();
        counts_give_the_evaluation::<oz_septimal::Position>();
    }
}
