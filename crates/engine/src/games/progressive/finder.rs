//! The solver, as the search's finder of mates.

use std::ops::ControlFlow::{Break, Continue};

use board_core::{Move, OrthodoxMoves};
use search::series::{MateFinder, Sought, Start};
use search::{Budget, OutOfBudget};
use solver::{NodeLimit, Prover, Query, Wanted, mate_lengths};

/// The longer length that is tried has this many plies more than the shortest, if the series allows.
const LONGER_BY: u32 = 4;
/// What the solver may spend on further mates, once there is one and several lines are wanted.
const NODES_FOR_MORE_MATES: u64 = 1_000_000;

/// It remembers how far it has got with a position.
pub(super) struct Planned(pub(super) Prover);

impl<V: OrthodoxMoves> MateFinder<V> for Planned {
    /// It works through the lengths in order. A proof of none can take far longer than a mate of a few
    /// plies more takes to find, so a third of the nodes go to such a length.
    fn find(
        &mut self,
        Start { position, moves }: Start<'_, V>,
        plies: u32,
        nodes: u64,
        budget: &mut Budget,
    ) -> Result<Sought<V>, OutOfBudget> {
        let mut first_mate = |plies, until, budget: &mut Budget| {
            self.0.first_mate(
                Query::new(position, plies).with_moves(moves),
                NodeLimit { budget, until },
            )
        };
        let (lengths, begun) =
            (|| mate_lengths(position, position.player(), plies), budget.nodes());
        for shortest in lengths() {
            let longer =
                lengths().filter(|it| (shortest + 1..=shortest + LONGER_BY).contains(it)).last();
            let until = begun + if longer.is_some() { nodes - nodes / 3 } else { nodes };
            let found = match first_mate(shortest, until, budget) {
                Ok(None) => continue,
                Ok(found) => found,
                Err(OutOfBudget) => {
                    longer.and_then(|plies| first_mate(plies, begun + nodes, budget).ok()?)
                }
            };
            return found.map_or_else(
                || budget.poll().map(|()| Sought::Unknown),
                |it| Ok(Sought::Mate(it)),
            );
        }
        Ok(Sought::NoMate)
    }

    /// They have the first's length.
    fn others(
        &mut self,
        Start { position, moves }: Start<'_, V>,
        first: &[Move<V>],
        count: usize,
        budget: &mut Budget,
    ) -> Vec<Vec<Move<V>>> {
        let end = |line: &[Move<V>]| search::series::after(position, line).repetition_key();
        let (mut ends, mut mates) = (vec![end(first)], Vec::new());
        let query = Query::new(position, first.len() as u32).with_moves(moves);
        let limit = NodeLimit { until: budget.nodes() + NODES_FOR_MORE_MATES, budget };
        // When the limit runs out, those that were found stand.
        _ = self.0.each_mate(query, Wanted::Some, limit, &mut |line| {
            let end = end(line);
            if !ends.contains(&end) {
                ends.push(end);
                mates.push(line.to_vec());
            }
            if mates.len() < count { Continue(()) } else { Break(()) }
        });
        mates
    }
}
