//! What each choice is worth, and so each node.

use board_core::{Move, Variant};

use super::node::{Edge, Id, Target};
use super::{Tree, doubt};
use crate::Score;
use crate::series::turn::MOST;

/// One way to play a node's series.
pub(super) struct Choice<'t, V> {
    pub(super) line: &'t [Move<V>],
    /// What it is surely worth to the player, and that with its noise.
    pub(super) score: Score,
    pub(super) rank: Score,
    /// The nodes that have found no mate in the reply, unless it is known to have none.
    pub(super) unproved: Option<u64>,
    pub(super) next: Option<Id>,
}

impl<'t, V> Choice<'t, V> {
    fn new(line: &'t [Move<V>], score: Score, noise: i32, next: Option<Id>) -> Self {
        let rank = match score {
            Score::Centipawns(value) => Score::Centipawns(value + noise),
            mate => mate,
        };
        Self { line, score, rank, unproved: None, next }
    }
}

impl<V: Variant> Tree<'_, V> {
    /// Works out a node's score from its children's.
    pub(super) fn update(&mut self, id: Id) {
        if self.nodes[id].is_settled {
            return;
        }
        self.drop_losses(id);
        let node = &self.nodes[id];
        let best = self.choices(id, 1).max_by_key(|choice| choice.rank).map(|it| it.score);
        let Some(best) = best.max(node.claim()) else { return };
        let is_settled = |edge: &Edge<V>| match edge.target {
            Target::Node(child) => self.nodes[child].is_settled,
            Target::Finish(_) => true,
        };
        let is_settled =
            is_loss(-best) || (node.has_tried_all() && node.edges.iter().all(is_settled));
        let node = &mut self.nodes[id];
        node.score = if is_settled { best } else { best.max(Score::Centipawns(-MOST)) };
        node.is_settled = is_settled;
    }

    /// Keeps only as many of the edges that lose as there are lines to give, the slowest.
    fn drop_losses(&mut self, id: Id) {
        let mut edges = std::mem::take(&mut self.nodes[id].edges);
        let loss = |edge: &Edge<V>| Some(self.choice(edge, 0.0).score).filter(|it| is_loss(*it));
        let mut dropped = 0;
        while edges.iter().filter_map(loss).count() > self.scope.lines
            && let Some((_, index)) =
                edges.iter().zip(0..).filter_map(|(it, index)| Some((loss(it)?, -index))).min()
        {
            let edge = edges.remove(-index as usize);
            dropped += usize::from(matches!(edge.target, Target::Node(_)));
        }
        self.nodes[id].edges = edges;
        self.nodes[id].refuted += dropped;
    }

    fn choice<'t>(&self, edge: &'t Edge<V>, risk: f32) -> Choice<'t, V> {
        let Edge { line, noise, target } = edge;
        let (score, next) = match *target {
            Target::Finish(score) => (score, None),
            Target::Node(child) => {
                let node = &self.nodes[child];
                let score = match -node.score {
                    Score::Mate(plies) => Score::Mate(plies + plies.signum() * line.len() as i32),
                    draw if node.is_settled => draw,
                    Score::Centipawns(value) => {
                        let risk = if node.has_no_mate { 0.0 } else { risk };
                        let value = doubt::trusted(value, node.work);
                        Score::Centipawns(doubt::at_risk(value, risk, node.own_work))
                    }
                };
                (score, Some(child))
            }
        };
        let open = next.map(|child| &self.nodes[child]).filter(|node| !node.is_settled);
        let unproved = open.filter(|node| !node.has_no_mate).map(|node| node.own_work);
        Choice { unproved, ..Choice::new(line, score, open.map_or(0, |_| *noise), next) }
    }

    /// A node's edges, and the best few of its `untried` ends.
    pub(super) fn choices(&self, id: Id, untried: usize) -> impl Iterator<Item = Choice<'_, V>> {
        let node = &self.nodes[id];
        let risk = node.risk();
        let untried = node.ends.untried.iter().rev().take(untried).map(move |end| {
            let value = doubt::at_risk(doubt::trusted(end.value, 0), risk, 0);
            Choice {
                unproved: Some(0),
                ..Choice::new(&end.line, Score::Centipawns(value), end.noise, None)
            }
        });
        node.edges.iter().map(move |edge| self.choice(edge, risk)).chain(untried)
    }
}

pub(super) fn is_loss(score: Score) -> bool {
    matches!(score, Score::Mate(..0))
}
