//! What a search has found.

use std::time::Duration;

use board_core::{Legal, Move, Variant};

use crate::Score;
use crate::budget::Budget;

/// What a search has found: at its end, or so far in a progress report.
#[derive(Clone, Debug)]
pub struct Analysis<V: Variant> {
    /// The position before each move of the line.
    positions: Vec<V>,
    line: Vec<Move<V>>,
    score: Score,
    depth: u32,
    nodes: u64,
    time: Duration,
}

impl<V: Variant> Analysis<V> {
    /// The finding that `line`, of at least one move, is best from `start`.
    pub(crate) fn new(
        start: &V,
        line: impl IntoIterator<Item = Move<V>>,
        score: Score,
        depth: u32,
        budget: &Budget,
    ) -> Self {
        let mut position = *start;
        let (positions, line): (Vec<_>, _) = (line.into_iter())
            .map(|mv| {
                let next = position.legal(mv).expect("a search's line is legal").play();
                (std::mem::replace(&mut position, next), mv)
            })
            .unzip();
        debug_assert!(!positions.is_empty());
        Self { positions, line, score, depth, nodes: budget.nodes(), time: budget.elapsed() }
    }

    /// What the player should play: one move, or in Progressive the rest of the series.
    ///
    /// It is never empty. It stops short of the series' end where the game ends, or after 32 plies.
    pub fn best(&self) -> &[Move<V>] {
        let plies_left = self.positions[0].plies_left() as usize;
        &self.line[..plies_left.min(self.line.len())]
    }

    /// The play that the search expects, from the [best](Self::best) moves on.
    ///
    /// Each move comes with its position, so it can be written as SAN or coordinates.
    pub fn line(&self) -> impl ExactSizeIterator<Item = Legal<'_, V>> {
        let steps = self.positions.iter().zip(&self.line);
        steps.map(|(position, &mv)| position.legal(mv).unwrap_or_else(|_| unreachable!()))
    }

    /// What the position is worth to the player whose turn it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// How many plies ahead the search has looked.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// How many positions it has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it has run.
    pub fn time(&self) -> Duration {
        self.time
    }
}
