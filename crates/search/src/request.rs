//! What every search is asked.

use std::fmt;

use board_core::{Game, Variant};

use crate::{Analysis, Budget, Limits, RootMoves, Seed};

/// Takes a search's progress, which is only put together if it is wanted.
pub type OnProgress<'a, V> = &'a mut dyn FnMut(&dyn Fn() -> Analysis<V>);

/// A position to search, and what the search may spend on it.
pub struct Request<'a, V: Variant> {
    /// Its position has a legal move. Its history counts for repetition.
    pub game: &'a Game<V>,
    /// The first moves to choose among.
    pub root_moves: RootMoves<'a>,
    /// Its clock is already running.
    pub budget: Budget,
    /// The source of any chance.
    pub seed: Seed,
    /// The threads to search on, at least one.
    pub threads: usize,
    /// The lines to find, at least one.
    pub lines: usize,
    /// It is called each time that the search has looked deeper.
    pub report: OnProgress<'a, V>,
}

impl<'a, V: Variant> Request<'a, V> {
    /// A request for one line on one thread. It starts the clock.
    pub fn new(game: &'a Game<V>, limits: &'a Limits, report: OnProgress<'a, V>) -> Self {
        let (budget, root_moves) = (Budget::new(limits), limits.root_moves_in(game.position()));
        Self { game, root_moves, budget, seed: Seed::new(0), threads: 1, lines: 1, report }
    }
}

impl<V: Variant> fmt::Debug for Request<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request").field("position", self.game.position()).finish_non_exhaustive()
    }
}
