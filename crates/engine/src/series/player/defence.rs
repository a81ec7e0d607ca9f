//! Choosing, among the ends of a series, one from which the opponent has no mate.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hint::black_box;

use board_core::{Key, Variant};
use progressive::{Move, Position};

use super::Root;
use super::beam::{BYTES_PER_LINE, Beam, Judge};
use crate::budget::{Budget, Spent};
use crate::series::prover::{Prover, Ration, lengths};

const FIRST_WIDTH: usize = 8;
/// How many of the opponent's latest mates are tried on a new end before it is searched.
const THREATS: usize = 32;

/// A whole series, and what is known of the opponent's answer.
#[derive(Clone)]
pub(super) struct Plan {
    pub line: Vec<Move>,
    pub score: i32,
    /// The opponent has no mate in this many plies or fewer.
    pub safe_for: u32,
    /// The opponent's mate, if one is known.
    pub refutation: Option<Vec<Move>>,
    pub end: Position,
    key: Key,
}

impl Plan {
    pub(super) fn new(line: Vec<Move>, end: Position, score: i32) -> Self {
        Self { line, score, safe_for: 0, refutation: None, end, key: end.repetition_key() }
    }

    /// Depth of proof comes first. Even a plan that is known to lose to a long mate is a better try
    /// than one that has hardly been looked at.
    fn merit(&self) -> (u32, bool, i32) {
        (self.safe_for, self.refutation.is_none(), self.score)
    }
}

/// The search for the best safe plan. It can be left and taken up again.
///
/// It always works on the best-scoring ends that are not refuted, two plies deeper each time.
pub(super) struct Defence<'a, J> {
    root: Root<'a>,
    /// How many plans are wanted.
    lines: usize,
    plies: u32,
    /// The longest mate to guard against.
    horizon: u32,
    judge: J,
    max_width: usize,
    width: usize,
    /// Its ends are the ones that have not been tried.
    beam: Beam,
    /// The nodes that the last beam took, and that proofs have taken since.
    beam_nodes: u64,
    proof_nodes: u64,
    /// The plans that are tried and not refuted, the best-scoring last.
    standing: Vec<Plan>,
    /// The best of the rest, the best first.
    fallbacks: Vec<Plan>,
    /// Mates that the opponent had, the latest to work first.
    threats: Vec<Vec<Move>>,
    /// The ends that took a search to refute, since a wider beam finds them again.
    fallen: HashSet<Key>,
}

/// How a spell of work on the defence ended.
pub(super) enum Progress {
    Unfinished,
    /// More work would not change the choice.
    Finished,
    /// A beam came upon a mate.
    Won(Vec<Move>),
}

impl<'a, J: Judge> Defence<'a, J> {
    /// `first` is a plan of `plies` plies, or one that ends the game sooner.
    pub(super) fn new(
        root: Root<'a>,
        lines: usize,
        plies: u32,
        horizon: u32,
        judge: J,
        max_width: usize,
        first: Plan,
    ) -> Self {
        Self {
            root,
            lines,
            plies,
            horizon,
            judge,
            max_width,
            width: 0,
            beam: Beam::empty(root.position),
            beam_nodes: 0,
            proof_nodes: 0,
            standing: Vec::new(),
            fallbacks: vec![first],
            threats: Vec::new(),
            fallen: HashSet::new(),
        }
    }

    /// The plans to give if the search ended now, the best first. No two have the same end.
    pub(super) fn choices(&self) -> Vec<&Plan> {
        let mut plans: Vec<_> = self.standing.iter().rev().chain(&self.fallbacks).collect();
        plans.sort_by_key(|plan| Reverse(plan.merit()));
        let mut ends = HashSet::new();
        plans.into_iter().filter(|plan| ends.insert(plan.key)).take(self.lines).collect()
    }

    /// Works for about `nodes`. A beam is never left half done.
    pub(super) fn work(
        &mut self,
        prover: &mut Prover,
        budget: &mut Budget,
        nodes: u64,
    ) -> Result<Progress, Spent> {
        let until = budget.nodes() + nodes;
        while budget.nodes() < until {
            let to_beat = self.standing.iter().nth_back(self.lines - 1).map(|plan| plan.score);
            let has_better_end = self.beam.ends.last().map(|end| end.score) > to_beat;
            let has_doubt = self.least_proved().is_some();
            let can_widen = self.width < self.max_width && !self.beam.is_exhaustive;
            // The next beam is twice as wide, so beams and proofs get about the same nodes.
            let is_beams_turn = self.proof_nodes > 2 * self.beam_nodes;

            let before = budget.nodes();
            if can_widen && (is_beams_turn || !(has_better_end || has_doubt)) {
                if let Some(win) = self.widen(budget)? {
                    return Ok(Progress::Won(win));
                }
                (self.beam_nodes, self.proof_nodes) = (budget.nodes() - before, 0);
                continue;
            }
            if has_better_end {
                self.try_next_end(budget)?;
            } else if !has_doubt {
                return Ok(Progress::Finished);
            } else if self.deepen(prover, Ration { budget, until }).is_err() {
                budget.poll()?;
            }
            self.proof_nodes += budget.nodes() - before;
        }
        Ok(Progress::Unfinished)
    }

    fn widen(&mut self, budget: &mut Budget) -> Result<Option<Vec<Move>>, Spent> {
        let width = (2 * self.width).max(FIRST_WIDTH).min(self.max_width);
        // A beam's own allocations cannot fail gracefully, so the system is asked first.
        if black_box(&mut Vec::<u8>::new()).try_reserve(width * BYTES_PER_LINE).is_err() {
            self.max_width = self.width;
            return Ok(None);
        }
        self.width = width;
        // The old beam goes first, so that the two are not in memory together.
        self.beam = Beam::empty(self.root.position);
        self.beam = Beam::search(self.root, self.plies, self.width, &self.judge, budget)?;
        let is_new = self.standing.iter().all(|plan| plan.end.has_moves());
        if let Some((line, end)) = self.beam.draw().filter(|_| is_new) {
            let place = self.standing.partition_point(|plan| plan.score <= 0);
            self.standing.insert(place, Plan { safe_for: self.horizon, ..Plan::new(line, end, 0) });
        }
        Ok(self.beam.win.take())
    }

    /// Takes up the beam's best end, unless it is known or a recent mate works there too.
    fn try_next_end(&mut self, budget: &mut Budget) -> Result<(), Spent> {
        let Some(end) = self.beam.ends.pop() else { return Ok(()) };
        budget.spend()?;
        if self.fallen.contains(&end.key) || self.standing.iter().any(|plan| plan.key == end.key) {
            return Ok(());
        }
        let (line, position) = self.beam.follow(end);
        let plan = Plan::new(line, position, end.score);
        for index in 0..self.threats.len() {
            if is_mate(&position, &self.threats[index], budget)? {
                self.threats[..=index].rotate_right(1);
                return Ok(());
            }
        }
        self.standing.insert(self.standing.partition_point(|other| other.score < plan.score), plan);
        Ok(())
    }

    /// Of the best-scoring plans, the index of the one whose proof has furthest to go, if any has.
    fn least_proved(&self) -> Option<usize> {
        let best = self.standing.iter().enumerate().rev().take(self.lines);
        let in_doubt = best.filter(|(_, plan)| plan.safe_for < self.horizon);
        in_doubt.min_by_key(|(_, plan)| plan.safe_for).map(|(index, _)| index)
    }

    /// Looks for the next longer mate against one of the best-scoring plans.
    fn deepen(&mut self, prover: &mut Prover, ration: Ration<'_>) -> Result<(), Spent> {
        let Some(index) = self.least_proved() else { return Ok(()) };
        let plan = &mut self.standing[index];
        let mut lengths = lengths(&plan.end, !self.root.position.player(), self.horizon);
        let Some(length) = lengths.find(|&length| length > plan.safe_for) else {
            plan.safe_for = self.horizon;
            return Ok(());
        };
        let Some(mate) = prover.first_mate(&plan.end, length, ration)? else {
            plan.safe_for = self.horizon.min(length + 1);
            return Ok(());
        };
        self.threats.truncate(THREATS - 1);
        self.threats.insert(0, mate.clone());
        if self.fallen.len() < self.max_width {
            self.fallen.insert(plan.key);
        }
        plan.refutation = Some(mate);
        let plan = self.standing.remove(index);
        self.fallbacks
            .insert(self.fallbacks.partition_point(|other| other.merit() >= plan.merit()), plan);
        self.fallbacks.truncate(self.lines);
        Ok(())
    }
}

/// Whether `line` can be played from `position`, and ends in mate.
fn is_mate(position: &Position, line: &[Move], budget: &mut Budget) -> Result<bool, Spent> {
    budget.spend()?;
    let play = |position: Position, mv: &Move| {
        position.legal_moves_to(mv.target().into()).find(*mv).map(|mv| mv.play())
    };
    Ok(line.iter().try_fold(*position, play).is_some_and(|end| end.is_check() && !end.has_moves()))
}
