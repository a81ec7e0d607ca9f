//! Finding good ends of a series, by following only the best lines at each ply.

use std::cmp::Reverse;

use board_core::{Color, Key, Legal, Move, Variant};

use super::turn::{MOST, Start};
use crate::{Budget, Evaluator, OutOfBudget, Seed};

/// How many ends are kept for each line that is followed. The best few often fail to one mate.
const ENDS_PER_LINE: usize = 8;
/// How many positions are remembered for each line, so that they are not judged twice.
const SEEN_PER_LINE: usize = 16;
/// More than the bytes that a search takes for each line of its width.
pub(super) const BYTES_PER_LINE: usize = 1024;
/// The centipawns that a wary beam takes off for each rank between the King and its second.
const STRAYING: i32 = 1500;

/// Chance in a judgement.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub(super) seed: Seed,
    /// A position is overrated by less than this, in centipawns.
    pub(super) bound: u32,
}

impl Noise {
    pub(super) fn none() -> Self {
        Self { seed: Seed::new(0), bound: 0 }
    }

    /// It is the same by whatever line the position is reached.
    pub(super) fn of(self, key: Key) -> i32 {
        let draw = || self.seed.branch(key.to_bits()).stream().below(self.bound) as i32;
        if self.bound == 0 { 0 } else { draw() }
    }
}

/// What a beam is to search.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) plies: u32,
    /// The lines that it follows at once.
    pub(super) width: usize,
    pub(super) noise: Noise,
    /// Whether it prefers the lines that bring the player's King home.
    pub(super) is_wary: bool,
    /// Whether it lists ends, and does not only look for a win.
    pub(super) lists_ends: bool,
}

impl Shape {
    /// What the beam adds to the worth of a position in the `player`'s series, which has this `key`.
    #[inline(always)]
    pub(super) fn bias<V: Variant>(self, position: &V, key: Key, player: Color) -> i32 {
        let rank = |king| position.dimensions().for_side(king, player).rank().index() as i32;
        let strayed = || position.kings(player).into_iter().map(|king| (rank(king) - 1).abs());
        self.noise.of(key) - if self.is_wary { STRAYING * strayed().sum::<i32>() } else { 0 }
    }
}

/// A move, and the index of the line that it extends.
struct Step<V> {
    parent: u32,
    mv: Move<V>,
}

/// A position that a line reaches.
pub(super) struct Reached<V> {
    /// What it is worth to the player, with its bias.
    pub(super) value: i32,
    pub(super) key: Key,
    /// The plies of the line before its last.
    depth: u8,
    step: Step<V>,
}

/// What one search found. A line that ends the game is not among the ends.
pub(super) struct Beam<V> {
    /// The lines that were followed, ply by ply, each in the order of their parents.
    layers: Vec<Vec<Step<V>>>,
    /// The ends of the series, the best first.
    pub(super) ends: Vec<Reached<V>>,
    pub(super) win: Option<Vec<Move<V>>>,
    pub(super) draw: Option<Vec<Move<V>>>,
    pub(super) loss: Option<Vec<Move<V>>>,
    /// Whether no line was dropped, so that a wider search would find no more.
    pub(super) is_exhaustive: bool,
}

impl<V: Variant> Beam<V> {
    /// Searches until the first win, or to the end of the series.
    pub(super) fn search(
        start: Start<'_, V>,
        shape @ Shape { plies, width, lists_ends, .. }: Shape,
        evaluator: &mut dyn Evaluator<V>,
        budget: &mut Budget,
    ) -> Result<Self, OutOfBudget> {
        let (layers, ends) = (Vec::new(), Vec::new());
        let mut beam =
            Self { layers, ends, win: None, draw: None, loss: None, is_exhaustive: true };
        let (player, mut walk) = (start.position.player(), Walk::new(start.position, evaluator));
        let (mut ends, mut seen) = (Shortlist::new(width * ENDS_PER_LINE), Seen::new(width));
        for depth in 0..plies as u8 {
            let mut best = Shortlist::new(width);
            for parent in 0..beam.layers.last().map_or(1, Vec::len) as u32 {
                let (position, key, evaluator) = walk.go_to(&beam.layers, parent);
                let moves = position.legal_moves();
                for mv in moves.iter().filter(|&mv| depth > 0 || start.moves.allows(*mv)) {
                    budget.spend()?;
                    let (next, step) = (mv.play(), Step { parent, mv: mv.to_move() });
                    let goes_on = u32::from(depth) + 1 < plies && next.player() == player;
                    let key = key.after(mv, &next);
                    if !seen.insert(key, if goes_on { depth + 1 } else { 0 }) {
                        continue;
                    }
                    if let Some(outcome) = next.outcome() {
                        beam.note_outcome(outcome.winner().map(|it| it == player), depth, step);
                        if beam.win.is_some() {
                            return Ok(beam);
                        }
                    } else if goes_on || lists_ends {
                        let value =
                            judged(evaluator, mv, &next, player) + shape.bias(&next, key, player);
                        let list = if goes_on { &mut best } else { &mut ends };
                        list.offer(Reached { value, key, depth, step });
                    }
                }
            }
            let mut layer: Vec<_> = beam.take(best).into_iter().map(|it| it.step).collect();
            layer.sort_by_key(|step| step.parent);
            beam.layers.push(layer);
        }
        beam.ends = beam.take(ends);
        Ok(beam)
    }

    /// The moves to one of the ends.
    pub(super) fn line_to(&self, end: &Reached<V>) -> Vec<Move<V>> {
        line_of(&self.layers, end.depth, &end.step)
    }

    fn note_outcome(&mut self, is_won: Option<bool>, depth: u8, step: Step<V>) {
        let first = match is_won {
            Some(true) => &mut self.win,
            Some(false) => &mut self.loss,
            None => &mut self.draw,
        };
        first.get_or_insert_with(|| line_of(&self.layers, depth, &step));
    }

    fn take(&mut self, mut list: Shortlist<V>) -> Vec<Reached<V>> {
        list.trim();
        self.is_exhaustive &= list.floor.is_none();
        list.best
    }
}

fn line_of<V: Variant>(layers: &[Vec<Step<V>>], depth: u8, last: &Step<V>) -> Vec<Move<V>> {
    let (mut line, mut step) = (vec![last.mv], last);
    for layer in layers[..depth.into()].iter().rev() {
        step = &layer[step.parent as usize];
        line.push(step.mv);
    }
    line.reverse();
    line
}

/// What `next` is worth to the player.
#[inline(always)]
fn judged<V: Variant>(
    evaluator: &mut dyn Evaluator<V>,
    mv: Legal<'_, V>,
    next: &V,
    player: Color,
) -> i32 {
    evaluator.push(Some(mv), next);
    let value = evaluator.evaluate(next).clamp(-MOST, MOST);
    evaluator.pop();
    if next.side() == player { value } else { -value }
}

/// The way from one line to the next. Neighbours share most of their moves, so the evaluator has
/// little to bring up to date, and no position need be kept.
struct Walk<'e, V: Variant> {
    evaluator: &'e mut dyn Evaluator<V>,
    /// From the start on: each position, its key, and its index in its layer.
    path: Vec<(V, Key, u32)>,
}

impl<'e, V: Variant> Walk<'e, V> {
    fn new(start: &V, evaluator: &'e mut dyn Evaluator<V>) -> Self {
        evaluator.reset(start);
        Self { evaluator, path: vec![(start.clone(), start.repetition_key(), 0)] }
    }

    /// Goes to the line with this `index` in the last layer.
    fn go_to(&mut self, layers: &[Vec<Step<V>>], index: u32) -> (&V, Key, &mut dyn Evaluator<V>) {
        let depth = layers.len();
        if self.path.get(depth).is_some_and(|it| it.2 == index) {
            self.path.drain(depth + 1..).for_each(|_| self.evaluator.pop());
        } else {
            let Step { parent, mv } = layers[depth - 1][index as usize];
            let (position, key, evaluator) = self.go_to(&layers[..depth - 1], parent);
            let mv = Legal::new(position, mv).expect("the move was generated there");
            let next = mv.play();
            evaluator.push(Some(mv), &next);
            let key = key.after(mv, &next);
            self.path.push((next, key, index));
        }
        (&self.path[depth].0, self.path[depth].1, &mut *self.evaluator)
    }
}

/// Most of the positions that were reached lately.
struct Seen(Vec<u64>);

impl Seen {
    fn new(width: usize) -> Self {
        Self(vec![0; (width * SEEN_PER_LINE).next_power_of_two()])
    }

    /// Whether the position is new in this layer.
    #[inline(always)]
    fn insert(&mut self, key: Key, layer: u8) -> bool {
        let (bits, mask) = (key.to_bits().wrapping_add(layer.into()), self.0.len() - 1);
        std::mem::replace(&mut self.0[bits as usize & mask], bits) != bits
    }
}

/// The best positions among those offered, each once.
struct Shortlist<V> {
    best: Vec<Reached<V>>,
    length: usize,
    /// The best value that has been dropped.
    floor: Option<i32>,
}

impl<V> Shortlist<V> {
    fn new(length: usize) -> Self {
        Self { best: Vec::new(), length, floor: None }
    }

    #[inline(always)]
    fn offer(&mut self, reached: Reached<V>) {
        if Some(reached.value) > self.floor {
            self.best.push(reached);
            if self.best.len() == 2 * self.length {
                self.trim();
            }
        }
    }

    /// Transpositions have one value, so sorting brings them together.
    fn trim(&mut self) {
        self.best.sort_unstable_by_key(|it| (Reverse(it.value), it.key, it.depth));
        self.best.dedup_by_key(|it| it.key);
        self.floor = self.floor.max(self.best.get(self.length).map(|it| it.value));
        self.best.truncate(self.length);
    }
}
