//! Help and series play in any game: a depth-first search with a table.

use std::sync::atomic::AtomicUsize;

use board_core::{Move, Variant};

use crate::halt::Halt;
use crate::problem::Problem;
use crate::stipulation::Play;
use crate::table::{Table, TableKey};
use crate::worker::{TaskClaims, Worker};

/// Gives the worker each solution of exactly `plies` plies.
///
/// The lengths are to be asked for in order, and `has_shorter` says whether an earlier one had a solution.
pub(crate) fn each_solution<V: Variant>(
    problem: &Problem<V>,
    plies: u32,
    has_shorter: bool,
    (table, threads): (&Table, usize),
    worker: &mut Worker<'_, V>,
) -> Result<(), Halt> {
    let (key, first_moves) = (problem.keys(), AtomicUsize::new(0));
    let search = |worker: &mut Worker<'_, V>| {
        let start = problem.position.for_thread();
        let mut claims = TaskClaims::new(&first_moves);
        let mut search = Search { problem, table, key, has_shorter, worker };
        search.expand(&start, plies, || claims.claim())
    };
    worker.share(if plies > 2 { threads } else { 1 }, search).map(drop)
}

struct Search<'a, 'w, V: Variant, K> {
    problem: &'a Problem<V>,
    table: &'a Table,
    key: K,
    has_shorter: bool,
    worker: &'a mut Worker<'w, V>,
}

impl<V: Variant, K: Fn(&V) -> TableKey> Search<'_, '_, V, K> {
    fn visit(&mut self, position: &V, plies: u32) -> Result<(), Halt> {
        if plies == 1 {
            return self.expand(position, plies, || true);
        }
        // While the problem has no shorter solution, no position on the way has one. So what fails
        // here fails with fewer plies too, and a longer way to the same position need not be searched.
        let within = (self.key)(position);
        let key = if self.has_shorter { within.for_plies(plies) } else { within };
        let is_refuted = |key| u32::from(self.table.get(key).refuted) >= plies;
        if is_refuted(within) || (self.has_shorter && is_refuted(key)) {
            return self.worker.spend_steps(8);
        }
        let solutions = self.worker.mates;
        self.expand(position, plies, || true)?;
        if self.worker.mates == solutions {
            self.table.refute(key, plies);
        }
        Ok(())
    }

    /// Searches each move that `claim` grants.
    fn expand(
        &mut self,
        position: &V,
        plies: u32,
        mut claim: impl FnMut() -> bool,
    ) -> Result<(), Halt> {
        self.worker.spend_node()?;
        if position.own_outcome().is_some() {
            return Ok(());
        } else if plies == 1 {
            return self
                .last_moves(position)
                .into_iter()
                .try_for_each(|mv| self.worker.report(&[mv]));
        }
        for mv in position.legal_moves().iter().filter(|_| claim()) {
            if let Some(next) = self.problem.order.after(mv, plies - 1) {
                self.worker.prefix.push(*mv);
                self.visit(&next, plies - 1)?;
                self.worker.prefix.pop();
            }
        }
        Ok(())
    }

    /// The moves that end a solution. In self play all must do so, and the first stands for them.
    fn last_moves(&self, position: &V) -> Vec<Move<V>> {
        let problem = self.problem;
        let is_forced = problem.play == Play::Selfmate;
        if !is_forced && problem.shortcuts.is_some() && !problem.can_finish(position) {
            return Vec::new();
        }
        let moves = position.legal_moves();
        if !is_forced {
            return moves
                .iter()
                .filter(|mv| problem.is_reached(&mv.play()))
                .map(|mv| *mv)
                .collect();
        }
        let all_reach = moves.iter().all(|mv| problem.is_reached(&mv.play()));
        Vec::from_iter(moves.get(0).filter(|_| all_reach).map(|mv| *mv))
    }
}
