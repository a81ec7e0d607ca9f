//! Which moves are searched less deeply, more deeply, or not at all.

use board_core::{Legal, Variant};

use super::params::*;
use super::picker::Stage;
use super::profile::PieceValues;
use super::see;
use super::table::Entry;
use super::value::{self, Value};
use crate::Bound;

/// What is known of a node before any of its moves is tried.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo {
    pub(super) depth: i32,
    /// The static evaluation, corrected.
    pub(super) eval: Value,
    /// Whether the side to move stands better than on its last turn.
    pub(super) is_improving: bool,
    pub(super) tt_move: Option<u32>,
}

/// A move that is expected to fail: a quiet one, or a capture that loses material.
#[derive(Clone)]
pub(super) struct LateMove<'p, V> {
    pub(super) mv: Legal<'p, V>,
    pub(super) stage: Stage,
    /// Its place among the node's moves, from 1.
    pub(super) count: i32,
    pub(super) history: i32,
    pub(super) gives_check: bool,
}

impl<V: Clone> Copy for LateMove<'_, V> {}

impl NodeInfo {
    /// Reverse futility: whether a `lead` over beta is more than so shallow a search could lose.
    #[inline(always)]
    pub(super) fn is_reverse_futile(self, lead: Value) -> bool {
        self.depth <= RFP_DEPTH
            && lead >= RFP_MARGIN * (self.depth - i32::from(self.is_improving)).max(1)
    }

    #[inline(always)]
    pub(super) fn null_move_reduction(self, lead: Value) -> i32 {
        NMP_BASE
            + self.depth / NMP_DEPTH_DIVISOR
            + (lead / NMP_LEAD_DIVISOR).min(NMP_MAX_LEAD_PLIES)
    }

    /// The value that no other move should reach if the entry's is singular, where the node is deep
    /// enough to ask that.
    #[inline(always)]
    pub(super) fn singular_beta(self, entry: Entry) -> Option<Value> {
        let is_trusted =
            entry.depth + SINGULAR_ENTRY_SLACK >= self.depth && entry.bound != Bound::Upper;
        let has_move = entry.best.is_some() && !value::is_mate(entry.value);
        (self.depth >= SINGULAR_DEPTH && is_trusted && has_move)
            .then_some(entry.value - SINGULAR_MARGIN * self.depth)
    }

    /// Late-move pruning: how many moves are tried before the quiet ones that are left are dropped.
    #[inline(always)]
    pub(super) fn late_move_limit(self) -> i32 {
        (LMP_BASE + self.depth * self.depth) << i32::from(self.is_improving)
    }

    #[inline(always)]
    pub(super) fn late_move_reduction<V>(self, late: LateMove<'_, V>, is_pv: bool) -> i32 {
        base_reduction(self.depth, late.count) - late.history / LMR_HISTORY_DIVISOR
            + i32::from(!self.is_improving)
            - i32::from(is_pv)
            - i32::from(late.stage != Stage::Quiet)
            - i32::from(late.gives_check)
    }

    /// History, futility and SEE pruning: whether a move is too unlikely to reach `alpha`.
    #[inline(always)]
    pub(super) fn prunes<V: Variant>(
        self,
        values: &PieceValues,
        late: LateMove<'_, V>,
        alpha: Value,
        reduction: i32,
    ) -> bool {
        let loses_over = |margin: Value| !see::at_least(values, late.mv, -margin);
        if late.stage != Stage::Quiet {
            return self.depth <= FUTILITY_DEPTH && loses_over(SEE_CAPTURE_MARGIN * self.depth);
        }
        let has_failed_often = self.depth <= HISTORY_PRUNING_DEPTH
            && late.history < -HISTORY_PRUNING_MARGIN * self.depth;
        let depth = (self.depth - reduction.max(0)).max(1);
        let is_futile =
            !late.gives_check && self.eval + FUTILITY_BASE + FUTILITY_MARGIN * depth <= alpha;
        has_failed_often
            || (depth <= FUTILITY_DEPTH && (is_futile || loses_over(SEE_QUIET_MARGIN * depth)))
    }
}

/// The plies by which to reduce the `count`th move, before all that is known of it.
pub(super) fn base_reduction(depth: i32, count: i32) -> i32 {
    /// Eight times the binary logarithm. Floating point might search otherwise on another machine.
    const LOGS: [i32; 64] = {
        let (mut logs, mut number) = ([0; 64], 1);
        while number < logs.len() {
            logs[number] = (number as u64).pow(8).ilog2() as i32;
            number += 1;
        }
        logs
    };
    let log = |number: i32| LOGS[number.clamp(0, 63) as usize];
    (LMR_BASE + log(depth) * log(count)) / LMR_DIVISOR
}
