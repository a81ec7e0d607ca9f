//! What a search has found.

use std::time::Duration;

use board_core::{Legal, Move, Variant};

use crate::budget::Budget;
use crate::{Bound, Score};

/// What a search has found: at its end, or so far in a progress report.
#[derive(Clone, Debug)]
pub struct Analysis<V: Variant> {
    /// At least one.
    lines: Vec<Line<V>>,
    nodes: u64,
    time: Duration,
    selective_depth: u32,
    table_permille: u16,
}

impl<V: Variant> Analysis<V> {
    /// The lines, the best first, and what the budget has spent. There must be at least one.
    pub fn new(lines: Vec<Line<V>>, budget: &Budget) -> Self {
        debug_assert!(!lines.is_empty());
        Self {
            lines,
            nodes: budget.total_nodes(),
            time: budget.elapsed(),
            selective_depth: 0,
            table_permille: 0,
        }
    }

    /// The same, with this for every score that is an estimate.
    #[must_use]
    pub fn with_estimates(mut self, centipawns: i32) -> Self {
        for line in &mut self.lines {
            if let Score::Centipawns(estimate) = &mut line.score {
                *estimate = centipawns;
            }
        }
        self
    }

    pub(crate) fn with_statistics(self, selective_depth: u32, table_permille: u16) -> Self {
        Self { selective_depth, table_permille, ..self }
    }

    /// What the player should play: one move, or in a series game the rest of the series.
    ///
    /// It is never empty. It stops short of the series' end where the game ends, or after 32 plies.
    pub fn best(&self) -> &[Move<V>] {
        self.lines[0].best()
    }

    /// The play that the search expects, from the [best](Self::best) moves on.
    ///
    /// Each move comes with its position, so it can be written as SAN or coordinates.
    pub fn line(&self) -> impl ExactSizeIterator<Item = Legal<'_, V>> {
        self.lines[0].moves()
    }

    /// What the position is worth to the player whose turn it is.
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// Whether the [score](Self::score) is exact, or the search ended while it was changing.
    pub fn bound(&self) -> Bound {
        self.lines[0].bound
    }

    /// How many plies ahead the search has looked.
    pub fn depth(&self) -> u32 {
        self.lines[0].depth
    }

    /// The best line, and after it as many others as [were asked for](crate::Request::lines).
    pub fn lines(&self) -> &[Line<V>] {
        &self.lines
    }

    /// How many plies ahead it has looked in its longest line.
    pub fn selective_depth(&self) -> u32 {
        self.selective_depth.max(self.depth())
    }

    /// How many positions it has visited, on all its threads.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it has run.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// How much of the transposition table it has filled, in thousandths.
    pub fn table_permille(&self) -> u16 {
        self.table_permille
    }
}

/// One way to play, with the play that the search expects after it, and its score.
#[derive(Clone, Debug)]
pub struct Line<V: Variant> {
    /// The position before each move.
    positions: Vec<V>,
    moves: Vec<Move<V>>,
    score: Score,
    bound: Bound,
    depth: u32,
}

impl<V: Variant> Line<V> {
    /// The line of `moves`, at least one, from `start`.
    ///
    /// # Panics
    ///
    /// If a move is not legal.
    pub fn new(
        start: &V,
        moves: impl IntoIterator<Item = Move<V>>,
        score: Score,
        depth: u32,
    ) -> Self {
        let mut position = start.clone();
        let (positions, moves): (Vec<_>, _) = (moves.into_iter())
            .map(|mv| {
                let legal = position.legal(mv).expect("a search's line is legal");
                let (mv, next) = (legal.disambiguated(), legal.play());
                (std::mem::replace(&mut position, next), mv)
            })
            .unzip();
        debug_assert!(!positions.is_empty());
        Self { positions, moves, score, bound: Bound::Exact, depth }
    }

    /// The same line, if it is lost and some other may not be. Only its own turn counts as seen.
    pub(crate) fn unproved(self) -> Self {
        Self { bound: Bound::Lower, depth: self.best().len() as u32, ..self }
    }

    pub(crate) fn with_bound(self, bound: Bound) -> Self {
        Self { bound, ..self }
    }

    /// The moves of the player's own turn: one, or in a series game the rest of the series.
    pub fn best(&self) -> &[Move<V>] {
        let player = self.positions[0].player();
        &self.moves
            [..self.positions.iter().take_while(|position| position.player() == player).count()]
    }

    /// All its moves, each with its position. With an exact score of mate, they end the game.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Legal<'_, V>> {
        let steps = self.positions.iter().zip(&self.moves);
        steps.map(|(position, &mv)| position.legal(mv).unwrap_or_else(|_| unreachable!()))
    }

    /// What it is worth to the player whose turn it is.
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the score is exact, or the search ended while it was changing.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// How many plies ahead the search has looked at it.
    pub fn depth(&self) -> u32 {
        self.depth
    }
}
