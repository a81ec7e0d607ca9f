//! The player's search for a mate of its own.
//!
//! The solver works through the lengths in order, and finds a shortest mate if it gets that far. A
//! proof of none can take far longer than a mate of a few plies more takes to find, so it tries one
//! such length besides.

use std::ops::ControlFlow::{Break, Continue};

use board_core::{Move, OrthodoxMoves};
use search::{Budget, OutOfBudget};
use solver::{NodeLimit, Prover, Query, Wanted, mate_lengths};

use super::beam::{Root, after};

/// The longer length has this many plies more than the shortest, if the series allows.
const LONGER_BY: u32 = 4;
/// What the solver may spend on further mates, once there is one and several lines are wanted.
const NODES_FOR_MORE_MATES: u64 = 1_000_000;

/// A search for a mate that can be left and taken up again.
pub(super) struct Attack<'a, V: OrthodoxMoves> {
    /// The moves that every mate is to begin with, and where they lead.
    opening: Vec<Move<V>>,
    query: Query<'a, V>,
    /// The lengths that are not yet refuted, the shortest first.
    untried: Vec<u32>,
}

impl<'a, V: OrthodoxMoves> Attack<'a, V> {
    /// A search of at most `plies` plies from `root`, to which `opening` has led.
    pub(super) fn new(
        opening: &[Move<V>],
        Root { position, moves }: Root<'a, V>,
        plies: u32,
    ) -> Self {
        let untried = mate_lengths(position, position.player(), plies).collect();
        Self { opening: opening.to_vec(), query: Query { position, plies, moves }, untried }
    }

    /// Whether it is proved that there is no mate.
    pub(super) fn has_no_mate(&self) -> bool {
        self.untried.is_empty()
    }

    /// Gives the shortest lengths `nodes`, and a longer one half as many.
    pub(super) fn work(
        &mut self,
        prover: &mut Prover,
        budget: &mut Budget,
        nodes: u64,
    ) -> Result<Option<Vec<Move<V>>>, OutOfBudget> {
        let until = budget.nodes() + nodes;
        while let Some(&plies) = self.untried.first() {
            match prover.first_mate(Query { plies, ..self.query }, NodeLimit { budget, until }) {
                Ok(None) => _ = self.untried.remove(0),
                Ok(Some(mate)) => return Ok(Some([&self.opening[..], &mate].concat())),
                Err(OutOfBudget) => break,
            }
        }
        let [shortest, ref longer @ ..] = self.untried[..] else { return Ok(None) };
        if let Some(&plies) = longer.iter().rfind(|&&plies| plies <= shortest + LONGER_BY) {
            let limit = NodeLimit { until: budget.nodes() + nodes / 2, budget };
            match prover.first_mate(Query { plies, ..self.query }, limit) {
                Ok(None) => self.untried.retain(|&length| length != plies),
                Ok(Some(mate)) => return Ok(Some([&self.opening[..], &mate].concat())),
                Err(OutOfBudget) => {}
            }
        }
        budget.poll().map(|()| None)
    }
}

/// `first`, and as many mates of its length as the solver soon finds, up to `count` in all. No two
/// end in the same position.
pub(super) fn mates_like<V: OrthodoxMoves>(
    Root { position, moves }: Root<'_, V>,
    first: Vec<Move<V>>,
    count: usize,
    prover: &mut Prover,
    budget: &mut Budget,
) -> Vec<Vec<Move<V>>> {
    let end = |line: &[Move<V>]| after(position, line).repetition_key();
    let (plies, mut ends, mut mates) = (first.len() as u32, vec![end(&first)], vec![first]);
    if count > 1 {
        let limit = NodeLimit { until: budget.nodes() + NODES_FOR_MORE_MATES, budget };
        // When the limit runs out, those that were found stand.
        let _ =
            prover.each_mate(Query { position, plies, moves }, Wanted::Some, limit, &mut |line| {
                let end = end(line);
                if !ends.contains(&end) {
                    ends.push(end);
                    mates.push(line.to_vec());
                }
                if mates.len() < count { Continue(()) } else { Break(()) }
            });
    }
    mates
}
