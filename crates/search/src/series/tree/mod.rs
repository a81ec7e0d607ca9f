//! The tree of series. It grows best first, and its values are backed up by minimax.

mod doubt;
mod lines;
mod node;
mod sweep;
mod values;

use std::collections::HashMap;

use board_core::{Key, Variant};

use self::node::{Edge, Id, Node, Target};
use super::beam::Noise;
use super::listing::{End, Job, Listing};
use super::turn::{Sight, after, is_planned_whole, plies_of};
use crate::{RootMoves, Score};

pub(super) const ROOT: Id = 0;
/// With the level in its key, no node can be below itself.
const TURN: Key = Key::feature("turn");
/// More than the bytes that a node takes, with its ends.
const BYTES_PER_NODE: usize = 2048;
/// The nodes of a position's first beam. Each later one has twice as many.
const FIRST_EFFORT: u64 = 1000;
/// Until a mate is ruled out there, the search for one has so many times as many.
const MATE_EFFORT: u64 = 4;
/// Once an eighth of the tree is full, each further eighth takes several times as long to fill.
const FILLING: u64 = 8;
/// The ends that a first listing keeps. A later one keeps two more for each that has been tried.
const FIRST_ENDS: usize = 8;

/// How far the players see, and what the tree may take.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) root_moves: RootMoves<'a>,
    pub(super) noise: Noise,
    pub(super) sight: Sight,
    /// The plies that it looks ahead.
    pub(super) depth: u32,
    pub(super) lines: usize,
    pub(super) bytes: usize,
}

/// What a thread is to do next.
pub(super) enum Next<'a, V> {
    /// The job, and the nodes on the way to its own.
    Work(Job<'a, V>, Vec<Id>),
    /// All that is left to do is being done.
    Wait,
    Done,
}

pub(super) struct Tree<'a, V> {
    nodes: Vec<Node<V>>,
    table: HashMap<Key, Id>,
    scope: Scope<'a>,
}

impl<'a, V: Variant> Tree<'a, V> {
    /// `glance` lists the root for the first time. Others look for its mates.
    pub(super) fn new(
        position: &V,
        scope: Scope<'a>,
        glance: impl FnOnce(&Job<'a, V>) -> Listing<V>,
    ) -> Self {
        let mut root = Node::new(position.clone(), 0, 0, 0);
        root.has_no_mate = true;
        let mut tree = Self { nodes: vec![root], table: HashMap::new(), scope };
        let listing = glance(&tree.job(ROOT));
        tree.nodes[ROOT].add(listing);
        tree.update(ROOT);
        tree
    }

    pub(super) fn next(&mut self) -> Next<'a, V> {
        self.select(ROOT, &mut Vec::new())
    }

    fn select(&mut self, id: Id, path: &mut Vec<Id>) -> Next<'a, V> {
        if self.nodes[id].is_settled || self.nodes[id].is_spent {
            return Next::Done;
        }
        path.push(id);
        let (mut passed, mut is_waiting) = (Vec::new(), self.nodes[id].is_busy);
        while !self.nodes[id].is_due()
            && let Some(child) = self.most_promising(id, &passed)
        {
            match self.select(child, path) {
                work @ Next::Work(..) => return work,
                next => is_waiting |= matches!(next, Next::Wait),
            }
            passed.push(child);
        }
        if self.nodes[id].can_be_listed() {
            return self.begin(id, std::mem::take(path));
        }
        path.pop();
        self.update(id);
        self.nodes[id].is_spent = !is_waiting;
        if is_waiting { Next::Wait } else { Next::Done }
    }

    /// The child that may be the best, but for those that were `passed` over. It may be a new one.
    fn most_promising(&mut self, id: Id, passed: &[Id]) -> Option<Id> {
        let node = &self.nodes[id];
        let hoped = |value, work| doubt::hoped(value, work, node.work);
        let open = node.edges.iter().filter_map(|edge| {
            let Target::Node(child) = edge.target else { return None };
            let Node { score: Score::Centipawns(value), work, is_settled, is_spent, .. } =
                self.nodes[child]
            else {
                return None;
            };
            let is_open = !(is_settled || is_spent || passed.contains(&child));
            is_open.then(|| (hoped(edge.noise - value, work), work, Some(child)))
        });
        let looks_on = node.level + 1 < self.scope.sight.series
            && is_planned_whole(&node.position)
            && self.nodes.len() < self.capacity();
        let is_in_reach = |end: &&End<V>| node.ply + (end.line.len() as u32) < self.scope.depth;
        let new = node.ends.untried.last().filter(is_in_reach).filter(|_| looks_on);
        let open = open.chain(new.map(|end| (hoped(end.noise + end.value, 0), 0, None)));
        let chosen = if id == ROOT && self.scope.lines > 1 {
            // The lines that are wanted take turns.
            let mut open: Vec<_> = open.collect();
            open.sort_unstable_by_key(|&(promise, _, child)| (-promise, child));
            open.into_iter().take(self.scope.lines).min_by_key(|&(_, work, _)| work)
        } else {
            open.max_by_key(|&(promise, ..)| promise)
        };
        chosen?.2.or_else(|| self.try_next_end(id))
    }

    fn capacity(&self) -> usize {
        self.scope.bytes.div_ceil(BYTES_PER_NODE).max(1)
    }

    fn try_next_end(&mut self, id: Id) -> Option<Id> {
        let node = &mut self.nodes[id];
        let End { line, key, value, noise } = node.ends.untried.pop()?;
        node.tried.insert(key);
        let position = after(&node.position, &line);
        let (level, ply) = (node.level + 1, node.ply + line.len() as u32);
        // Only where one colour has a whole series is there a claim by the clock.
        let clock = if position.sides_alternate() { 0 } else { position.counters().clock() };
        let key =
            position.search_key() + TURN.with_value(u64::from(clock) << 32 | u64::from(level));
        let child = *self.table.entry(key).or_insert_with(|| {
            self.nodes.push(Node::new(position, level, ply, -value));
            self.nodes.len() - 1
        });
        self.nodes[id].edges.push(Edge { line, noise, target: Target::Node(child) });
        Some(child)
    }

    /// The job counts as work at once, so that other threads go elsewhere.
    fn begin(&mut self, id: Id, path: Vec<Id>) -> Next<'a, V> {
        let least = FIRST_EFFORT.max(FILLING * self.nodes[ROOT].work / self.capacity() as u64);
        let node = &mut self.nodes[id];
        (node.effort, node.is_busy) = (least.max(2 * node.effort.min(node.own_work)), true);
        let effort = node.effort;
        path.iter().for_each(|&id| self.nodes[id].work += effort);
        Next::Work(self.job(id), path)
    }

    /// The longest mate that a node's player looks for.
    pub(super) fn sight(&self, id: Id) -> u32 {
        let (node, Scope { sight, depth, .. }) = (&self.nodes[id], self.scope);
        let longest = if id == ROOT { sight.own_mates } else { sight.later_mates };
        plies_of(&node.position).min(longest).min(depth.saturating_sub(node.ply))
    }

    fn job(&self, id: Id) -> Job<'a, V> {
        let (node, Scope { root_moves, noise, lines, .. }) = (&self.nodes[id], self.scope);
        let (moves, noise) =
            if id == ROOT { (root_moves, noise) } else { (RootMoves::ALL, Noise::none()) };
        Job {
            position: node.position.clone(),
            moves,
            noise,
            is_wary: node.is_desperate(),
            sight: self.sight(id),
            beam_nodes: if node.needs_beam() { node.effort } else { 0 },
            mate_nodes: if node.has_no_mate { 0 } else { MATE_EFFORT * node.effort },
            wanted: lines + FIRST_ENDS + 2 * node.tried.len(),
            tried: node.tried.clone(),
        }
    }

    /// Takes the `listing` of the last node of `path`, which has cost so many `nodes`.
    pub(super) fn finish(&mut self, path: &[Id], listing: Listing<V>, nodes: u64) {
        let Some(&id) = path.last() else { return };
        let node = &mut self.nodes[id];
        (node.own_work, node.is_busy) = (node.own_work + nodes.max(1), false);
        let effort = node.effort;
        node.add(listing);
        for &id in path.iter().rev() {
            self.nodes[id].work = self.nodes[id].work - effort + nodes.max(1);
            self.update(id);
        }
    }

    pub(super) fn permille_full(&self) -> u16 {
        (1000 * self.nodes.len() / self.capacity()).min(1000) as u16
    }
}
