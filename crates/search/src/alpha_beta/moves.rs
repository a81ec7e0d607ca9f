//! The search of a node's moves, one after another.

use arrayvec::ArrayVec;
use board_core::cpu::Cpu;
use board_core::{Legal, Move, Variant};

use super::params::*;
use super::picker::{Candidate, Picker, Stage};
use super::pruning::NodeInfo;
use super::stack::Node;
use super::tree::{Query, Tree};
use super::value::{self, INFINITE, Value, WON, Window};
use crate::OutOfBudget;

/// What becomes of the table's move.
#[derive(Clone, Copy)]
pub(super) enum TtMove {
    /// It is searched first, and deeper by so many plies, which may be fewer than none.
    Extended(i32),
    /// It is left out, to learn whether it is singular.
    Excluded,
}

/// What the moves that have been searched have shown.
struct Progress<'p, V> {
    window: Window,
    value: Value,
    /// The last move to raise alpha.
    best: Option<Candidate<'p, V>>,
    /// The moves that have come up, pruned or not.
    count: i32,
    /// The first of the others that were searched: the quiet ones, and the noisy with their gains.
    failed_quiet: ArrayVec<Move<V>, MAX_MALUS_MOVES>,
    failed_noisy: ArrayVec<(Move<V>, Value), MAX_MALUS_MOVES>,
}

impl<V> Progress<'_, V> {
    #[inline(always)]
    fn is_cutoff(&self) -> bool {
        self.value >= self.window.beta
    }

    /// Once a mate is known only a shorter one counts, and no margin can rule that out.
    #[inline(always)]
    fn allows_pruning(&self) -> bool {
        self.value > -WON && self.window.alpha < WON
    }
}

impl<V: Variant, C: Cpu> Tree<'_, V, C> {
    /// The best value among the node's moves, and the move if that is above alpha.
    #[inline(always)]
    pub(super) fn search_moves<'p>(
        &mut self,
        node: Node<'p, V>,
        info: NodeInfo<V>,
        tt_move: TtMove,
        window: Window,
    ) -> Result<(Value, Option<Legal<'p, V>>), OutOfBudget> {
        self.cpu.outline(
            #[inline(always)]
            move || {
                let mut progress = Progress {
                    window,
                    value: -INFINITE,
                    best: None,
                    count: 0,
                    failed_quiet: ArrayVec::new(),
                    failed_noisy: ArrayVec::new(),
                };
                // The table's move so often refutes the line that it is tried before any is listed.
                if let TtMove::Extended(plies) = tt_move
                    && let Some(mv) = info.tt_move.and_then(|mv| Legal::new(node.position, mv))
                {
                    progress.count = 1;
                    let candidate = Candidate::of_table(mv, &self.profile.values);
                    self.search_move(node, info, candidate, plies, &mut progress)?;
                }
                if !progress.is_cutoff() {
                    self.search_listed_moves(node, info, &mut progress)?;
                }
                if progress.is_cutoff() {
                    self.note_cutoff(node, info.depth, &progress);
                }
                Ok((progress.value, progress.best.map(|best| best.mv)))
            },
        )
    }

    /// Searches or prunes each move but the table's, until one causes a cutoff.
    #[inline(always)]
    fn search_listed_moves<'p>(
        &mut self,
        node: Node<'p, V>,
        info: NodeInfo<V>,
        progress: &mut Progress<'p, V>,
    ) -> Result<(), OutOfBudget> {
        let (moves, exchanges) = (node.position.legal_moves(), self.exchanges());
        if moves.is_empty() {
            progress.value = value::without_moves(node.position, node.ply);
            return Ok(());
        }
        let mut picker = Picker::new(&moves, info.tt_move, exchanges);
        picker.rank_noisy(&self.histories.moves);
        let context = self.stack.context(node);
        let may_mate = node.ply == MATING_PLY || (node.ply == 1 && self.guards_reply);
        while !progress.is_cutoff() {
            let (may_prune, alpha) =
                (progress.allows_pruning() && !node.is_check, progress.window.alpha);
            if may_prune && !may_mate && info.is_done_with_quiet_moves(progress.count, alpha) {
                picker.skip_quiet_moves();
            }
            let Some(candidate) = picker.next(&self.histories.moves, context) else { break };
            progress.count += 1;
            let is_pruned = may_prune
                && info.prunes(exchanges, candidate, progress.count, alpha)
                && !(may_mate && may_win(candidate.mv));
            if !is_pruned {
                self.search_move(node, info, candidate, 0, progress)?;
            }
        }
        Ok(())
    }

    /// Searches one move, with an `extension` if it has earned one, and adds it to the progress.
    #[inline(always)]
    fn search_move<'p>(
        &mut self,
        node: Node<'p, V>,
        info: NodeInfo<V>,
        candidate: Candidate<'p, V>,
        mut extension: i32,
        progress: &mut Progress<'p, V>,
    ) -> Result<(), OutOfBudget> {
        let (Candidate { mv, stage, .. }, Progress { window, count, .. }) = (candidate, &*progress);
        let next = mv.play();
        let child = self.descend(node, mv, &next);
        if child.is_check
            && extension == 0
            && self.may_extend(node)
            && (stage == Stage::GoodNoisy || self.exchanges().nets_at_least(candidate, 0))
        {
            extension = 1;
        }
        let is_cut_node = !window.is_pv() && !info.is_cut_node;
        let query = Query { depth: info.depth - 1 + extension, window: *window, is_cut_node };
        let value = if *count == 1 {
            self.search_child(child, query)?
        } else {
            let reduction = info.reduction(candidate, *count, *window, child.is_check);
            let query = Query { is_cut_node: !info.is_cut_node, ..query };
            self.scout(child, query, reduction, progress.value)?
        };
        self.evaluator.pop();

        progress.value = progress.value.max(value);
        if value > progress.window.alpha {
            if progress.window.is_pv() {
                self.stack.update_pv(node.ply, *mv);
            }
            progress.best = Some(candidate);
            if !progress.is_cutoff() {
                progress.window = progress.window.raised_to(value);
            }
        } else if candidate.is_quiet() {
            _ = progress.failed_quiet.try_push(*mv);
        } else {
            _ = progress.failed_noisy.try_push((*mv, candidate.gain));
        }
        Ok(())
    }

    /// The value of a move that is not expected to beat the `best` so far. It leads to `child`, and
    /// gets a full search only after it has passed a reduced one and one with a null window.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        child: Node<'_, V>,
        mut query: Query,
        reduction: i32,
        best: Value,
    ) -> Result<Value, OutOfBudget> {
        let (alpha, null_window) = (query.window.alpha, Window::above(query.window.alpha));
        let reduction = reduction.min(query.depth - 1).max(0);
        let (depth, is_cut_node) = (query.depth - reduction, query.is_cut_node || reduction > 0);
        let mut value =
            self.search_child(child, Query { depth, window: null_window, is_cut_node })?;
        if value > alpha && reduction > 0 {
            // A move that surprises by much is looked at more deeply, and by little less so.
            query.depth += i32::from(value > best + DEEPER_MARGIN && child.ply <= self.root_depth);
            query.depth -= i32::from(value < best + SHALLOWER_MARGIN && child.ply > 1);
            if query.depth > depth {
                value = self.search_child(child, Query { window: null_window, ..query })?;
            }
        }
        if value > alpha && query.window.is_pv() {
            value = self.search_child(child, Query { is_cut_node: false, ..query })?;
        }
        Ok(value)
    }

    /// Raises the history of the move that caused a cutoff, and lowers that of those before it.
    #[inline(always)]
    fn note_cutoff(&mut self, node: Node<'_, V>, depth: i32, progress: &Progress<'_, V>) {
        let Some(best) = progress.best else { return };
        let (history, context) = (&mut self.histories.moves, self.stack.context(node));
        let (bonus, malus) = (CUTOFF_BONUS.at(depth), CUTOFF_MALUS.at(depth));
        let side = node.position.side();
        if best.is_quiet() {
            history.update_quiet(context, *best.mv, bonus);
            progress.failed_quiet.iter().for_each(|&mv| history.update_quiet(context, mv, -malus));
        } else {
            history.update_noisy(side, *best.mv, best.gain, bonus);
        }
        for &(mv, gain) in &progress.failed_noisy {
            history.update_noisy(side, mv, gain, -malus);
        }
    }
}

/// Whether a move may end the game at once.
#[cold]
fn may_win<V: Variant>(mv: Legal<'_, V>) -> bool {
    let next = mv.play();
    next.is_check() || next.sudden_outcome().is_some()
}
