//! The principal-variation search.
//!
//! Nothing is pruned until a move is known that escapes mate, and a pass never proves one. So a
//! mate that the search announces is forced, though a shorter one may exist. The first plies are
//! spared the pruning that would hide a mate in two moves.

use arrayvec::ArrayVec;
use board_core::{Key, Legal};

use super::Memory;
use super::line::{Line, Node};
use super::picker::{Picker, Stage, is_quiet};
use super::selectivity::{LateMove, Outlook};
use super::table::{Bound, Entry};
use super::value::{self, DRAW, INFINITE, MAX_ESTIMATE, MAX_PLY, Value, WON};
use crate::budget::{Budget, Spent};
use crate::evaluation::Evaluate;

/// The distance from the root at which a mate in two moves is given.
const MATING_PLY: usize = 2;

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

/// What becomes of the remembered move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum First {
    Tried,
    /// It gets one more ply, since no other move comes near it.
    Extended,
    /// It is left out, to learn whether another does.
    Barred,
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

        let evaluation = self.evaluation(node, known);
        let estimate = evaluation + self.memory.corrections.of(node.position);
        let outlook = self.survey(node, depth, estimate, known);
        if !window.is_open()
            && ply >= MATING_PLY
            && !is_check
            && !value::is_mate(window.beta)
            && let Some(value) = self.forgo(node, outlook, known, window.beta)?
        {
            return Ok(value);
        }

        let (mut first, depth) = (First::Tried, outlook.depth);
        if let Some(bar) = known.and_then(|entry| outlook.singular_bar(entry)) {
            let shallow = Outlook { depth: (depth - 1) / 2, ..outlook };
            if self.try_moves(node, shallow, First::Barred, Window::above(bar - 1))?.0 < bar {
                first = First::Extended;
            } else if bar >= window.beta && !window.is_open() {
                // Two moves seem to refute the line, so one of them surely does.
                return Ok(bar);
            }
        }
        let (value, best) = self.try_moves(node, outlook, first, window)?;

        let bound = window.bound(value);
        if bound == Bound::AtMost {
            self.reward_last_move(node, (60 * depth).min(800));
        }
        let entry = Entry { best: best.map(|mv| mv.to_bits()), value, bound, depth, evaluation };
        let is_positional = !is_check && !value::is_mate(value) && best.is_none_or(is_quiet);
        if is_positional && entry.refine(estimate) == value {
            self.memory.corrections.learn(node.position, value - evaluation, depth);
        }
        self.remember(node, entry);
        Ok(value)
    }

    /// Compares the node's `estimate` with those before it in the line, and notes it there.
    #[inline(always)]
    fn survey(
        &mut self,
        node: Node<'_, V>,
        depth: i32,
        estimate: Value,
        known: Option<Entry>,
    ) -> Outlook {
        let Node { ply, is_check, .. } = node;
        let [theirs, ours] = [1, 2].map(|back| self.line.steps[ply.checked_sub(back)?].estimate);
        self.line.steps[ply].estimate = (!is_check).then_some(estimate);
        if let Some(theirs) = theirs.filter(|_| !is_check) {
            // A move that raised its side's estimate, tempo aside, is worth trying early elsewhere.
            self.reward_last_move(node, (2 * (50 - estimate - theirs)).clamp(-300, 300));
        }
        let remembered = known.and_then(|entry| entry.best);
        Outlook {
            // With no move to try first the node is dear, and a shallower search will supply one.
            depth: depth - i32::from(depth >= 5 && remembered.is_none()),
            estimate,
            is_improving: !is_check && ours.is_none_or(|before| estimate > before),
            remembered,
        }
    }

    /// Adds to the history of the move that led to `node`, if it was quiet.
    #[inline(always)]
    fn reward_last_move(&mut self, node: Node<'_, V>, amount: i32) {
        let last = node.ply.checked_sub(1).and_then(|ply| self.line.steps[ply].quiet);
        if let Some((context, mv)) = last {
            self.memory.history.reward(context, mv, amount);
        }
    }

    /// A value of `beta` or more, if the side to move seems to have that without even moving.
    fn forgo(
        &mut self,
        node: Node<'_, V>,
        outlook: Outlook,
        known: Option<Entry>,
        beta: Value,
    ) -> Result<Option<Value>, Spent> {
        let Outlook { depth, estimate, .. } = outlook;
        let lead = known.map_or(estimate, |entry| entry.refine(estimate)) - beta;
        if outlook.is_safe_with(lead) {
            return Ok(Some(beta + lead / 2));
        }
        let may_pass = depth >= 2 && lead >= 0 && self.line.played_before(node, 1).is_some();
        let Some(next) = may_pass.then(|| node.position.null_move()).flatten() else {
            return Ok(None);
        };
        let reduction = outlook.pass_reduction(lead);
        let child = self.line.pass(node, &next);
        let value = -self.search(child, depth - 1 - reduction, Window::above(-beta))?;
        // In zugzwang a pass is better than any move. Unless a real move confirms it now and then,
        // no depth would ever show that.
        if value >= beta && depth >= 10 {
            let shallow = Outlook { depth: depth - reduction, ..outlook };
            if self.try_moves(node, shallow, First::Tried, Window::above(beta - 1))?.0 < beta {
                return Ok(None);
            }
        }
        Ok((value >= beta).then_some(if value >= WON { beta } else { value }))
    }

    /// The best value among the node's moves, and the move if that is above `alpha`.
    fn try_moves<'p>(
        &mut self,
        node: Node<'p, V>,
        outlook: Outlook,
        first: First,
        mut window: Window,
    ) -> Result<(Value, Option<Legal<'p, V>>), Spent> {
        let Outlook { depth, remembered, .. } = outlook;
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
            if stage == Stage::Remembered && first == First::Barred {
                continue;
            }
            count += 1;
            let next = mv.play();
            let child = self.descend(node, mv, &next);
            self.line.steps[node.ply].quiet = is_quiet(mv).then_some((context, *mv));
            let mut reduction = 0;
            if stage >= Stage::Quiet {
                let merit = self.memory.history.merit(context, *mv);
                let late = LateMove { mv, stage, count, merit, gives_check: child.is_check };
                reduction = outlook.reduction(late, is_open);
                // Once a mate is known, only a shorter one counts, and no estimate can rule that out.
                if best_value > -WON && window.alpha < WON && !node.is_check {
                    let may_mate = node.ply == MATING_PLY;
                    if !may_mate && count > outlook.patience() {
                        picker.skip_quiet_moves();
                    }
                    if !(may_mate && child.is_check)
                        && outlook.is_futile(late, window.alpha, reduction)
                    {
                        continue;
                    }
                }
            }

            let is_singular = stage == Stage::Remembered && first == First::Extended;
            let is_sound_check = child.is_check && stage < Stage::Losing;
            let next_depth = depth - 1 + i32::from(is_singular || is_sound_check);
            let value = if count == 1 {
                -self.search(child, next_depth, window.flipped())?
            } else {
                self.challenge(child, next_depth, reduction, window)?
            };

            best_value = best_value.max(value);
            if value > window.alpha {
                (best, window.alpha) = (Some(mv), value);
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
    pub(super) fn evaluation(&self, node: Node<'_, V>, known: Option<Entry>) -> Value {
        match known {
            Some(entry) => entry.evaluation,
            None if node.is_check => DRAW,
            None => node.position.evaluate().clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
        }
    }

    /// The table's key. It includes the clock once the fifty-move rule is in sight.
    #[inline(always)]
    fn table_key(&self, position: &V, key: Key) -> Key {
        let clock = position.counters().clock();
        let rules =
            if clock < 70 { self.rules_key } else { self.rules_key.with_value(clock.into()) };
        key + position.counters_key() + rules
    }

    /// Extends the line by `mv`, which leads from `node` to `next`.
    #[inline(always)]
    pub(super) fn descend<'n>(
        &mut self,
        node: Node<'_, V>,
        mv: Legal<'_, V>,
        next: &'n V,
    ) -> Node<'n, V> {
        let key = self.line.play(node, mv, next);
        self.memory.table.prefetch(self.table_key(next, key));
        Node::new(next, key, node.ply + 1)
    }

    #[inline(always)]
    pub(super) fn recall(&self, node: Node<'_, V>) -> Option<Entry> {
        self.memory.table.get(self.table_key(node.position, node.key), node.ply)
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, node: Node<'_, V>, entry: Entry) {
        self.memory.table.put(self.table_key(node.position, node.key), node.ply, entry);
    }
}
