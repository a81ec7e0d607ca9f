//! Which moves are searched less deeply, more deeply, or not at all. The margins are in centipawns.

use board_core::Legal;

use super::exchange;
use super::picker::Stage;
use super::table::{Bound, Entry};
use super::value::{self, Value};
use crate::evaluation::Evaluate;

/// What is known of a node before any of its moves is tried.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) depth: i32,
    pub(super) estimate: Value,
    /// Whether the side to move stands better than on its last turn.
    pub(super) is_improving: bool,
    /// The table's move.
    pub(super) remembered: Option<u32>,
}

/// A move that is expected to fail: a quiet one, or a capture that loses material.
#[derive(Clone, Copy)]
pub(super) struct LateMove<'p, V> {
    pub(super) mv: Legal<'p, V>,
    pub(super) stage: Stage,
    /// Its place among the node's moves, from 1.
    pub(super) count: i32,
    /// Its history.
    pub(super) merit: i32,
    pub(super) gives_check: bool,
}

impl Outlook {
    /// Whether a `lead` over beta is more than so shallow a search could lose.
    #[inline(always)]
    pub(super) fn is_safe_with(self, lead: Value) -> bool {
        self.depth <= 7 && lead >= 60 * (self.depth - i32::from(self.is_improving)).max(1)
    }

    /// The plies by which to reduce a pass.
    #[inline(always)]
    pub(super) fn pass_reduction(self, lead: Value) -> i32 {
        4 + self.depth / 4 + (lead / 200).min(2)
    }

    /// The value that no other move should reach if the entry's is the only good one, where the
    /// node is deep enough to ask that.
    #[inline(always)]
    pub(super) fn singular_bar(self, entry: Entry) -> Option<Value> {
        let is_trusted = entry.depth + 3 >= self.depth && entry.bound != Bound::AtMost;
        (self.depth >= 6 && is_trusted && entry.best.is_some() && !value::is_mate(entry.value))
            .then_some(entry.value - 2 * self.depth)
    }

    /// How many moves are tried before the quiet ones that are left are dropped.
    #[inline(always)]
    pub(super) fn patience(self) -> i32 {
        (4 + self.depth * self.depth) << i32::from(self.is_improving)
    }

    /// The plies by which to reduce a move. The node `is_open` if it is on the best line.
    #[inline(always)]
    pub(super) fn reduction<V>(self, late: LateMove<'_, V>, is_open: bool) -> i32 {
        lateness(self.depth, late.count) - late.merit / 6000 + i32::from(!self.is_improving)
            - i32::from(is_open)
            - i32::from(late.stage != Stage::Quiet)
            - i32::from(late.gives_check)
    }

    /// Whether a move is too unlikely to reach `alpha` to be searched.
    #[inline(always)]
    pub(super) fn is_futile<V: Evaluate>(
        self,
        late: LateMove<'_, V>,
        alpha: Value,
        reduction: i32,
    ) -> bool {
        if late.stage != Stage::Quiet {
            return self.depth <= 5 && !exchange::nets(late.mv, -100 * self.depth);
        }
        let has_failed_often = self.depth <= 3 && late.merit < -3500 * self.depth;
        let depth = (self.depth - reduction.max(0)).max(1);
        let is_too_slow = !late.gives_check && self.estimate + 50 + 100 * depth <= alpha;
        has_failed_often || (depth <= 5 && (is_too_slow || !exchange::nets(late.mv, -60 * depth)))
    }
}

/// The plies by which to reduce the `count`th move: about 0.8 + ln(depth) × ln(count) / 2.3.
pub(super) fn lateness(depth: i32, count: i32) -> i32 {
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
    (245 + log(depth) * log(count)) / 306
}
