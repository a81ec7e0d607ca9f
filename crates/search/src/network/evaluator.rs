//! A network as an evaluator: which inputs each move turns on and off.

use std::fmt;
use std::sync::Arc;

use board_core::{Bitboard, ByColor, Color, Legal, MoveKind, RuleSet, UnitKind, Variant};
use smallvec::SmallVec;

use super::accumulators::{Accumulators, Layers, Swap};
use super::inputs::{self, Input, View};
use super::{Base, Weights, bucket};
use crate::Evaluator;

/// A network, made ready for one set of rules.
pub(super) struct Prepared<V: Variant> {
    layers: Layers,
    base: Base,
    /// The indices of the rules' terms.
    terms: Vec<usize>,
    mirrored_half: Bitboard<V::Size>,
    bucket_size: u8,
    buckets: usize,
}

impl<V: Variant> Prepared<V> {
    pub(super) fn new(weights: &Weights, rules: &V::Rules) -> Self {
        let index = |term: &String| weights.terms.iter().position(|known| known == term);
        let board = V::dimensions_of(rules);
        Self {
            layers: Layers::new(weights, inputs::rows::<V>(&weights.inputs, board)),
            base: weights.base,
            terms: inputs::terms_of(&rules.stable_id()).iter().filter_map(index).collect(),
            mirrored_half: inputs::right_half(board).only_if(weights.mirrors),
            bucket_size: weights.bucket_size,
            buckets: weights.output.len() / (2 * weights.width),
        }
    }
}

/// The evaluator of a [`Network`](super::Network), under one set of rules.
pub struct NetworkEvaluator<V: Variant> {
    network: Arc<Prepared<V>>,
    accumulators: Accumulators,
    /// It must keep no state along the line, since it is told only of the root.
    base: Option<Box<dyn Evaluator<V>>>,
}

impl<V: Variant> NetworkEvaluator<V> {
    pub(super) fn new(network: Arc<Prepared<V>>, base: Option<Box<dyn Evaluator<V>>>) -> Self {
        Self { network, accumulators: Accumulators::default(), base }
    }

    #[inline(always)]
    fn view(&self, position: &V, side: Color) -> View {
        View::of(position, side, self.network.mirrored_half)
    }

    #[inline(never)]
    fn push_whole(&mut self, position: &V) {
        self.accumulators.push(ByColor::from_fn(|side| self.view(position, side)), true);
        let (swaps, off) = (&mut self.accumulators.swaps, inputs::nothing::<V>());
        inputs::of_position(position, &self.network.terms, |on| swaps.push(Swap { on, off }));
    }

    /// Notes the swaps of one unit's move from square to square, if it is clear of the terrain and
    /// takes at most a lone unit. Any other move is left to [`note_squares`](Self::note_squares).
    #[inline(always)]
    fn note_plain_move(&mut self, mv: Legal<'_, V>, next: &V) -> Option<()> {
        let (before, origin, target) = (mv.position(), mv.origin(), mv.target());
        let (side, role, terrain) = (before.side(), mv.role()?, before.terrain());
        let leaves_crowd = before.holds_crowd(origin);
        if matches!(mv.kind(), MoveKind::Castle | MoveKind::EnPassant)
            || terrain != next.terrain()
            || terrain.contains(origin)
            || (terrain | origin).contains(target)
            || next.occupied_by(side).contains(origin) != leaves_crowd
        {
            return None;
        }
        let is_capture = before.occupied_by(!side).contains(target);
        let victim = if is_capture { Some(before.lone_role_at(target)?) } else { None };
        let (arriving, nothing) = (mv.promotion().unwrap_or(role), inputs::nothing::<V>());
        let swaps = &mut self.accumulators.swaps;
        let on = inputs::of_unit(arriving.of(side), target);
        swaps.push(Swap { on, off: inputs::of_unit(role.of(side), origin) });
        if let Some(victim) = victim {
            swaps.push(Swap { on: nothing, off: inputs::of_unit(victim.of(!side), target) });
        }
        let joins_crowd = next.holds_crowd(target);
        if leaves_crowd || joins_crowd {
            let in_crowd = |role: Option<V::Role>, square| {
                role.map_or(nothing, |role| inputs::of_unit_in_crowd(role.of(side), square))
            };
            // A unit that is joined, or is left alone, changes its circumstance as the mover does.
            let joined = if joins_crowd { before.lone_role_at(target) } else { None };
            let left = if leaves_crowd { next.lone_role_at(origin) } else { None };
            let mover = (joins_crowd.then_some(arriving), leaves_crowd.then_some(role));
            for (on, off) in [mover, (joined, left)] {
                if on.or(off).is_some() {
                    swaps.push(Swap { on: in_crowd(on, target), off: in_crowd(off, origin) });
                }
            }
        }
        Some(())
    }

    /// Notes the swaps of any move, by comparing the squares that it touches.
    #[inline(never)]
    fn note_squares(&mut self, mv: Legal<'_, V>, next: &V) {
        let (mut on, mut off) = (SmallVec::<[Input; 16]>::new(), SmallVec::<[Input; 16]>::new());
        for square in touched_by(mv, next) {
            inputs::of_square(mv.position(), square, |input| off.push(input));
            inputs::of_square(next, square, |input| {
                match off.iter().position(|&old| old == input) {
                    Some(unchanged) => _ = off.swap_remove(unchanged),
                    None => on.push(input),
                }
            });
        }
        let at =
            |inputs: &[Input], index: usize| *inputs.get(index).unwrap_or(&inputs::nothing::<V>());
        let swap = |index| Swap { on: at(&on, index), off: at(&off, index) };
        self.accumulators.swaps.extend((0..on.len().max(off.len()).max(1)).map(swap));
    }
}

impl<V: Variant> Evaluator<V> for NetworkEvaluator<V> {
    #[inline]
    fn evaluate(&mut self, position: &V) -> i32 {
        let Prepared { layers, base, bucket_size, buckets, .. } = &*self.network;
        let bucket = bucket(position.occupied().len(), *bucket_size, *buckets);
        let beneath = self.base.as_mut().map_or(0, |base| base.evaluate(position));
        beneath
            + base.share_of(position, || self.accumulators.output(layers, position.side(), bucket))
    }

    fn reset(&mut self, root: &V) {
        self.accumulators.clear();
        self.push_whole(root);
        self.base.iter_mut().for_each(|base| base.reset(root));
    }

    #[inline]
    fn push(&mut self, mv: Option<Legal<'_, V>>, next: &V) {
        let Some(views) = self.accumulators.views() else { return self.push_whole(next) };
        let Some(mv) = mv else {
            if next.series_number().is_some() {
                return self.push_whole(next);
            }
            let nothing = inputs::nothing::<V>();
            self.accumulators.push(views, false);
            return self.accumulators.swaps.push(Swap { on: nothing, off: nothing });
        };
        let side = mv.position().side();
        let may_turn = mv.role() == Some(V::Role::KING) || mv.kind() != MoveKind::Plain;
        let may_lose_king = next.kings(!side).is_empty() && mv.is_capture();
        if ((may_turn || may_lose_king)
            && Color::ALL.iter().any(|&it| self.view(next, it) != views[it]))
            || next.checks_left(side) != mv.position().checks_left(side)
        {
            return self.push_whole(next);
        }
        self.accumulators.push(views, false);
        if self.note_plain_move(mv, next).is_none() {
            self.note_squares(mv, next);
        }
        if let Some((ons, offs)) = inputs::of_series(next).zip(inputs::of_series(mv.position())) {
            let swaps = ons.into_iter().zip(offs).map(|(on, off)| Swap { on, off });
            self.accumulators.swaps.extend(swaps.filter(|swap| swap.on != swap.off));
        } else {
            // Alpha-beta is waiting for the table's entry, and will nearly always need the sums.
            self.accumulators.update(&self.network.layers);
        }
    }

    #[inline]
    fn pop(&mut self) {
        self.accumulators.pop();
    }

    fn piece_value(&self, role: V::Role) -> Option<i32> {
        self.base.as_ref()?.piece_value(role)
    }
}

impl<V: Variant> fmt::Debug for NetworkEvaluator<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NetworkEvaluator").finish_non_exhaustive()
    }
}

/// The squares whose inputs may differ after `mv`, which leads to `next`.
#[inline(always)]
fn touched_by<V: Variant>(mv: Legal<'_, V>, next: &V) -> Bitboard<V::Size> {
    let before = mv.position();
    let mut squares = (before.occupied() ^ next.occupied()) | (before.terrain() ^ next.terrain());
    if mv.kind() == MoveKind::Castle {
        let castled = V::castled(mv, next);
        squares = squares | castled.king_target | castled.partner_origin | castled.partner_target;
    } else if mv.kind() == MoveKind::EnPassant {
        squares |= V::en_passant_victim(mv).0;
    }
    squares | mv.origin() | mv.target()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use board_core::cpu::Path;

    use super::*;
    use crate::network::Network;
    use crate::{Random, Seed, faded};

    /// The network as its definition reads, with no state and in wide numbers.
    fn plainly<V: Variant>(weights: &Weights, position: &V) -> i32 {
        let (board, width) = (position.dimensions(), weights.width);
        let bucket = ((position.occupied().len() - 1) / 5).min(2);
        let (mut total, mut direct) = (0, 0);
        for (half, side) in [position.side(), !position.side()].into_iter().enumerate() {
            let (view, mut seen) = (View::of(position, side, inputs::right_half(board)), vec![]);
            inputs::of_position(position, &[0], |it| seen.extend(view.turn::<V>(it, board)));
            let rows = || seen.iter().map(|&input| usize::from(input));
            direct += [1, -1][half] * rows().map(|it| i32::from(weights.direct[it])).sum::<i32>();
            for neuron in 0..width {
                let sum: i64 =
                    rows().map(|it| i64::from(weights.hidden[it * width + neuron])).sum();
                let weight = weights.output[(2 * bucket + half) * width + neuron];
                total += sum.clamp(0, 128).pow(2) * i64::from(weight);
            }
        }
        faded((total * 200 / (128 * 128 * 64)) as i32 + direct + 7, position)
    }

    /// Walks to and fro at random, preferring rare moves, and returns the kinds of move that it made.
    fn walk<V: Variant>(start: V, random: &mut Random) -> HashSet<MoveKind<V::Role>> {
        let mut numbers = |count, most: i32| -> Vec<i8> {
            (0..count).map(|_| (random.below(2 * most as u32 + 1) as i32 - most) as i8).collect()
        };
        let count = usize::from(inputs::nothing::<V>());
        let weights = Weights {
            base: Base::None,
            terms: inputs::terms_of(&start.rules().stable_id())[..1].to_vec(),
            positions: 0,
            mirrors: true,
            width: 64,
            inputs: (0..count as Input).collect(),
            hidden: numbers(count * 64, 30),
            direct: numbers(count, 100).into_iter().map(i16::from).collect(),
            output: numbers(3 * 128, 127),
            bucket_size: 5,
            output_bias: 7,
        };
        let mut evaluator =
            Network::new(weights.clone()).unwrap().evaluators(&start.rules(), None)();
        evaluator.reset(&start);

        let (mut line, mut kinds) = (vec![start], HashSet::new());
        for step in 0..3_000 {
            let position = line[line.len() - 1].clone();
            let rare = position.legal_moves().iter().find(|mv| !kinds.contains(&mv.kind()));
            let goes_on = random.below(100) < if step % 500 < 250 { 70 } else { 25 };
            match (rare.or(random.legal_move(&position)), position.pass()) {
                (_, Some(next)) if goes_on && step % 16 == 15 => {
                    evaluator.push(None, &next);
                    line.push(next);
                }
                (Some(mv), _) if goes_on || line.len() == 1 => {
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

    #[test]
    fn updates_follow_counted_checks_crowds_series_and_kings_that_are_taken() {
        for rules in [
            "[a:chess]\ncheckCounting = true",
            "[a:chess]\ncrowds = true",
            "extinction",
            "losalamos",
            "[a:chess]\nseries = scottish",
            "[a:chess]\nseries = orthodox",
        ] {
            let start = fairy::Position::<fairy::Small>::start(rules.parse().unwrap());
            walk(start, &mut Seed::new(2).stream());
        }
    }
}
