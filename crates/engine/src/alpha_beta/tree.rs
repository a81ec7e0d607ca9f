//! The principal-variation search, with its pruning and reductions.
//!
//! Nothing is pruned until a move is known that escapes mate, and a pass never proves one. So a
//! mate that the search announces is forced, though a shorter one may exist.

use arrayvec::ArrayVec;
use board_core::{Key, Legal, Move};

use super::line::{Line, Node};
use super::picker::{Picker, Stage, is_quiet};
use super::table::{Bound, Entry};
use super::value::{self, DRAW, INFINITE, MAX_ESTIMATE, MAX_PLY, Value, WON};
use super::{Memory, exchange};
use crate::budget::{Budget, Spent};
use crate::evaluation::Evaluate;

/// One search's state.
pub(super) struct Tree<'s, V> {
    pub(super) memory: &'s mut Memory,
    pub(super) budget: Budget,
    pub(super) line: Line<V>,
    /// Keeps apart what the table holds for different games and rules.
    pub(super) rules_key: Key,
}

/// The values that matter to a node. It need not know by how much a value lies outside them.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    /// The window that only asks whether a value is above `alpha`.
    pub(super) fn above(alpha: Value) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The same window, as the other side sees it.
    pub(super) fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// Whether an exact value is wanted, as it is along the best line.
    pub(super) fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }

    pub(super) fn bound(self, value: Value) -> Bound {
        match value {
            _ if value >= self.beta => Bound::AtLeast,
            _ if value <= self.alpha => Bound::AtMost,
            _ => Bound::Exact,
        }
    }
}

/// What is known of a node before any of its moves is tried.
#[derive(Clone, Copy)]
struct Outlook {
    depth: i32,
    estimate: Value,
    /// Whether the side to move stands better than on its last turn.
    is_improving: bool,
    remembered: Option<u32>,
}

impl<V: Evaluate> Tree<'_, V> {
    /// The value of `node`, searched `depth` plies deep and then until it is quiet.
    pub(super) fn search(
        &mut self,
        node: Node<'_, V>,
        depth: i32,
        window: Window,
    ) -> Result<Value, Spent> {
        let Node { ply, is_check, .. } = node;
        self.line.steps[ply].best_line.clear();
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node, 0, window);
        }
        self.budget.spend()?;
        if self.line.is_drawn(node) {
            return Ok(DRAW);
        }
        // No line from here can beat a mate that is nearer to the root.
        let alpha = window.alpha.max(value::mated_at(ply));
        if alpha >= window.beta.min(-value::mated_at(ply + 1)) {
            return Ok(alpha);
        }

        let known = self.recall(node);
        if let Some(entry) = known
            && !window.is_open()
            && entry.settles(depth, window.alpha, window.beta)
        {
            return Ok(entry.value);
        }

        let estimate = self.estimate(node, known);
        let before = ply.checked_sub(2).and_then(|ply| self.line.steps[ply].estimate);
        let is_improving = !is_check && before.is_none_or(|before| estimate > before);
        self.line.steps[ply].estimate = (!is_check).then_some(estimate);

        let remembered = known.and_then(|entry| entry.best);
        let outlook = Outlook { depth, estimate, is_improving, remembered };
        if !window.is_open()
            && !is_check
            && !value::is_mate(window.beta)
            && let Some(value) = self.forgo(node, outlook, known, window.beta)?
        {
            return Ok(value);
        }

        let (value, best) = self.try_moves(node, outlook, window)?;
        let (best, bound) = (best.map(Move::to_bits), window.bound(value));
        self.remember(node, Entry { best, value, bound, depth, estimate });
        Ok(value)
    }

    /// A value of `beta` or more, if the side to move seems to have that without even moving.
    fn forgo(
        &mut self,
        node: Node<'_, V>,
        outlook: Outlook,
        known: Option<Entry>,
        beta: Value,
    ) -> Result<Option<Value>, Spent> {
        let Outlook { depth, estimate, is_improving, .. } = outlook;
        let lead = known.map_or(estimate, |entry| entry.refine(estimate)) - beta;
        if depth <= 7 && lead >= 60 * (depth - i32::from(is_improving)).max(1) {
            return Ok(Some(beta + lead / 2));
        }
        let may_pass = depth >= 2 && lead >= 0 && self.line.played_before(node, 1).is_some();
        let Some(next) = may_pass.then(|| node.position.null_move()).flatten() else {
            return Ok(None);
        };
        let reduction = 3 + depth / 4 + (lead / 200).min(2);
        let child = self.line.pass(node, &next);
        let value = -self.search(child, depth - 1 - reduction, Window::above(-beta))?;
        // In zugzwang a pass is better than any move. Unless a real move confirms it now and then,
        // no depth would ever show that.
        if value >= beta && depth >= 10 {
            let shallow = Outlook { depth: depth - reduction, ..outlook };
            if self.try_moves(node, shallow, Window::above(beta - 1))?.0 < beta {
                return Ok(None);
            }
        }
        Ok((value >= beta).then_some(if value >= WON { beta } else { value }))
    }

    /// The best value among the node's moves, and the move if that is above `alpha`.
    fn try_moves(
        &mut self,
        node: Node<'_, V>,
        outlook: Outlook,
        mut window: Window,
    ) -> Result<(Value, Option<Move<V>>), Spent> {
        let Outlook { depth, is_improving, remembered, .. } = outlook;
        let mut moves = node.position.legal_moves();
        if moves.is_empty() {
            return Ok((if node.is_check { value::mated_at(node.ply) } else { DRAW }, None));
        }
        let context = self.line.context(node);
        let mut picker = Picker::new(&mut moves, remembered, context);
        let (mut best_value, mut best, mut count) = (-INFINITE, None, 0);
        let mut quiet_failures = ArrayVec::<_, 32>::new();
        let is_open = window.is_open();

        while let Some((mv, stage)) = picker.next(&self.memory.history) {
            count += 1;
            let next = mv.play();
            let child = self.line.play(node, mv, &next);
            let mut reduction = 0;
            if stage >= Stage::Quiet {
                let merit = self.memory.history.merit(context, *mv);
                reduction = lateness(depth, count) - merit / 6000 + i32::from(!is_improving)
                    - i32::from(is_open)
                    - i32::from(stage != Stage::Quiet)
                    - i32::from(child.is_check);
                // Once a mate is known, only a shorter one counts, and no estimate can rule that out.
                if best_value > -WON && window.alpha < WON && !node.is_check {
                    if count > (4 + depth * depth) << i32::from(is_improving) {
                        picker.skip_quiet_moves();
                    }
                    if is_futile(mv, child, outlook, window.alpha, reduction) {
                        continue;
                    }
                }
            }

            let extension = i32::from(child.is_check && stage < Stage::Losing);
            let next_depth = depth - 1 + extension;
            let value = if count == 1 {
                -self.search(child, next_depth, window.flipped())?
            } else {
                self.challenge(child, next_depth, reduction, window)?
            };

            best_value = best_value.max(value);
            if value > window.alpha {
                (best, window.alpha) = (Some(*mv), value);
                if is_open {
                    self.line.adopt(node.ply, *mv);
                }
            }
            if value >= window.beta {
                if is_quiet(mv) {
                    self.memory.history.learn(context, *mv, &quiet_failures, depth);
                }
                break;
            }
            if is_quiet(mv) && !quiet_failures.is_full() {
                quiet_failures.push(*mv);
            }
        }
        Ok((best_value, best))
    }

    /// The value of a move that is not expected to beat the best so far. It leads to `child`, and
    /// gets a full search only after it has passed the cheaper ones.
    pub(super) fn challenge(
        &mut self,
        child: Node<'_, V>,
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> Result<Value, Spent> {
        let test = Window::above(window.alpha).flipped();
        let reduction = reduction.min(depth - 1).max(0);
        let mut value = -self.search(child, depth - reduction, test)?;
        if value > window.alpha && reduction > 0 {
            value = -self.search(child, depth, test)?;
        }
        if value > window.alpha && window.is_open() {
            value = -self.search(child, depth, window.flipped())?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn estimate(&self, node: Node<'_, V>, known: Option<Entry>) -> Value {
        match known {
            Some(entry) => entry.estimate,
            None if node.is_check => DRAW,
            None => node.position.evaluate().clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        }
    }

    /// The table's key. It includes the clock once the fifty-move rule is in sight.
    #[inline(always)]
    fn table_key(&self, Node { position, key, .. }: Node<'_, V>) -> Key {
        let clock = position.counters().clock();
        let rules =
            if clock < 70 { self.rules_key } else { self.rules_key.with_value(clock.into()) };
        key + position.counters_key() + rules
    }

    #[inline(always)]
    pub(super) fn recall(&self, node: Node<'_, V>) -> Option<Entry> {
        self.memory.table.get(self.table_key(node), node.ply)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, node: Node<'_, V>, entry: Entry) {
        self.memory.table.put(self.table_key(node), node.ply, entry);
    }
}

/// Whether a late move, which leads to `child`, is too unlikely to reach `alpha` to be searched.
#[inline(always)]
fn is_futile<V: Evaluate>(
    mv: Legal<'_, V>,
    child: Node<'_, V>,
    Outlook { depth, estimate, .. }: Outlook,
    alpha: Value,
    reduction: i32,
) -> bool {
    if !is_quiet(mv) {
        return depth <= 5 && !exchange::nets(mv, -100 * depth);
    }
    let depth = (depth - reduction.max(0)).max(1);
    let is_too_slow = !child.is_check && estimate + 50 + 100 * depth <= alpha;
    depth <= 5 && (is_too_slow || !exchange::nets(mv, -60 * depth))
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
