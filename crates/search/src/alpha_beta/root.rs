//! Iterative deepening, and the choice among the moves at the root.

use std::cmp::Reverse;

use board_core::cpu::Cpu;
use board_core::{Legal, Move, Variant};

use super::params::*;
use super::picker::{self, Candidate};
use super::pruning;
use super::stack::Node;
use super::tree::{Query, Tree};
use super::value::{self, INFINITE, Value, Window};
use crate::{Bound, Line, OutOfBudget, Score};

/// A move at the root, and what was last learnt of it while it was among the best.
#[derive(Clone)]
pub(super) struct RootMove<'p, V> {
    mv: Legal<'p, V>,
    /// By how much it is overrated when the best move is chosen. No score includes this.
    noise: Value,
    value: Value,
    bound: Bound,
    depth: u32,
    pv: Vec<Move<V>>,
    /// Those that its searches have taken.
    nodes: u64,
}

impl<V: Variant> RootMove<'_, V> {
    fn rating(&self) -> Value {
        value::shifted(self.value, self.noise)
    }

    pub(super) fn line(&self) -> Line<V> {
        let line = Line::new(
            self.mv.position(),
            self.pv.iter().copied(),
            value::score(self.value),
            self.depth,
        );
        line.with_bound(self.bound)
    }

    /// Whether it leads to a mate that a deeper search is unlikely to shorten. The reductions can
    /// hide a shorter one, so that takes a depth well beyond the mate's own.
    fn is_settled(&self) -> bool {
        matches!(value::score(self.value), Score::Mate(plies) if self.depth + 1 >= 2 * plies.unsigned_abs())
    }
}

impl<V: Variant, C: Cpu> Tree<'_, V, C> {
    /// The moves, each with its noise, in the order of a look that costs no nodes. So there is a
    /// fair move, and any mate in one, whatever the limits.
    pub(super) fn root_moves<'p>(
        &mut self,
        moves: impl Iterator<Item = (Legal<'p, V>, Value)>,
    ) -> Vec<RootMove<'p, V>> {
        let root_move = |(mv, noise): (Legal<'p, V>, Value)| {
            let value = self.static_value(mv);
            RootMove { mv, noise, value, bound: Bound::Exact, depth: 0, pv: vec![*mv], nodes: 0 }
        };
        let mut moves: Vec<_> = moves.map(root_move).collect();
        moves.sort_by_key(|mv| Reverse(mv.rating()));
        moves
    }

    /// A move's value without a search.
    fn static_value(&mut self, mv: Legal<'_, V>) -> Value {
        let (next, player, values) = (mv.play(), mv.position().player(), &self.profile.values);
        if let Some(outcome) = next.outcome() {
            return value::of_outcome(outcome, player, 1);
        }
        self.evaluator.push(Some(mv), &next);
        let value = self.evaluate(&next) * if next.player() == player { 1 } else { -1 };
        self.evaluator.pop();
        let is_safe = self.exchanges().nets_at_least(Candidate::of_table(mv, values), 0);
        (value - if is_safe { 0 } else { values.stake(mv) }).max(-value::MAX_EVAL)
    }

    /// Searches the best `lines` of `moves` a ply deeper at a time, until the budget is spent or
    /// they are all mates. It keeps them at the front, and calls `report` after each depth.
    pub(super) fn deepen(
        &mut self,
        moves: &mut [RootMove<'_, V>],
        lines: usize,
        max_depth: u32,
        mut report: impl FnMut(&Self, &[RootMove<'_, V>]),
    ) {
        let root = Node::root(moves[0].mv.position(), self.profile.rules_key);
        for depth in 1..=max_depth {
            self.root_depth = depth as usize;
            for line in 0..lines {
                let searched = self.aspiration(root, &mut moves[line..], depth);
                // A later line can turn out better than one before it.
                moves[..line + usize::from(searched.is_ok())]
                    .sort_by_key(|mv| Reverse(mv.rating()));
                if searched.is_err() {
                    // The lines that this depth did not reach have their values from the last.
                    moves[1..lines].sort_by_key(|mv| Reverse(mv.rating()));
                    return;
                }
            }
            report(self, &moves[..lines]);
            // The more of the search that the other moves have needed, the less clear is the best.
            let doubt = 100 - moves[0].nodes * 100 / self.budget.nodes().max(1);
            let percent = SOFT_TIME_IF_CLEAR + SOFT_TIME_BY_DOUBT * doubt as u32 / 100;
            if self.budget.is_past_soft_limit(percent)
                || moves[..lines].iter().all(RootMove::is_settled)
            {
                return;
            }
        }
    }

    /// Finds the best of `moves`, in a window around the last value that widens until it holds.
    fn aspiration(
        &mut self,
        root: Node<'_, V>,
        moves: &mut [RootMove<'_, V>],
        depth: u32,
    ) -> Result<(), OutOfBudget> {
        const WHOLE: Value = 2 * INFINITE;
        let expected = moves[0].rating();
        let is_narrow = depth >= ASPIRATION_DEPTH && !value::is_mate(expected);
        let mut margin = if is_narrow { ASPIRATION_MARGIN } else { WHOLE };
        let mut window = Window::around(expected, margin);
        loop {
            let value = self.search_root(root, moves, depth, window)?;
            margin = if margin < ASPIRATION_LIMIT { 2 * margin } else { WHOLE };
            match window.bound(value) {
                Bound::Exact => return Ok(()),
                Bound::Lower => window.beta = Window::around(value, margin).beta,
                Bound::Upper => {
                    window.alpha = Window::around(value, margin).alpha;
                    // A mate is announced only with a line that leads to it.
                    if !value::is_mate(value) {
                        (moves[0].value, moves[0].bound, moves[0].depth) =
                            (value, Bound::Upper, depth);
                    }
                }
            }
        }
    }

    /// Searches each move, and returns the best value, noise included. A move that takes the lead
    /// goes to the front at once, so an unfinished depth still counts.
    fn search_root(
        &mut self,
        root: Node<'_, V>,
        moves: &mut [RootMove<'_, V>],
        depth: u32,
        mut window: Window,
    ) -> Result<Value, OutOfBudget> {
        let mut best = -INFINITE;
        for index in 0..moves.len() {
            let RootMove { mv, noise, .. } = moves[index];
            let (next, nodes_before) = (mv.play(), self.budget.nodes());
            let child = self.descend(root, mv, &next);
            let [alpha, beta] =
                [window.alpha, window.beta].map(|edge| value::shifted(edge, -noise));
            let plies = depth as i32 - 1 + i32::from(child.is_check);
            let query =
                Query { depth: plies, window: Window { alpha, beta }, is_cut_node: index > 0 };
            let value = if index == 0 {
                self.search_child(child, query)?
            } else {
                let is_late = picker::is_quiet(mv) && !child.is_check;
                let reduction = pruning::base_reduction(plies, index as i32) / PLY - 1;
                self.scout(child, query, if is_late { reduction } else { 0 }, alpha)?
            };
            self.evaluator.pop();
            moves[index].nodes += self.budget.nodes() - nodes_before;

            best = best.max(value::shifted(value, noise));
            if best > window.alpha {
                let (bound, leader) = (window.bound(best), &mut moves[index]);
                (leader.value, leader.bound, leader.depth) = (value, bound, depth);
                if bound == Bound::Exact {
                    self.stack.update_pv(0, *mv);
                    leader.pv.clone_from(&self.stack.frames[0].pv);
                } else if leader.pv.len() == 1 || value::is_mate(value) {
                    // A fail-high has no principal variation, so it keeps its last, or the table's.
                    leader.pv = self.line_in_table(mv, depth);
                }
                window.alpha = best;
                moves[..=index].rotate_right(1);
            }
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }

    /// `first`, and then the table's moves, up to this many plies in all.
    fn line_in_table(&self, first: Legal<'_, V>, plies: u32) -> Vec<Move<V>> {
        let follow = |(_, position): &(Move<V>, V)| {
            let entry = self.table.probe(Node::root(position, self.profile.rules_key).address())?;
            let best = entry.best.filter(|_| position.outcome().is_none())?;
            let mv = Legal::new(position, Move::from_bits(best)?)?;
            Some((*mv, mv.play()))
        };
        let line = std::iter::successors(Some((*first, first.play())), follow);
        line.take(plies as usize).map(|(mv, _)| mv).collect()
    }
}
