//! The line from the root to the position being searched, and the game before it.

use board_core::{Game, Key, Legal, Move, Variant};

use super::history::Context;
use super::picker::is_quiet;
use super::table::Address;
use super::value::{MAX_PLY, Value, Window};

/// A position in the tree.
#[derive(Clone)]
pub(super) struct Node<'p, V> {
    pub(super) position: &'p V,
    /// Its repetition key, plus the key of the rules.
    key: Key,
    /// Its distance from the root.
    pub(super) ply: usize,
    /// The plies since the root, a capture or a null move, before which it cannot have occurred.
    /// The fifty-move clock is no such bound, since Pawns can go back.
    reversible: u8,
    pub(super) is_check: bool,
    /// Whether the player who moved here is to move again.
    is_same_turn: bool,
}

impl<V: Clone> Copy for Node<'_, V> {}

impl<'p, V: Variant> Node<'p, V> {
    pub(super) fn root(position: &'p V, rules_key: Key) -> Self {
        let (key, is_check) = (position.repetition_key() + rules_key, position.is_check());
        Self { position, key, ply: 0, reversible: 0, is_check, is_same_turn: false }
    }

    /// The node one ply on, as if it were not in check.
    #[inline(always)]
    fn child(self, position: &V, key: Key, reversible: u8) -> Node<'_, V> {
        let is_same_turn = position.player() == self.position.player();
        Node { position, key, ply: self.ply + 1, reversible, is_check: false, is_same_turn }
    }

    /// Negamax: this node's form of the `window` of the player who moved here, and the sign that
    /// turns its value into theirs.
    #[inline(always)]
    pub(super) fn point_of_view(self, window: Window) -> (Window, Value) {
        if self.is_same_turn { (window, 1) } else { (window.flipped(), -1) }
    }

    #[inline(always)]
    pub(super) fn address(self) -> Address {
        let Self { position, key, ply, .. } = self;
        let clock = if position.draws_by_rule() { position.counters().clock() } else { 0 };
        Address::new(key + position.counters_key(), ply, clock, position.clock_limit())
    }
}

/// What the search keeps for one ply of the line.
#[derive(Clone)]
pub(super) struct Frame<V> {
    /// The moves that led here.
    context: Context,
    /// The move being tried, or `None` for a null move.
    played: Option<Move<V>>,
    is_quiet: bool,
    /// The corrected evaluation, unless the side to move is in check.
    pub(super) eval: Option<Value>,
    /// The principal variation from here.
    pub(super) pv: Vec<Move<V>>,
}

pub(super) struct Stack<V> {
    pub(super) frames: Box<[Frame<V>; MAX_PLY + 1]>,
    /// The key of each position in the line.
    keys: [Key; MAX_PLY + 1],
    /// Those of the positions that the game has seen twice, sorted.
    seen_twice: Vec<Key>,
}

impl<V: Variant> Stack<V> {
    pub(super) fn new(game: &Game<V>, rules_key: Key) -> Self {
        let frame = |_| Frame {
            context: Context::at_root(game.position().side()),
            played: None,
            is_quiet: false,
            eval: None,
            pv: Vec::new(),
        };
        let mut seen_twice: Vec<_> = game.repeated_keys().map(|key| key + rules_key).collect();
        seen_twice.sort_unstable();
        let frames = Box::new(std::array::from_fn(frame));
        Self { frames, keys: [Key::ZERO; MAX_PLY + 1], seen_twice }
    }

    /// Extends the line by `mv`, which leads from `node` to `next`.
    #[inline(always)]
    pub(super) fn play<'n>(
        &mut self,
        node: Node<'_, V>,
        mv: Legal<'_, V>,
        next: &'n V,
    ) -> Node<'n, V> {
        self.extend(node, Some(*mv), is_quiet(mv), next);
        let reversible = if mv.is_capture() { 0 } else { node.reversible + 1 };
        node.child(next, node.key.after(mv, next), reversible)
    }

    /// Extends the line by a null move, which leads from `node` to `next`.
    #[inline(always)]
    pub(super) fn pass<'n>(&mut self, node: Node<'_, V>, next: &'n V) -> Node<'n, V> {
        self.extend(node, None, false, next);
        node.child(next, node.key.after_pass(node.position, next), 0)
    }

    #[inline(always)]
    fn extend(&mut self, node: Node<'_, V>, played: Option<Move<V>>, is_quiet: bool, next: &V) {
        let frame = &mut self.frames[node.ply];
        (frame.played, frame.is_quiet, self.keys[node.ply]) = (played, is_quiet, node.key);
        self.frames[node.ply + 1].context = frame.context.after(played, next.side());
    }

    /// The move that led to `node`, unless that is a null move or the node is the root.
    #[inline(always)]
    pub(super) fn move_to(&self, node: Node<'_, V>) -> Option<Move<V>> {
        self.frames[node.ply.checked_sub(1)?].played
    }

    /// The same if it is quiet, and the moves that it answered.
    #[inline(always)]
    pub(super) fn quiet_move_to(&self, node: Node<'_, V>) -> Option<(Context, Move<V>)> {
        let frame = &self.frames[node.ply.checked_sub(1)?];
        frame.played.filter(|_| frame.is_quiet).map(|mv| (frame.context, mv))
    }

    #[inline(always)]
    pub(super) fn context(&self, node: Node<'_, V>) -> Context {
        self.frames[node.ply].context
    }

    /// Whether a draw is there to be claimed or forced, in a game that has draws by rule.
    ///
    /// Within the line one repetition is enough, since what repeats once can repeat again.
    #[inline(always)]
    pub(super) fn is_drawn(&self, node: Node<'_, V>) -> bool {
        let Node { position, key, ply, is_check, .. } = node;
        let first = ply - usize::from(node.reversible);
        self.keys[first..ply].iter().rev().skip(1).any(|&earlier| earlier == key)
            || (first == 0 && self.seen_twice.binary_search(&key).is_ok())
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
