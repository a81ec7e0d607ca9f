//! Seeded random positions.

use std::hash::{DefaultHasher, Hash, Hasher};

use board_core::{Game, strategies};
use proptest::prelude::{Just, Rng, Strategy};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use crate::subjects::Subject;

/// A stream of random choices that its seed decides.
#[derive(Debug)]
pub(crate) struct Dice(TestRng);

impl Dice {
    pub(crate) fn seeded(seed: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        let halves = [(); 2].map(|()| {
            seed.hash(&mut hasher);
            hasher.finish().to_le_bytes()
        });
        Self(TestRng::from_seed(RngAlgorithm::XorShift, halves.as_flattened()))
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub(crate) fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn draw<S: Strategy>(&mut self, strategy: S) -> S::Value {
        let rng = Self::seeded(self.0.next_u64()).0;
        let tree = strategy.new_tree(&mut TestRunner::new_with_rng(Config::default(), rng));
        tree.expect("a strategy accepts some of its values").current()
    }

    /// The given rules, or else any.
    pub(crate) fn rules<V: Subject>(&mut self, given: Option<V::Rules>) -> V::Rules {
        given.unwrap_or_else(|| self.draw(strategies::rules()))
    }

    /// The positions of a game from the start.
    pub(crate) fn game<V: Subject>(&mut self, rules: V::Rules) -> Vec<V> {
        let game = self.draw(strategies::games(Just(V::start(rules)), 300));
        positions_after_moves(&game).collect()
    }

    /// A set-up, and the positions of a few plies from it.
    pub(crate) fn set_up<V: Subject>(&mut self, rules: V::Rules) -> Vec<V> {
        let bases = Just(()).prop_perturb(move |(), rng| V::base(rules, &mut Self(rng)));
        let game = self.draw(strategies::games(strategies::set_ups(bases), 6));
        [*game.start()].into_iter().chain(positions_after_moves(&game)).collect()
    }

    /// One position of a game or, more often, of a set-up.
    pub(crate) fn position<V: Subject>(&mut self, rules: V::Rules) -> V {
        let line = if self.one_in(4) { self.game(rules) } else { self.set_up(rules) };
        if line.is_empty() { V::start(rules) } else { self.pick(&line) }
    }
}

fn positions_after_moves<V: Subject>(game: &Game<V>) -> impl Iterator<Item = V> {
    game.moves().map(|mv| mv.play())
}
