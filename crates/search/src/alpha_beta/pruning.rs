//! Which nodes and moves are searched less deeply, more deeply, or not at all.

use board_core::cpu::Cpu;
use board_core::{Move, Variant};

use super::params::*;
use super::picker::{Candidate, Stage};
use super::see::Exchanges;
use super::table::Entry;
use super::value::{self, Value, Window};
use crate::Bound;

/// What is known of a node before any of its moves is tried.
#[derive(Clone)]
pub(super) struct NodeInfo<V> {
    pub(super) depth: i32,
    /// The static evaluation, corrected.
    pub(super) eval: Value,
    /// Whether the side to move stands better than on its last turn.
    pub(super) is_improving: bool,
    pub(super) is_cut_node: bool,
    /// Whether it is on the principal variation, or ever was.
    pub(super) was_pv: bool,
    /// It need not be legal.
    pub(super) tt_move: Option<Move<V>>,
}

impl<V: Clone> Copy for NodeInfo<V> {}

impl<V: Variant> NodeInfo<V> {
    /// Reverse futility: whether a `lead` over beta is more than so shallow a search could lose.
    #[inline(always)]
    pub(super) fn is_reverse_futile(self, lead: Value) -> bool {
        let margin = RFP_MARGIN * self.depth - RFP_IMPROVING * i32::from(self.is_improving);
        self.depth <= RFP_DEPTH && lead >= margin.max(RFP_MIN_MARGIN)
    }

    #[inline(always)]
    pub(super) fn may_pass(self, lead: Value) -> bool {
        self.depth >= NMP_DEPTH && lead >= NMP_LEAD
    }

    #[inline(always)]
    pub(super) fn null_move_reduction(self, lead: Value) -> i32 {
        (NMP_BASE + NMP_PER_PLY * self.depth + NMP_PER_CENTIPAWN * lead.min(NMP_MAX_LEAD)) / PLY
    }

    /// The beta that ProbCut asks a capture to reach, unless the table says that none will.
    #[inline(always)]
    pub(super) fn probcut_beta(self, beta: Value, tt_entry: Option<Entry>) -> Option<Value> {
        let raised = beta + PROBCUT_MARGIN;
        let falls_short =
            |entry: Entry| entry.depth + PROBCUT_REDUCTION > self.depth && entry.value < raised;
        (self.depth >= PROBCUT_DEPTH && !tt_entry.is_some_and(falls_short)).then_some(raised)
    }

    /// The value that no other move should reach if the entry's is singular, where the node is deep
    /// enough to ask that.
    #[inline(always)]
    pub(super) fn singular_beta(self, entry: Entry) -> Option<Value> {
        let is_trusted =
            entry.depth + SINGULAR_ENTRY_SLACK >= self.depth && entry.bound != Bound::Upper;
        let has_move = entry.best.is_some() && !value::is_mate(entry.value);
        (self.depth >= SINGULAR_DEPTH && is_trusted && has_move)
            .then_some(entry.value - SINGULAR_MARGIN * self.depth / 16)
    }

    /// The plies to add to the entry's move, if the others fell so far short of the singular beta.
    #[inline(always)]
    pub(super) fn singular_extension(self, shortfall: Value, entry: Entry, window: Window) -> i32 {
        if shortfall > 0 {
            1 + i32::from(shortfall > DOUBLE_EXTENSION_MARGIN && !window.is_pv())
        } else {
            // Another move will probably do, and may be cheaper to prove.
            -i32::from(entry.value >= window.beta || self.is_cut_node)
        }
    }

    /// Late-move and futility pruning: whether no quiet move is worth trying after `count` moves.
    #[inline(always)]
    pub(super) fn is_done_with_quiet_moves(self, count: i32, alpha: Value) -> bool {
        let limit = (LMP_BASE + LMP_GROWTH * self.depth * self.depth) / 16;
        count >= limit << i32::from(self.is_improving)
            || self.is_futile(self.reduced_depth(count + 1, 0), alpha)
    }

    /// History, futility and SEE pruning: whether the `count`th move is too unlikely to reach `alpha`.
    #[inline(always)]
    pub(super) fn prunes(
        self,
        exchanges: Exchanges<'_, V, impl Cpu>,
        candidate: Candidate<'_, V>,
        count: i32,
        alpha: Value,
    ) -> bool {
        let Candidate { stage, history, .. } = candidate;
        let may_lose = match stage {
            Stage::TtMove | Stage::GoodNoisy => return false,
            Stage::BadNoisy => SEE_NOISY_MARGIN * self.depth,
            Stage::Quiet => {
                let depth = self.reduced_depth(count, history);
                let has_failed_often = self.depth <= HISTORY_PRUNING_DEPTH
                    && history < -HISTORY_PRUNING_MARGIN * self.depth;
                if has_failed_often || self.is_futile(depth, alpha) {
                    return true;
                }
                SEE_QUIET_MARGIN * depth + SEE_QUIET_GROWTH * depth * depth
            }
        };
        self.depth <= SEE_PRUNING_DEPTH && !exchanges.nets_at_least(candidate, -may_lose)
    }

    #[inline(always)]
    fn is_futile(self, depth: i32, alpha: Value) -> bool {
        depth <= FUTILITY_DEPTH && self.eval + FUTILITY_BASE + FUTILITY_MARGIN * depth <= alpha
    }

    /// About the depth that a late quiet move would be searched to, counting itself.
    #[inline(always)]
    fn reduced_depth(self, count: i32, history: i32) -> i32 {
        let reduction = base_reduction(self.depth, count) - history * PRUNING_HISTORY / PLY
            + PRUNING_NOT_IMPROVING * i32::from(!self.is_improving);
        (self.depth - reduction.max(0) / PLY).max(1)
    }

    /// Late-move reductions: the plies to take from the `count`th move.
    #[inline(always)]
    pub(super) fn reduction(
        self,
        candidate: Candidate<'_, V>,
        count: i32,
        window: Window,
        gives_check: bool,
    ) -> i32 {
        let when = |holds: bool, amount: i32| amount * i32::from(holds);
        let own = match candidate.stage {
            Stage::Quiet => -candidate.history * LMR_HISTORY / PLY,
            Stage::BadNoisy => -LMR_BAD_NOISY,
            Stage::TtMove | Stage::GoodNoisy => return 0,
        };
        let more = when(!self.is_improving, LMR_NOT_IMPROVING);
        let less = when(window.is_pv(), LMR_PV)
            + when(self.was_pv, LMR_WAS_PV)
            + when(gives_check, LMR_CHECK);
        (base_reduction(self.depth, count) + own + more - less) / PLY
    }
}

/// The [`PLY`]ths by which to reduce the `count`th move, before all that is known of it.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, count: i32) -> i32 {
    /// Sixteen times the binary logarithm. Floating point might search otherwise on another machine.
    const LOGS: [u8; 64] = {
        let (mut logs, mut number) = ([0; 64], 1);
        while number < logs.len() {
            logs[number] = (number as u128).pow(16).ilog2() as u8;
            number += 1;
        }
        logs
    };
    let log = |number: i32| i32::from(LOGS[(number as usize).min(63)]);
    LMR_BASE + LMR_GROWTH * log(depth) * log(count) / 256
}
