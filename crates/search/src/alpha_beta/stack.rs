//! The line from the root to the position being searched, and the game before it.

use board_core::{Game, Key, Legal, Move, Variant};

use super::history::Context;
use super::value::{MAX_PLY, Value, Window};
use crate::OutOfBudget;

/// A position in the tree.
#[derive(Clone)]
pub(super) struct Node<'p, V> {
    pub(super) position: &'p V,
    /// Its repetition key.
    pub(super) key: Key,
    /// Its distance from the root.
    pub(super) ply: usize,
    pub(super) is_check: bool,
    /// Whether the player who moved here is to move again.
    is_same_turn: bool,
}

impl<V: Clone> Copy for Node<'_, V> {}

impl<'p, V: Variant> Node<'p, V> {
    pub(super) fn root(position: &'p V) -> Self {
        let (key, is_check) = (position.repetition_key(), position.is_check());
        Self { position, key, ply: 0, is_check, is_same_turn: false }
    }

    #[inline(always)]
    pub(super) fn child(self, position: &V, key: Key) -> Node<'_, V> {
        let is_same_turn = position.player() == self.position.player();
        Node { position, key, ply: self.ply + 1, is_check: position.is_check(), is_same_turn }
    }

    /// Negamax: runs `search`, and gives its value for the player who moved here and set `window`.
    #[inline(always)]
    pub(super) fn seen_by_mover(
        self,
        window: Window,
        search: impl FnOnce(Window) -> Result<Value, OutOfBudget>,
    ) -> Result<Value, OutOfBudget> {
        let (window, sign) = if self.is_same_turn { (window, 1) } else { (window.flipped(), -1) };
        Ok(sign * search(window)?)
    }
}

/// What the search keeps for one ply of the line.
#[derive(Clone)]
pub(super) struct Frame<V> {
    key: Key,
    /// The move being tried, or `None` for a null move.
    played: Option<Move<V>>,
    /// That move and what it answers, if it is quiet.
    pub(super) quiet: Option<(Context, Move<V>)>,
    /// The corrected evaluation, unless the side to move is in check.
    pub(super) eval: Option<Value>,
    /// The principal variation from here.
    pub(super) pv: Vec<Move<V>>,
}

pub(super) struct Stack<V> {
    pub(super) frames: Vec<Frame<V>>,
    /// The positions that the game has seen twice, sorted.
    seen_twice: Vec<Key>,
}

impl<V: Variant> Stack<V> {
    pub(super) fn new(game: &Game<V>) -> Self {
        // No position before a capture can return. The clock is no such bound: Pawns can go back.
        let since_capture = game.moves().rev().take_while(|mv| !mv.is_capture());
        let mut seen: Vec<_> = since_capture.map(|mv| mv.position().repetition_key()).collect();
        seen.sort_unstable();
        let seen_twice = seen.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let frame = Frame { key: Key::ZERO, played: None, quiet: None, eval: None, pv: Vec::new() };
        Self { frames: vec![frame; MAX_PLY + 1], seen_twice: seen_twice.collect() }
    }

    /// Extends the line by `mv`, which leads from `node` to `next`, and returns the key there.
    #[inline(always)]
    pub(super) fn play(&mut self, node: Node<'_, V>, mv: Legal<'_, V>, next: &V) -> Key {
        let frame = &mut self.frames[node.ply];
        (frame.key, frame.played, frame.quiet) = (node.key, Some(*mv), None);
        node.key.after(mv, next)
    }

    /// Extends the line by a null move, which leads from `node` to `next`.
    pub(super) fn pass<'n>(&mut self, node: Node<'_, V>, next: &'n V) -> Node<'n, V> {
        let frame = &mut self.frames[node.ply];
        (frame.key, frame.played, frame.quiet) = (node.key, None, None);
        node.child(next, node.key.after_pass(node.position, next))
    }

    /// The move made `plies` before `node`, unless that was a null move or before the root.
    #[inline(always)]
    pub(super) fn played_before(&self, node: Node<'_, V>, plies: usize) -> Option<Move<V>> {
        self.frames[node.ply.checked_sub(plies)?].played
    }

    #[inline(always)]
    pub(super) fn context(&self, node: Node<'_, V>) -> Context {
        let last_moves = [self.played_before(node, 1), self.played_before(node, 2)];
        Context::new(node.position.side(), last_moves)
    }

    /// Whether a draw is there to be claimed or forced, in a game that has draws by rule.
    ///
    /// Within the line one repetition is enough, since what repeats once can repeat again.
    #[inline]
    pub(super) fn is_drawn(&self, node: Node<'_, V>) -> bool {
        let Node { position, key, ply, is_check, .. } = node;
        let mut since_null =
            self.frames[..ply].iter().rev().take_while(|frame| frame.played.is_some());
        since_null.any(|frame| frame.key == key)
            || self.seen_twice.binary_search(&key).is_ok()
            || position.is_insufficient_material()
            || (position.counters().clock() >= position.clock_limit()
                && (!is_check || position.has_moves()))
    }

    /// Makes `mv` and the principal variation after it the one at `ply`.
    pub(super) fn update_pv(&mut self, ply: usize, mv: Move<V>) {
        if let [frame, next, ..] = &mut self.frames[ply..] {
            frame.pv.clear();
            frame.pv.push(mv);
            frame.pv.extend(&next.pv);
        }
    }
}
