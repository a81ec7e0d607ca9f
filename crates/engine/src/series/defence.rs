//! Choosing, among the ends of a series, one from which the opponent has no mate.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hint::black_box;

use board_core::{Key, Move, OrthodoxMoves};
use search::{Budget, OutOfBudget};
use solver::{NodeLimit, Prover, Query, mate_lengths};

use super::beam::{BYTES_PER_LINE, Beam, Rater, Root, Status};

const FIRST_WIDTH: usize = 8;
/// How many of the opponent's latest mates are tried on a new end before it is searched.
const THREATS: usize = 32;

/// Once so many ends have fallen and none is safe, the beams look for safety alone.
const DESPERATE_AFTER: usize = 8;

/// What the beams go by. The desperate one rates every end lower.
pub(super) struct Raters<J> {
    pub usual: J,
    pub desperate: J,
}

/// A whole series, and what is known of the opponent's answer.
#[derive(Clone)]
pub(super) struct Choice<V> {
    pub line: Vec<Move<V>>,
    pub score: i32,
    /// The opponent has no mate in this many plies or fewer.
    pub safe_for: u32,
    /// The opponent's mate, if one is known.
    pub refutation: Option<Vec<Move<V>>>,
    pub end: V,
    key: Key,
}

impl<V: OrthodoxMoves> Choice<V> {
    pub(super) fn new(line: Vec<Move<V>>, end: V, score: i32) -> Self {
        Self { line, score, safe_for: 0, refutation: None, end, key: end.repetition_key() }
    }

    /// Depth of proof comes first. Even a choice that is known to lose to a long mate is a better try
    /// than one that has hardly been looked at.
    fn rank(&self) -> (u32, bool, i32) {
        (self.safe_for, self.refutation.is_none(), self.score)
    }
}

/// The search for the best safe choice. It can be left and taken up again.
///
/// It always works on the best-scoring ends that are not refuted, two plies deeper each time.
pub(super) struct Defence<'a, V: OrthodoxMoves, J> {
    root: Root<'a, V>,
    /// How many choices are wanted.
    lines: usize,
    plies: u32,
    /// The longest mate to guard against.
    horizon: u32,
    raters: Raters<J>,
    max_width: usize,
    width: usize,
    /// Its ends are the ones that have not been tried.
    beam: Beam<V>,
    /// The nodes that the last beam took, and that proofs have taken since.
    beam_nodes: u64,
    proof_nodes: u64,
    /// The choices that are tried and not refuted, the best-scoring last.
    candidates: Vec<Choice<V>>,
    /// The best of the rest, the best first.
    fallbacks: Vec<Choice<V>>,
    /// Mates that the opponent had, the latest to work first.
    threats: Vec<Vec<Move<V>>>,
    /// The ends that took a search to refute, since a wider beam finds them again.
    refuted: HashSet<Key>,
}

/// How a period of work on the defence ended.
pub(super) enum Progress<V> {
    Unfinished,
    /// More work would not change the choice.
    Finished,
    /// A beam came upon a mate.
    Won(Vec<Move<V>>),
}

impl<'a, V: OrthodoxMoves, J: Rater<V>> Defence<'a, V, J> {
    /// `first` is a choice of `plies` plies, or one that ends the game sooner.
    pub(super) fn new(
        root: Root<'a, V>,
        lines: usize,
        plies: u32,
        horizon: u32,
        raters: Raters<J>,
        max_width: usize,
        first: Choice<V>,
    ) -> Self {
        Self {
            root,
            lines,
            plies,
            horizon,
            raters,
            max_width,
            width: 0,
            beam: Beam::empty(root.position),
            beam_nodes: 0,
            proof_nodes: 0,
            candidates: Vec::new(),
            fallbacks: vec![first],
            threats: Vec::new(),
            refuted: HashSet::new(),
        }
    }

    /// The choices to give if the search ended now, the best first. No two have the same end.
    pub(super) fn choices(&self) -> Vec<&Choice<V>> {
        let mut choices: Vec<_> = self.candidates.iter().rev().chain(&self.fallbacks).collect();
        choices.sort_by_key(|choice| Reverse(choice.rank()));
        let mut ends = HashSet::new();
        choices.into_iter().filter(|choice| ends.insert(choice.key)).take(self.lines).collect()
    }

    /// Works for about `nodes`. A beam is never left half done.
    pub(super) fn work(
        &mut self,
        prover: &mut Prover,
        budget: &mut Budget,
        nodes: u64,
    ) -> Result<Progress<V>, OutOfBudget> {
        let until = budget.nodes() + nodes;
        while budget.nodes() < until {
            let to_beat =
                self.candidates.iter().nth_back(self.lines - 1).map(|choice| choice.score);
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
            } else if self.deepen(prover, NodeLimit { budget, until }).is_err() {
                budget.poll()?;
            }
            self.proof_nodes += budget.nodes() - before;
        }
        Ok(Progress::Unfinished)
    }

    fn widen(&mut self, budget: &mut Budget) -> Result<Option<Vec<Move<V>>>, OutOfBudget> {
        // If every end has fallen, the safe ones are rare and the narrower beams a waste.
        let growth = if self.candidates.is_empty() { 4 } else { 2 };
        let width = (growth * self.width).max(FIRST_WIDTH).min(self.max_width);
        // A beam's own allocations cannot fail gracefully, so the system is asked first.
        if black_box(&mut Vec::<u8>::new()).try_reserve(width * BYTES_PER_LINE).is_err() {
            self.max_width = self.width;
            return Ok(None);
        }
        self.width = width;
        let has_safe_end = self.candidates.iter().any(|choice| choice.safe_for >= self.horizon);
        let is_desperate = !has_safe_end && self.refuted.len() >= DESPERATE_AFTER;
        let rater = if is_desperate { &self.raters.desperate } else { &self.raters.usual };
        // The old beam goes first, so that the two are not in memory together.
        self.beam = Beam::empty(self.root.position);
        self.beam = Beam::search(self.root, self.plies, self.width, rater, budget)?;
        let is_new = self.candidates.iter().all(|choice| choice.end.outcome().is_none());
        if let Some((line, end)) = self.beam.draw().filter(|_| is_new) {
            let place = self.candidates.partition_point(|choice| choice.score <= 0);
            self.candidates
                .insert(place, Choice { safe_for: self.horizon, ..Choice::new(line, end, 0) });
        }
        Ok(self.beam.win.take())
    }

    /// Takes up the beam's best end, unless it is known or a recent mate works there too.
    fn try_next_end(&mut self, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let Some(end) = self.beam.ends.pop() else { return Ok(()) };
        budget.spend()?;
        if self.refuted.contains(&end.key)
            || self.candidates.iter().any(|choice| choice.key == end.key)
        {
            return Ok(());
        }
        let (line, position) = self.beam.follow(end);
        let choice = Choice::new(line, position, end.score);
        for index in 0..self.threats.len() {
            if is_mate(&position, &self.threats[index], budget)? {
                self.threats[..=index].rotate_right(1);
                return Ok(());
            }
        }
        self.candidates
            .insert(self.candidates.partition_point(|other| other.score < choice.score), choice);
        Ok(())
    }

    /// Of the best-scoring choices, the index of the one whose proof has furthest to go, if any has.
    fn least_proved(&self) -> Option<usize> {
        let best = self.candidates.iter().enumerate().rev().take(self.lines);
        let in_doubt = best.filter(|(_, choice)| choice.safe_for < self.horizon);
        in_doubt.min_by_key(|(_, choice)| choice.safe_for).map(|(index, _)| index)
    }

    /// Looks for the next longer mate against one of the best-scoring choices.
    fn deepen(&mut self, prover: &mut Prover, limit: NodeLimit<'_>) -> Result<(), OutOfBudget> {
        let Some(index) = self.least_proved() else { return Ok(()) };
        let choice = &mut self.candidates[index];
        let safe_for = choice.safe_for;
        let mut lengths = mate_lengths(&choice.end, !self.root.position.player(), self.horizon)
            .filter(|&length| length > safe_for);
        let Some(length) = lengths.next() else {
            choice.safe_for = self.horizon;
            return Ok(());
        };
        let Some(mate) = prover.first_mate(Query::new(&choice.end, length), limit)? else {
            choice.safe_for = lengths.next().map_or(self.horizon, |next| next - 1);
            return Ok(());
        };
        self.threats.truncate(THREATS - 1);
        self.threats.insert(0, mate.clone());
        if self.refuted.len() < self.max_width {
            self.refuted.insert(choice.key);
        }
        choice.refutation = Some(mate);
        let choice = self.candidates.remove(index);
        self.fallbacks
            .insert(self.fallbacks.partition_point(|other| other.rank() >= choice.rank()), choice);
        self.fallbacks.truncate(self.lines);
        Ok(())
    }
}

/// Whether the player can play `line` from `start`, and so mate.
fn is_mate<V: OrthodoxMoves>(
    start: &V,
    line: &[Move<V>],
    budget: &mut Budget,
) -> Result<bool, OutOfBudget> {
    budget.spend()?;
    let play = |position: V, mv: &Move<V>| {
        let moves = position.legal_moves_to(mv.target().into());
        moves
            .find(*mv)
            .filter(|_| V::SIDES_ALTERNATE || position.side() == start.side())
            .map(|mv| mv.play())
    };
    Ok(line
        .iter()
        .try_fold(*start, play)
        .is_some_and(|end| Status::of(&end, start.player()) == Status::Won))
}
