//! Inference: an accumulator for each ply of the line, brought up to date when it is needed.
//!
//! The loops are over whole blocks, so each [CPU path](board_core::cpu) compiles them to its own
//! vector instructions. The sums are exact, so the paths agree.

use std::sync::Arc;

use board_core::cpu::{Cpu, Job, dispatch};
use board_core::{ByColor, Color, Legal, RuleSet, Variant};
use smallvec::SmallVec;

use super::inputs::{self, Row};
use super::{Block, HIDDEN_ONE, LANES, OUTPUT_ONE, SCALE, Weights, share_of};
use crate::Evaluator;

/// The inputs that one ply turns on and off.
#[derive(Default)]
struct Change {
    added: SmallVec<[ByColor<Row>; 8]>,
    removed: SmallVec<[ByColor<Row>; 8]>,
}

struct Accumulators {
    weights: Arc<Weights>,
    /// The changes along the line. The first makes the root from nothing.
    changes: Vec<Change>,
    /// White's sums and then Black's: first zeros, and then as they are after each change.
    sums: Vec<Block>,
    /// How many of the changes have their sums.
    applied: usize,
}

pub(super) struct NetworkEvaluator<V> {
    accumulators: Accumulators,
    base: Box<dyn Evaluator<V>>,
}

impl<V: Variant> NetworkEvaluator<V> {
    /// The base must keep no state along the line, since it is told only of the root.
    pub(super) fn new(weights: Arc<Weights>, base: Box<dyn Evaluator<V>>) -> Self {
        Self {
            accumulators: Accumulators {
                weights,
                changes: Vec::new(),
                sums: Vec::new(),
                applied: 0,
            },
            base,
        }
    }
}

impl<V: Variant> Evaluator<V> for NetworkEvaluator<V> {
    fn evaluate(&mut self, position: &V) -> i32 {
        let output = self.accumulators.output(position.side());
        self.base.evaluate(position) + share_of(output, position)
    }

    fn reset(&mut self, root: &V) {
        let Accumulators { weights, changes, applied, .. } = &mut self.accumulators;
        let index = |term: &String| weights.terms.iter().position(|known| known == term);
        let terms: Vec<_> =
            inputs::terms_of(&root.rules().stable_id()).iter().filter_map(index).collect();
        let mut change = Change::default();
        inputs::of_position(root, &terms, |input| change.added.push(input));
        (*changes, *applied) = (vec![change], 0);
        self.base.reset(root);
    }

    fn push(&mut self, mv: Option<Legal<'_, V>>, next: &V) {
        let mut change = Change::default();
        if let Some(mv) = mv {
            for square in inputs::touched_by(mv, next) {
                inputs::of_square(mv.position(), square, |input| change.removed.push(input));
                inputs::of_square(next, square, |input| {
                    match change.removed.iter().position(|&old| old == input) {
                        Some(unchanged) => _ = change.removed.swap_remove(unchanged),
                        None => change.added.push(input),
                    }
                });
            }
        }
        self.accumulators.changes.push(change);
    }

    fn pop(&mut self) {
        let Accumulators { changes, applied, .. } = &mut self.accumulators;
        changes.pop();
        *applied = changes.len().min(*applied);
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        self.base.piece_value(role)
    }
}

impl Accumulators {
    /// The network's output at the end of the line, in centipawns for `side`.
    ///
    /// It is not generic, so it is compiled once, at this crate's level of optimisation.
    fn output(&mut self, side: Color) -> i32 {
        dispatch(Inference { accumulators: self, side })
    }
}

struct Inference<'a> {
    accumulators: &'a mut Accumulators,
    side: Color,
}

impl Job for Inference<'_> {
    type Output = i32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> i32 {
        let Accumulators { weights, changes, sums, applied } = self.accumulators;
        let (hidden, blocks) = (weights.hidden.as_chunks::<LANES>().0, weights.width / LANES);
        let start_of = |ply: usize, side: Color| (2 * ply + side as usize) * blocks;
        if sums.len() < start_of(changes.len() + 1, Color::White) {
            sums.resize(start_of(changes.len() + 1, Color::White), [0; LANES]);
        }
        for (ply, change) in changes.iter().enumerate().skip(*applied) {
            let (added, removed) = (change.added.as_slice(), change.removed.as_slice());
            for side in Color::ALL {
                for block in 0..blocks {
                    let row =
                        |input: &ByColor<Row>| &hidden[usize::from(input[side]) * blocks + block];
                    let mut sum = sums[start_of(ply, side) + block];
                    for input in added {
                        combine(&mut sum, row(input), i16::wrapping_add);
                    }
                    for input in removed {
                        combine(&mut sum, row(input), i16::wrapping_sub);
                    }
                    sums[start_of(ply + 1, side) + block] = sum;
                }
            }
        }
        *applied = changes.len();

        let accumulator = |side| sums[start_of(changes.len(), side)..][..blocks].as_flattened();
        let (ours, theirs) = weights.output.split_at(weights.width);
        let total = activate(cpu, accumulator(self.side), ours)
            + activate(cpu, accumulator(!self.side), theirs);
        let one = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        (i64::from(total) * i64::from(SCALE) / one) as i32 + i32::from(weights.output_bias)
    }
}

#[inline(always)]
fn combine(sum: &mut Block, row: &Block, operation: impl Fn(i16, i16) -> i16) {
    for (lane, &weight) in sum.iter_mut().zip(row) {
        *lane = operation(*lane, weight);
    }
}

/// The weighted sum of the neurons, each clipped and squared (SCReLU).
///
/// A neuron times its weight fits 16 bits, so the second product is one multiply-and-add.
#[inline(always)]
fn activate(cpu: impl Cpu, neurons: &[i16], weights: &[i16]) -> i32 {
    let mut sums = [0; 8];
    for (neurons, weights) in neurons.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
        let (mut clipped, mut weighted) = (*neurons, *weights);
        for (neuron, weight) in clipped.iter_mut().zip(&mut weighted) {
            *neuron = (*neuron).clamp(0, HIDDEN_ONE);
            *weight = weight.wrapping_mul(*neuron);
        }
        sums = cpu.multiply_add(sums, weighted, clipped);
    }
    sums.into_iter().fold(0, i32::wrapping_add)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use board_core::MoveKind;
    use board_core::cpu::Path;

    use super::*;
    use crate::network::Base;
    use crate::{Random, Seed};

    struct Zero;

    impl<V: Variant> Evaluator<V> for Zero {
        fn evaluate(&mut self, _: &V) -> i32 {
            0
        }
    }

    /// The network as its definition reads, with no state and in wide numbers.
    fn plainly<V: Variant>(weights: &Weights, position: &V) -> i32 {
        let mut rows = Vec::new();
        inputs::of_position(position, &[0], |input| rows.push(input));
        let mut total = 0;
        for (index, &weight) in weights.output.iter().enumerate() {
            let side = if index < weights.width { position.side() } else { !position.side() };
            let input = |row: &ByColor<Row>| {
                weights.hidden[usize::from(row[side]) * weights.width + index % weights.width]
            };
            total += rows.iter().map(input).map(i64::from).sum::<i64>().clamp(0, 128).pow(2)
                * i64::from(weight);
        }
        share_of((total * 200 / (128 * 128 * 64)) as i32 + i32::from(weights.output_bias), position)
    }

    /// Walks to and fro at random, preferring rare moves, and returns the kinds of move that it made.
    fn walk<V: Variant>(start: V, random: &mut Random) -> HashSet<MoveKind<V::Role>> {
        let mut numbers = |count, most: i16| {
            (0..count).map(|_| random.below(2 * most as u32 + 1) as i16 - most).collect()
        };
        let (hidden, output) = (numbers(inputs::count::<V>(1) * 64, 30), numbers(128, 127));
        let terms = inputs::terms_of(&start.rules().stable_id())[..1].to_vec();
        let weights = Arc::new(Weights {
            base: Base::Derived,
            terms,
            width: 64,
            hidden,
            output,
            output_bias: 7,
        });
        let mut evaluator = NetworkEvaluator::new(weights.clone(), Box::new(Zero));
        evaluator.reset(&start);

        let (mut line, mut kinds) = (vec![start], HashSet::new());
        for step in 0..3_000 {
            let position = line[line.len() - 1].clone();
            let rare = position.legal_moves().iter().find(|mv| !kinds.contains(&mv.kind()));
            match rare.or(random.legal_move(&position)) {
                Some(mv)
                    if line.len() == 1
                        || random.below(100) < if step % 500 < 250 { 70 } else { 25 } =>
                {
                    kinds.insert(mv.kind());
                    line.push(mv.play());
                    evaluator.push(Some(mv), &mv.play());
                }
                _ => {
                    line.pop();
                    evaluator.pop();
                }
            }
            if let (Some(end), 0) = (line.last(), random.below(3)) {
                assert_eq!(evaluator.evaluate(end), plainly(&weights, end), "{end:?}");
            }
        }
        kinds
    }

    #[test]
    fn updates_give_what_a_fresh_sum_gives_on_every_path() {
        let crowded = "(rn)3k2r/1P4p1/8/3(pb)(PN)3/8/2(QP)5/5(PP)2/R3K2(RB) w KQkq - 0 1";
        let passing = "r3k2r/1P4p1/8/3pP3/8/8/5P2/R3K2R w KQkq d6 0 1";
        for path in Path::supported() {
            path.select().unwrap();
            let mut random = Seed::new(1).stream();
            let mut relay =
                |rules, fen| walk(relay::Position::from_fen(rules, fen).unwrap(), &mut random);
            assert!(relay(relay::Rules::DEFAULT, crowded).contains(&MoveKind::Castle));
            assert!(relay(relay::Rules::DIFFERENT_ARMIES, passing).contains(&MoveKind::EnPassant));
            assert!(
                walk(oz_septimal::Position::default(), &mut random).contains(&MoveKind::Terrain)
            );
        }
    }
}
