//! One position of the tree, and what is known of its player's choices.

use std::collections::HashSet;

use board_core::{Key, Move, Variant};

use super::doubt;
use crate::Score;
use crate::series::listing::{Ends, Listing};

/// The share of a node's work that goes to its own listings, and not to those below it: once a mate
/// there is ruled out, and until then.
const OWN_PERCENT: u64 = 25;
const UNPROVED_PERCENT: u64 = 75;
/// A player is desperate if, after so many nodes, this share of the ends that were tried have lost.
/// The searches of self-play stop short of it, so it has no part in the shipped networks.
const DESPERATE_WORK: u64 = 110_000;
const DESPERATE_PERCENT: usize = 80;
const FEWEST_LOSSES: usize = 8;

/// A node's place in the tree.
pub(super) type Id = usize;

/// A series that has been looked into.
pub(super) struct Edge<V> {
    pub(super) line: Vec<Move<V>>,
    pub(super) noise: i32,
    pub(super) target: Target,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Node(Id),
    /// The line goes on to the end of the game, which has this score.
    Finish(Score),
}

/// The start of a series, or the root.
pub(super) struct Node<V> {
    pub(super) position: V,
    /// The series between the root and it, and their plies.
    pub(super) level: u32,
    pub(super) ply: u32,
    /// What it is worth to its player, and whether that is proved.
    pub(super) score: Score,
    pub(super) is_settled: bool,
    pub(super) edges: Vec<Edge<V>>,
    /// The ends of its last beam, the keys of those that were looked into, and how many of those lost.
    pub(super) ends: Ends<V>,
    pub(super) tried: HashSet<Key>,
    pub(super) refuted: usize,
    /// The nodes of its last beam, those of all its own listings, and those with all below it.
    pub(super) effort: u64,
    pub(super) own_work: u64,
    pub(super) work: u64,
    pub(super) has_no_mate: bool,
    /// Whether a thread is listing it, and whether nothing is left to do here or below.
    pub(super) is_busy: bool,
    pub(super) is_spent: bool,
}

impl<V: Variant> Node<V> {
    pub(super) fn new(position: V, level: u32, ply: u32, value: i32) -> Self {
        Self {
            position,
            level,
            ply,
            score: Score::Centipawns(value),
            is_settled: false,
            edges: Vec::new(),
            ends: Ends::NONE,
            tried: HashSet::new(),
            refuted: 0,
            effort: 0,
            own_work: 0,
            work: 0,
            has_no_mate: false,
            is_busy: false,
            is_spent: false,
        }
    }

    /// Whether it has tried every end that it has, and a beam would give it more.
    fn has_run_out(&self) -> bool {
        self.ends.untried.is_empty() && (self.ends.has_more || !self.ends.is_widest)
    }

    pub(super) fn needs_beam(&self) -> bool {
        !self.ends.is_widest || self.has_run_out()
    }

    /// Whether it has tried every end that there is.
    pub(super) fn has_tried_all(&self) -> bool {
        self.ends.is_exhaustive && self.ends.untried.is_empty() && !self.ends.has_more
    }

    pub(super) fn can_be_listed(&self) -> bool {
        !self.is_busy && (self.needs_beam() || !self.has_no_mate)
    }

    /// Whether it should be listed before anything below it.
    pub(super) fn is_due(&self) -> bool {
        let percent = if self.has_no_mate { OWN_PERCENT } else { UNPROVED_PERCENT };
        self.can_be_listed() && (self.has_run_out() || 100 * self.own_work <= percent * self.work)
    }

    /// Whether the work before its latest listing found that nearly every end loses.
    pub(super) fn is_desperate(&self) -> bool {
        self.work > DESPERATE_WORK + self.effort
            && self.refuted >= FEWEST_LOSSES.max(DESPERATE_PERCENT * self.tried.len() / 100)
    }

    /// The chance that one of its ends loses to a mate.
    pub(super) fn risk(&self) -> f32 {
        let reply = self.position.series_number().map_or(0, |number| number.saturating_add(1));
        doubt::risk(reply, self.ends.fallen_share, self.tried.len(), self.refuted)
    }

    /// The draw that its player can claim instead of playing on. At the root that is the caller's.
    pub(super) fn claim(&self) -> Option<Score> {
        self.position.claim(1).filter(|_| self.level > 0).map(|_| Score::Centipawns(0))
    }

    pub(super) fn add(&mut self, listing: Listing<V>) {
        let Listing { finishes, ends, has_no_mate } = listing;
        self.has_no_mate |= has_no_mate;
        for (line, score) in finishes {
            let target = Target::Finish(score);
            if self.edges.iter().all(|edge| edge.target != target) {
                self.edges.push(Edge { line, noise: 0, target });
            }
        }
        if let Some(mut ends) = ends {
            // Another thread may have tried some meanwhile.
            ends.untried.retain(|end| !self.tried.contains(&end.key));
            self.ends = ends;
        }
    }
}
