//! The principal-variation search of one node: its table entry, and what may spare it its moves.
//!
//! Nothing is pruned until a move is known that escapes mate, and a null move never proves one. So
//! a mate that the search announces is forced, though a shorter one may exist. The first plies are
//! spared the pruning that would hide a mate in two moves.

use board_core::cpu::Cpu;
use board_core::{Legal, Move, UnitKind, Variant};

use super::correction::CorrectionHistory;
use super::history::History;
use super::moves::TtMove;
use super::params::*;
use super::picker::{Picker, is_quiet};
use super::profile::Profile;
use super::pruning::NodeInfo;
use super::see::Exchanges;
use super::stack::{Node, Stack};
use super::table::{Entry, Table};
use super::value::{self, DRAW, MAX_EVAL, MAX_PLY, Value, WON, Window};
use crate::{Bound, Budget, Evaluator, OutOfBudget};

/// What a thread learns for itself.
#[derive(Debug)]
pub(super) struct Histories {
    pub(super) moves: History,
    pub(super) correction: CorrectionHistory,
}

/// One thread's search, compiled for the CPU path `C`.
pub(super) struct Tree<'s, V: Variant, C> {
    pub(super) cpu: C,
    pub(super) table: &'s Table,
    pub(super) histories: &'s mut Histories,
    pub(super) profile: &'s Profile<V>,
    /// It is told of each move before the position after it is searched.
    pub(super) evaluator: Box<dyn Evaluator<V>>,
    pub(super) budget: Budget,
    pub(super) stack: Stack<V>,
    /// Whether no pruning may hide a reply to the root's move that wins at once.
    pub(super) guards_reply: bool,
    /// The depth that the root is being searched to.
    pub(super) root_depth: usize,
    /// The furthest ply that it has reached.
    pub(super) selective_depth: usize,
}

/// What is asked of a node.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) depth: i32,
    pub(super) window: Window,
    /// Whether it is expected to fail high.
    pub(super) is_cut_node: bool,
}

impl<'s, V: Variant, C: Cpu> Tree<'s, V, C> {
    /// The value of `child` to the player who moved there, whose window the query has.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        child: Node<'_, V>,
        query: Query,
    ) -> Result<Value, OutOfBudget> {
        if query.depth <= 0 || child.ply >= MAX_PLY {
            return self.quiesce_child(child, 0, query.window);
        }
        let (window, sign) = child.point_of_view(query.window);
        let value = self.cpu.outline(
            #[inline(always)]
            move || self.search(child, Query { window, ..query }),
        );
        Ok(sign * value?)
    }

    /// The value of `node`, searched to the query's depth and then until it is quiet.
    #[inline(always)]
    fn search(&mut self, node: Node<'_, V>, query: Query) -> Result<Value, OutOfBudget> {
        let (Node { ply, is_check, .. }, Query { depth, window, .. }) = (node, query);
        if let Some(value) = self.enter(node)? {
            return Ok(value);
        }
        // Mate-distance pruning: no line from here can beat a mate that is nearer to the root.
        let alpha = window.alpha.max(value::mated_at(ply));
        if alpha >= window.beta.min(-value::mated_at(ply + 1)) {
            return Ok(alpha);
        }

        let tt_entry = self.table.probe(node.address());
        if let Some(entry) = tt_entry
            && !window.is_pv()
            && entry.cuts_off(depth, window)
        {
            return Ok(entry.value);
        }

        let static_eval = self.static_eval(node, tt_entry);
        let eval = self.corrected(node, static_eval);
        let info = self.node_info(node, query, eval, tt_entry);
        if !window.is_pv()
            && ply >= MATING_PLY
            && !is_check
            && !value::is_mate(window.beta)
            && let Some(value) = self.prune_node(node, info, window.beta, tt_entry)?
        {
            return Ok(value);
        }

        let mut extension = 0;
        if let Some(entry) = tt_entry
            && let Some(singular_beta) = info.singular_beta(entry)
            && self.may_extend(node)
        {
            let shallow = NodeInfo { depth: (info.depth - 1) / 2, ..info };
            let test = Window::above(singular_beta - 1);
            let (others, _) = self.search_moves(node, shallow, TtMove::Excluded, test)?;
            if others >= singular_beta && singular_beta >= window.beta && !window.is_pv() {
                // Multi-cut: two moves seem to refute the line, so one of them surely does.
                return Ok(singular_beta);
            }
            extension = info.singular_extension(singular_beta - others, entry, window);
        }
        let (value, best) = self.search_moves(node, info, TtMove::Extended(extension), window)?;

        let (bound, depth) = (window.bound(value), info.depth);
        if bound == Bound::Upper {
            self.reward_last_move(node, FAIL_LOW_BONUS.at(depth));
        }
        let entry = Entry {
            best: best.map(|mv| mv.to_bits()),
            was_pv: info.was_pv,
            ..Entry::new(value, bound, depth, static_eval)
        };
        let is_positional = !is_check && !value::is_mate(value) && best.is_none_or(is_quiet);
        if is_positional && entry.refine(eval) == value {
            self.histories.correction.update(node.position, value - eval, depth);
        }
        self.table.store(node.address(), entry);
        Ok(value)
    }

    /// Counts the node, and gives its value if the game ends there.
    #[inline(always)]
    pub(super) fn enter(&mut self, node: Node<'_, V>) -> Result<Option<Value>, OutOfBudget> {
        self.stack.frames[node.ply].pv.clear();
        self.budget.spend()?;
        self.selective_depth = self.selective_depth.max(node.ply);
        if let Some(outcome) = node.position.sudden_outcome() {
            return Ok(Some(value::of_outcome(outcome, node.position.player(), node.ply)));
        }
        Ok((node.position.draws_by_rule() && self.stack.is_drawn(node)).then_some(DRAW))
    }

    /// Whether the line is short enough to be extended. It bounds a run of forcing moves.
    #[inline(always)]
    pub(super) fn may_extend(&self, node: Node<'_, V>) -> bool {
        node.ply < 2 * self.root_depth
    }

    /// Compares the node's `eval` with those before it in the line, and notes it there.
    #[inline(always)]
    fn node_info(
        &mut self,
        node: Node<'_, V>,
        Query { depth, window, is_cut_node }: Query,
        eval: Value,
        tt_entry: Option<Entry>,
    ) -> NodeInfo<V> {
        let Node { ply, is_check, .. } = node;
        let [theirs, ours] = [1, 2].map(|back| self.stack.frames[ply.checked_sub(back)?].eval);
        self.stack.frames[ply].eval = (!is_check).then_some(eval);
        if let Some(theirs) = theirs.filter(|_| !is_check) {
            // A move that raised its side's evaluation is worth trying early elsewhere.
            let gain = TWO_TEMPI - eval - theirs;
            let bonus = gain.clamp(-EVAL_BONUS_LIMIT, EVAL_BONUS_LIMIT);
            self.reward_last_move(node, bonus);
        }
        let tt_move = tt_entry.and_then(|entry| Move::from_bits(entry.best?));
        // Internal iterative reduction: with no move to try first the node is dear, and a
        // shallower search will supply one.
        NodeInfo {
            depth: depth - i32::from(depth >= IIR_DEPTH && tt_move.is_none()),
            eval,
            is_improving: !is_check && ours.is_none_or(|before| eval > before),
            is_cut_node,
            was_pv: window.is_pv() || tt_entry.is_some_and(|entry| entry.was_pv),
            tt_move,
        }
    }

    /// Adds to the history of the move that led to `node`, if it was quiet.
    #[inline(always)]
    fn reward_last_move(&mut self, node: Node<'_, V>, bonus: i32) {
        if let Some((context, mv)) = self.stack.quiet_move_to(node) {
            self.histories.moves.update_quiet(context, mv, bonus);
        }
    }

    /// A value for a node with a null window, if something cheaper than its moves will give one.
    #[inline(always)]
    fn prune_node(
        &mut self,
        node: Node<'_, V>,
        info: NodeInfo<V>,
        beta: Value,
        tt_entry: Option<Entry>,
    ) -> Result<Option<Value>, OutOfBudget> {
        let lead = tt_entry.map_or(info.eval, |entry| entry.refine(info.eval)) - beta;
        if info.is_reverse_futile(lead) {
            return Ok(Some(beta + lead / 2));
        }
        if info.may_pass(lead)
            && let Some(value) = self.null_move(node, info, lead, beta)?
        {
            return Ok(Some(value));
        }
        match info.probcut_beta(beta, tt_entry) {
            Some(raised) => self.probcut(node, info, raised),
            None => Ok(None),
        }
    }

    /// Null-move pruning: a value of `beta` or more, if the side to move has that without moving.
    #[inline(always)]
    fn null_move(
        &mut self,
        node: Node<'_, V>,
        info: NodeInfo<V>,
        lead: Value,
        beta: Value,
    ) -> Result<Option<Value>, OutOfBudget> {
        let may_pass = self.stack.move_to(node).is_some() && is_safe_to_pass(node.position);
        let Some(next) = may_pass.then(|| node.position.pass()).flatten() else { return Ok(None) };
        let (depth, window) =
            (info.depth - info.null_move_reduction(lead), Window::above(beta - 1));
        let child = self.stack.pass(node, &next);
        self.table.prefetch(child.address());
        self.evaluator.push(None, &next);
        let query = Query { depth: depth - 1, window, is_cut_node: false };
        let value = self.search_child(child, query)?;
        self.evaluator.pop();
        // In zugzwang a pass is better than any move. Unless a real move verifies it now and then,
        // no depth would ever show that.
        if value >= beta && info.depth >= NMP_VERIFICATION_DEPTH {
            let shallow = NodeInfo { depth, ..info };
            if self.search_moves(node, shallow, TtMove::Extended(0), window)?.0 < beta {
                return Ok(None);
            }
        }
        Ok((value >= beta).then_some(if value >= WON { beta } else { value }))
    }

    /// ProbCut: a capture that reaches a `raised` beta in a shallow search will surely reach beta.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: Node<'_, V>,
        info: NodeInfo<V>,
        raised: Value,
    ) -> Result<Option<Value>, OutOfBudget> {
        let (exchanges, window) = (self.exchanges(), Window::above(raised - 1));
        let moves = node.position.legal_moves_to(self.profile.noisy_targets(node.position));
        let mut picker = Picker::new(&moves, None, exchanges);
        picker.rank_noisy(&self.histories.moves);
        while let Some(noisy) = picker.next_noisy() {
            if !exchanges.nets_at_least(noisy, raised - info.eval) {
                continue;
            }
            let next = noisy.mv.play();
            let child = self.descend(node, noisy.mv, &next);
            let mut value = self.quiesce_child(child, 0, window)?;
            if value >= raised {
                let (depth, is_cut_node) = (info.depth - PROBCUT_REDUCTION, !info.is_cut_node);
                value = self.search_child(child, Query { depth, window, is_cut_node })?;
            }
            self.evaluator.pop();
            if value >= raised {
                return Ok(Some(value::shifted(value, -PROBCUT_MARGIN)));
            }
        }
        Ok(None)
    }

    /// The evaluation of a node that is not in check.
    #[inline(always)]
    pub(super) fn static_eval(&mut self, node: Node<'_, V>, tt_entry: Option<Entry>) -> Value {
        match tt_entry.and_then(|entry| entry.static_eval) {
            Some(static_eval) => static_eval,
            None if node.is_check => DRAW,
            None => self.evaluate(node.position),
        }
    }

    #[inline(always)]
    pub(super) fn corrected(&self, node: Node<'_, V>, static_eval: Value) -> Value {
        static_eval + self.histories.correction.of(node.position)
    }

    /// What the end of the line is worth to the player whose turn it is.
    #[inline(always)]
    pub(super) fn evaluate(&mut self, position: &V) -> Value {
        let value = self.evaluator.evaluate(position).clamp(-MAX_EVAL, MAX_EVAL);
        if position.player() == position.side() { value } else { -value }
    }

    /// Extends the line by `mv`, which leads from `node` to `next`. The caller pops the evaluator.
    #[inline(always)]
    pub(super) fn descend<'n>(
        &mut self,
        node: Node<'_, V>,
        mv: Legal<'_, V>,
        next: &'n V,
    ) -> Node<'n, V> {
        let mut child = self.stack.play(node, mv, next);
        self.table.prefetch(child.address());
        self.evaluator.push(Some(mv), next);
        child.is_check = next.is_check();
        child
    }

    #[inline(always)]
    pub(super) fn exchanges(&self) -> Exchanges<'s, V, C> {
        Exchanges { cpu: self.cpu, values: &self.profile.values }
    }
}

/// With only King and Pawns the side to move may well be in zugzwang. In a series a pass would
/// change who chooses the moves.
#[inline(always)]
fn is_safe_to_pass<V: Variant>(position: &V) -> bool {
    let side = position.side();
    let [king, pawn] =
        [V::Role::KING, V::Role::PAWN].map(|role| position.squares_of(role.of(side)));
    position.series_number().is_none() && position.occupied_by(side).without(king | pawn).any()
}
