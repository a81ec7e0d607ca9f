//! Seeded random choices.

use std::ops::RangeInclusive;

use board_core::{Key, Legal, MoveKind, Variant};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

/// A stream of choices that a name and a seed decide.
pub(crate) struct Dice(Key);

impl Dice {
    pub(crate) fn new(name: &str, seed: u64) -> Self {
        Self(Key::feature(name).with_value(seed))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.with_value(1);
        (self.0.to_bits() % limit as u64) as usize
    }

    pub(crate) fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// A legal move, if there is one. The rarer kinds are played more often than by chance, and so
    /// is a unit's return, which leads to repetitions.
    pub(crate) fn legal_move<'p, V: Variant>(
        &mut self,
        position: &'p V,
        own_last: Option<board_core::Move<V>>,
    ) -> Option<Legal<'p, V>> {
        let mut moves: Vec<_> = position.legal_moves().iter().collect();
        moves.sort_by_key(|mv| mv.to_bits());
        let (taste, back) = (self.below(8), own_last.map(|mv| (mv.target(), mv.origin())));
        let is_liked = |mv: &Legal<V>| match mv.kind() {
            MoveKind::Castle | MoveKind::EnPassant => taste < 4,
            MoveKind::DoubleStep => taste == 0,
            _ => taste == 7 && Some((mv.origin(), mv.target())) == back,
        };
        if moves.iter().any(is_liked) {
            moves.retain(is_liked);
        }
        (!moves.is_empty()).then(|| self.pick(&moves))
    }

    /// A value of a strategy, unless it rejects too many.
    pub(crate) fn draw<S: Strategy>(&mut self, strategy: &S) -> Option<S::Value> {
        let seed = [(); 16].map(|()| self.below(256) as u8);
        let config = Config { max_local_rejects: 64, ..Config::default() };
        let mut runner =
            TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::XorShift, &seed));
        strategy.new_tree(&mut runner).ok().map(|tree| tree.current())
    }
}
