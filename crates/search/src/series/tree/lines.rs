//! The tree's answer.

use std::cmp::Reverse;
use std::collections::HashSet;

use board_core::{Move, Variant};

use super::values::{Choice, is_loss};
use super::{ROOT, Tree, doubt};
use crate::series::turn::after;
use crate::{Line, Score};

impl<V: Variant> Tree<'_, V> {
    /// The mate within the root's series, if the tree has come upon one.
    pub(crate) fn mate(&self) -> Option<&[Move<V>]> {
        let is_mate = |it: &Choice<'_, V>| it.score == Score::Mate(it.line.len() as i32);
        self.choices(ROOT, 0).find(is_mate).map(|it| it.line)
    }

    /// Whether the best series does not lose, by a proof or by so many `nodes` spent on the reply.
    pub(crate) fn is_tested(&self, nodes: u64) -> bool {
        self.choices(ROOT, 1).max_by_key(|it| it.rank).is_none_or(|best| {
            let has_stood = |work| best.next.is_some() && work >= nodes;
            !is_loss(best.score) && best.unproved.is_none_or(has_stood)
        })
    }

    /// The best lines, in the order of their scores.
    pub(crate) fn lines(&self) -> Vec<Line<V>> {
        let mut best: Vec<_> = self.choices(ROOT, self.scope.lines).collect();
        best.sort_by_key(|choice| {
            let rank = match (choice.rank, choice.unproved) {
                (Score::Centipawns(it), Some(work)) => Score::Centipawns(doubt::to_play(it, work)),
                (rank, _) => rank,
            };
            (Reverse(rank), choice.line.len())
        });
        // Two mates may refute one end.
        let (start, mut ends) = (&self.nodes[ROOT].position, HashSet::new());
        let is_new = |line: &Line<V>| ends.insert(after(start, line.best()).repetition_key());
        let lines = best.into_iter().map(|choice| self.line(choice)).filter(is_new);
        let mut lines: Vec<_> = lines.take(self.scope.lines).collect();
        lines.sort_by_key(|line| Reverse(line.score()));
        // That every end so far loses is no proof that all do.
        if is_loss(lines[0].score()) && !self.nodes[ROOT].is_settled {
            lines[0] = lines[0].clone().unproved();
        }
        lines
    }

    /// Its depth goes as far as mates are ruled out along it.
    fn line(&self, first: Choice<'_, V>) -> Line<V> {
        let (mut moves, mut next) = (first.line.to_vec(), first.next);
        let (mut depth, mut is_checked) = (moves.len() as u32, true);
        // The line of an estimate does not go on to a mate that is only likely.
        let is_mate = |score| matches!(score, Score::Mate(_));
        while let Some(id) = next {
            let node = &self.nodes[id];
            is_checked &= node.has_no_mate;
            if is_checked {
                depth = moves.len() as u32 + self.sight(id);
            }
            let best = self.choices(id, 1).max_by_key(|it| it.rank);
            let is_played = |it: &Choice<'_, V>| Some(it.score) >= node.claim();
            let best = best.filter(|it| is_played(it) && is_mate(it.score) == is_mate(first.score));
            moves.extend(best.iter().flat_map(|it| it.line));
            next = best.and_then(|it| it.next);
        }
        let (start, plies) = (&self.nodes[ROOT].position, moves.len() as u32);
        match first.score {
            Score::Mate(it) => {
                Line::new(start, moves, Score::Mate(it.signum() * plies as i32), plies)
            }
            estimate => Line::new(start, moves, estimate, depth),
        }
    }
}
