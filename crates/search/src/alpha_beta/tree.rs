//! The principal-variation search.
//!
//! Nothing is pruned until a move is known that escapes mate, and a null move never proves one. So
//! a mate that the search announces is forced, though a shorter one may exist. The first plies are
//! spared the pruning that would hide a mate in two moves.

use arrayvec::ArrayVec;
use board_core::{Key, Legal, UnitKind, Variant};

use super::correction::CorrectionHistory;
use super::history::History;
use super::params::*;
use super::picker::{Picker, Stage, is_quiet};
use super::profile::Profile;
use super::pruning::{LateMove, NodeInfo};
use super::stack::{Node, Stack};
use super::table::{Entry, Table};
use super::value::{self, DRAW, INFINITE, MAX_EVAL, MAX_PLY, Value, WON, Window};
use crate::{Bound, Budget, Evaluator, OutOfBudget};

/// What a thread learns for itself.
#[derive(Debug)]
pub(super) struct Histories {
    pub(super) quiet: History,
    pub(super) correction: CorrectionHistory,
}

/// One thread's search.
pub(super) struct Tree<'s, V: Variant> {
    pub(super) table: &'s Table,
    pub(super) histories: &'s mut Histories,
    pub(super) profile: &'s Profile<V>,
    /// It is told of each move before the position after it is searched.
    pub(super) evaluator: Box<dyn Evaluator<V>>,
    pub(super) budget: Budget,
    pub(super) stack: Stack<V>,
    /// Keeps apart what the table holds for different games and rules.
    pub(super) rules_key: Key,
    /// The furthest ply that it has reached.
    pub(super) selective_depth: usize,
}

/// What becomes of the table's move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TtMove {
    Tried,
    /// It gets one more ply, since it is singular.
    Extended,
    /// It is left out, to learn whether it is.
    Excluded,
}

impl<V: Variant> Tree<'_, V> {
    /// The value of `node`, searched `depth` plies deep and then until it is quiet.
    fn search(
        &mut self,
        node: Node<'_, V>,
        depth: i32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        let Node { ply, is_check, .. } = node;
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(node, 0, window);
        }
        if let Some(value) = self.enter(node)? {
            return Ok(value);
        }
        // Mate-distance pruning: no line from here can beat a mate that is nearer to the root.
        let alpha = window.alpha.max(value::mated_at(ply));
        if alpha >= window.beta.min(-value::mated_at(ply + 1)) {
            return Ok(alpha);
        }

        let tt_entry = self.probe(node);
        if let Some(entry) = tt_entry
            && !window.is_pv()
            && entry.cuts_off(depth, window)
        {
            return Ok(entry.value);
        }

        let static_eval = self.static_eval(node, tt_entry);
        let eval = static_eval + self.histories.correction.of(node.position);
        let info = self.node_info(node, depth, eval, tt_entry);
        if !window.is_pv() && ply >= MATING_PLY && !is_check && !value::is_mate(window.beta) {
            let lead = tt_entry.map_or(eval, |entry| entry.refine(eval)) - window.beta;
            if info.is_reverse_futile(lead) {
                return Ok(window.beta + lead / 2);
            }
            if let Some(value) = self.null_move(node, info, lead, window.beta)? {
                return Ok(value);
            }
        }

        let (mut tt_move, depth) = (TtMove::Tried, info.depth);
        if let Some(singular_beta) = tt_entry.and_then(|entry| info.singular_beta(entry)) {
            let shallow = NodeInfo { depth: (depth - 1) / 2, ..info };
            let test = Window::above(singular_beta - 1);
            if self.search_moves(node, shallow, TtMove::Excluded, test)?.0 < singular_beta {
                tt_move = TtMove::Extended;
            } else if singular_beta >= window.beta && !window.is_pv() {
                // Multi-cut: two moves seem to refute the line, so one of them surely does.
                return Ok(singular_beta);
            }
        }
        let (value, best) = self.search_moves(node, info, tt_move, window)?;

        let bound = window.bound(value);
        if bound == Bound::Upper {
            self.reward_last_move(node, FAIL_LOW_BONUS.at(depth));
        }
        let entry = Entry { best: best.map(|mv| mv.to_bits()), value, bound, depth, static_eval };
        let is_positional = !is_check && !value::is_mate(value) && best.is_none_or(is_quiet);
        if is_positional && entry.refine(eval) == value {
            self.histories.correction.update(node.position, value - static_eval, depth);
        }
        self.store(node, entry);
        Ok(value)
    }

    /// Counts the node, and gives its value if the game ends there.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: Node<'_, V>) -> Result<Option<Value>, OutOfBudget> {
        self.stack.frames[node.ply].pv.clear();
        self.budget.spend()?;
        self.selective_depth = self.selective_depth.max(node.ply);
        if self.profile.may_have_own_endings
            && let Some(outcome) = node.position.outcome()
        {
            return Ok(Some(value::of_outcome(outcome, node.position.player(), node.ply)));
        }
        Ok((node.position.draws_by_rule() && self.stack.is_drawn(node)).then_some(DRAW))
    }

    /// Compares the node's `eval` with those before it in the line, and notes it there.
    #[inline(always)]
    fn node_info(
        &mut self,
        node: Node<'_, V>,
        depth: i32,
        eval: Value,
        tt_entry: Option<Entry>,
    ) -> NodeInfo {
        let Node { ply, is_check, .. } = node;
        let [theirs, ours] = [1, 2].map(|back| self.stack.frames[ply.checked_sub(back)?].eval);
        self.stack.frames[ply].eval = (!is_check).then_some(eval);
        if let Some(theirs) = theirs.filter(|_| !is_check) {
            // A move that raised its side's evaluation is worth trying early elsewhere.
            let bonus = EVAL_BONUS_WEIGHT * (EVAL_BONUS_TEMPI - eval - theirs);
            self.reward_last_move(node, bonus.clamp(-EVAL_BONUS_LIMIT, EVAL_BONUS_LIMIT));
        }
        let tt_move = tt_entry.and_then(|entry| entry.best);
        NodeInfo {
            // Internal iterative reduction: with no move to try first the node is dear, and a
            // shallower search will supply one.
            depth: depth - i32::from(depth >= IIR_DEPTH && tt_move.is_none()),
            eval,
            is_improving: !is_check && ours.is_none_or(|before| eval > before),
            tt_move,
        }
    }

    /// Adds to the history of the move that led to `node`, if it was quiet.
    #[inline(always)]
    fn reward_last_move(&mut self, node: Node<'_, V>, bonus: i32) {
        let last = node.ply.checked_sub(1).and_then(|ply| self.stack.frames[ply].quiet);
        if let Some((context, mv)) = last {
            self.histories.quiet.update(context, mv, bonus);
        }
    }

    /// Null-move pruning: a value of `beta` or more, if the side to move has that without moving.
    fn null_move(
        &mut self,
        node: Node<'_, V>,
        info: NodeInfo,
        lead: Value,
        beta: Value,
    ) -> Result<Option<Value>, OutOfBudget> {
        let may_pass =
            info.depth >= NMP_DEPTH && lead >= 0 && self.stack.played_before(node, 1).is_some();
        let Some(next) = may_pass.then(|| null_move(node.position)).flatten() else {
            return Ok(None);
        };
        let depth = info.depth - info.null_move_reduction(lead);
        let child = self.stack.pass(node, &next);
        self.evaluator.push(None, &next);
        let value = self.search_child(child, depth - 1, Window::above(beta - 1))?;
        self.evaluator.pop();
        // In zugzwang a pass is better than any move. Unless a real move verifies it now and then,
        // no depth would ever show that.
        if value >= beta && info.depth >= NMP_VERIFICATION_DEPTH {
            let shallow = NodeInfo { depth, ..info };
            if self.search_moves(node, shallow, TtMove::Tried, Window::above(beta - 1))?.0 < beta {
                return Ok(None);
            }
        }
        Ok((value >= beta).then_some(if value >= WON { beta } else { value }))
    }

    /// The best value among the node's moves, and the move if that is above `alpha`.
    fn search_moves<'p>(
        &mut self,
        node: Node<'p, V>,
        info: NodeInfo,
        tt_move: TtMove,
        mut window: Window,
    ) -> Result<(Value, Option<Legal<'p, V>>), OutOfBudget> {
        let mut moves = node.position.legal_moves();
        if moves.is_empty() {
            return Ok((if node.is_check { value::mated_at(node.ply) } else { DRAW }, None));
        }
        let (context, values) = (self.stack.context(node), &self.profile.values);
        let mut picker = Picker::new(&mut moves, info.tt_move, context, values);
        let (mut best_value, mut best, mut count) = (-INFINITE, None, 0);
        let mut quiets_tried = ArrayVec::<_, MAX_MALUS_MOVES>::new();
        let is_pv = window.is_pv();

        while let Some((mv, stage)) = picker.next(&self.histories.quiet) {
            if stage == Stage::TtMove && tt_move == TtMove::Excluded {
                continue;
            }
            count += 1;
            let next = mv.play();
            let child = self.descend(node, mv, &next);
            self.stack.frames[node.ply].quiet = is_quiet(mv).then_some((context, *mv));
            let mut reduction = 0;
            if stage >= Stage::Quiet {
                let history = self.histories.quiet.score(context, *mv);
                let late = LateMove { mv, stage, count, history, gives_check: child.is_check };
                reduction = info.late_move_reduction(late, is_pv);
                // Once a mate is known, only a shorter one counts, and no margin can rule that out.
                if best_value > -WON && window.alpha < WON && !node.is_check {
                    let may_mate = node.ply == MATING_PLY;
                    if !may_mate && count > info.late_move_limit() {
                        picker.skip_quiet_moves();
                    }
                    if info.prunes(values, late, window.alpha, reduction) && !self.is_spared(child)
                    {
                        continue;
                    }
                }
            }

            let is_singular = stage == Stage::TtMove && tt_move == TtMove::Extended;
            let is_sound_check = child.is_check && stage < Stage::BadCapture;
            let depth = info.depth - 1 + i32::from(is_singular || is_sound_check);
            self.evaluator.push(Some(mv), &next);
            let value = match count {
                1 => self.search_child(child, depth, window)?,
                _ => self.scout(child, depth, reduction, window)?,
            };
            self.evaluator.pop();

            best_value = best_value.max(value);
            if value > window.alpha {
                (best, window.alpha) = (Some(mv), value);
                if is_pv {
                    self.stack.update_pv(node.ply, *mv);
                }
            }
            if value >= window.beta {
                if is_quiet(mv) {
                    let bonus = CUTOFF_BONUS.at(info.depth);
                    quiets_tried
                        .iter()
                        .for_each(|&mv| self.histories.quiet.update(context, mv, -bonus));
                    self.histories.quiet.update(context, *mv, bonus);
                }
                break;
            }
            if is_quiet(mv) && !quiets_tried.is_full() {
                quiets_tried.push(*mv);
            }
        }
        Ok((best_value, best))
    }

    /// Whether the move to `child` may be the second of a win in two, and so must not be pruned.
    #[inline(always)]
    fn is_spared(&self, child: Node<'_, V>) -> bool {
        child.ply == MATING_PLY + 1
            && (child.is_check
                || (self.profile.may_have_own_endings && child.position.outcome().is_some()))
    }

    /// The value of `child` to the player who moved there, whose `window` it is.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        child: Node<'_, V>,
        depth: i32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        child.seen_by_mover(window, |window| self.search(child, depth, window))
    }

    /// The value of a move that is not expected to beat the best so far. It leads to `child`, and
    /// gets a full search only after it has passed a reduced one and one with a null window.
    pub(super) fn scout(
        &mut self,
        child: Node<'_, V>,
        depth: i32,
        reduction: i32,
        window: Window,
    ) -> Result<Value, OutOfBudget> {
        let null_window = Window::above(window.alpha);
        let reduction = reduction.min(depth - 1).max(0);
        let mut value = self.search_child(child, depth - reduction, null_window)?;
        if value > window.alpha && reduction > 0 {
            value = self.search_child(child, depth, null_window)?;
        }
        if value > window.alpha && window.is_pv() {
            value = self.search_child(child, depth, window)?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: Node<'_, V>, tt_entry: Option<Entry>) -> Value {
        match tt_entry {
            Some(entry) => entry.static_eval,
            None if node.is_check => DRAW,
            None => self.evaluate(node.position),
        }
    }

    /// What the end of the line is worth to the player whose turn it is.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &V) -> Value {
        let value = self.evaluator.evaluate(position).clamp(-MAX_EVAL, MAX_EVAL);
        if position.player() == position.side() { value } else { -value }
    }

    /// The table's key. It includes the clock once the fifty-move rule is in sight.
    #[inline(always)]
    pub(super) fn table_key(&self, position: &V, key: Key) -> Key {
        let clock = position.counters().clock();
        let is_in_sight = position.draws_by_rule() && clock >= TT_CLOCK_FROM;
        let rules =
            if is_in_sight { self.rules_key.with_value(clock.into()) } else { self.rules_key };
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
        let key = self.stack.play(node, mv, next);
        self.table.prefetch(self.table_key(next, key));
        node.child(next, key)
    }

    #[inline(always)]
    pub(super) fn probe(&self, node: Node<'_, V>) -> Option<Entry> {
        self.table.probe(self.table_key(node.position, node.key), node.ply)
    }

    #[inline(always)]
    pub(super) fn store(&self, node: Node<'_, V>, entry: Entry) {
        self.table.store(self.table_key(node.position, node.key), node.ply, entry);
    }
}

/// The position after a null move, unless the side to move has only King and Pawns, and so may well
/// be in zugzwang. In a series a pass would also change who chooses the moves.
fn null_move<V: Variant>(position: &V) -> Option<V> {
    let side = position.side();
    let has = |&role: &V::Role| {
        role != V::Role::KING && role != V::Role::PAWN && position.squares_of(role.of(side)).any()
    };
    (position.series_number().is_none() && V::Role::ALL.iter().any(has)).then(|| position.pass())?
}
