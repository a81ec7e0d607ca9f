//! The line from the root to the position being searched, and the game before it.

use board_core::{Game, Key, Legal, Move, Variant};

use super::history::Context;
use super::value::{MAX_PLY, Value};

/// A position in the tree.
#[derive(Clone, Copy)]
pub(super) struct Node<'p, V> {
    pub(super) position: &'p V,
    /// Its repetition key.
    pub(super) key: Key,
    /// Its distance from the root.
    pub(super) ply: usize,
    pub(super) is_check: bool,
}

impl<'p, V: Variant> Node<'p, V> {
    #[inline(always)]
    pub(super) fn new(position: &'p V, key: Key, ply: usize) -> Self {
        Self { position, key, ply, is_check: position.is_check() }
    }
}

/// What the search keeps for one ply of the line.
#[derive(Clone)]
pub(super) struct Step<V> {
    key: Key,
    /// The move being tried, or `None` for a pass.
    played: Option<Move<V>>,
    /// That move and what it answers, if it is quiet.
    pub(super) quiet: Option<(Context, Move<V>)>,
    /// The corrected evaluation, unless the side to move is in check.
    pub(super) estimate: Option<Value>,
    /// The best play found from here.
    pub(super) best_line: Vec<Move<V>>,
}

pub(super) struct Line<V> {
    pub(super) steps: Vec<Step<V>>,
    /// The positions that the game has seen twice, sorted.
    seen_twice: Vec<Key>,
}

impl<V: Variant> Line<V> {
    pub(super) fn new(game: &Game<V>) -> Self {
        // No position before a capture can return. The clock is no such bound: Pawns can go back.
        let since_capture = game.moves().rev().take_while(|mv| !mv.is_capture());
        let mut seen: Vec<_> = since_capture.map(|mv| mv.position().repetition_key()).collect();
        seen.sort_unstable();
        let seen_twice = seen.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let (key, best_line) = (Key::ZERO, Vec::new());
        let step = Step { key, played: None, quiet: None, estimate: None, best_line };
        Self { steps: vec![step; MAX_PLY + 1], seen_twice: seen_twice.collect() }
    }

    /// Extends the line by `mv`, which leads from `node` to `next`, and returns the key there.
    #[inline(always)]
    pub(super) fn play(&mut self, node: Node<'_, V>, mv: Legal<'_, V>, next: &V) -> Key {
        let step = &mut self.steps[node.ply];
        (step.key, step.played, step.quiet) = (node.key, Some(*mv), None);
        node.key.after(mv, next)
    }

    /// Extends the line by a pass, which leads from `node` to `next`.
    pub(super) fn pass<'n>(&mut self, node: Node<'_, V>, next: &'n V) -> Node<'n, V> {
        let step = &mut self.steps[node.ply];
        (step.key, step.played, step.quiet) = (node.key, None, None);
        Node::new(next, node.key.after_pass(node.position, next), node.ply + 1)
    }

    /// The move made `plies` before `node`, unless that was a pass or before the root.
    #[inline(always)]
    pub(super) fn played_before(&self, node: Node<'_, V>, plies: usize) -> Option<Move<V>> {
        self.steps[node.ply.checked_sub(plies)?].played
    }

    #[inline(always)]
    pub(super) fn context(&self, node: Node<'_, V>) -> Context {
        let last_moves = [self.played_before(node, 1), self.played_before(node, 2)];
        Context::new(node.position.side(), last_moves)
    }

    /// Whether a draw is there to be claimed or forced.
    ///
    /// Within the line one repetition is enough, since what repeats once can repeat again.
    #[inline]
    pub(super) fn is_drawn(&self, node: Node<'_, V>) -> bool {
        let Node { position, key, ply, is_check } = node;
        let mut since_pass =
            self.steps[..ply].iter().rev().take_while(|step| step.played.is_some());
        since_pass.any(|step| step.key == key)
            || self.seen_twice.binary_search(&key).is_ok()
            || position.is_insufficient_material()
            || (position.counters().clock() >= 100 && (!is_check || position.has_moves()))
    }

    /// Makes `mv` and the best line after it the best line at `ply`.
    pub(super) fn adopt(&mut self, ply: usize, mv: Move<V>) {
        if let [step, next, ..] = &mut self.steps[ply..] {
            step.best_line.clear();
            step.best_line.push(mv);
            step.best_line.extend(&next.best_line);
        }
    }
}
