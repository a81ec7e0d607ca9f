//! Playing out the lines that some plan admits, to find which of them mate.

use std::cmp::Reverse;
use std::ops::Range;

use board_core::{Legal, Move, MoveKind};
use progressive::Bitboard;

use super::Halt;
use super::crew::{Tickets, Worker};
use super::game::{Solvable, shares};
use super::plans::{Plans, Progress};
use super::refuted::{Question, Refuted};
use crate::limits::RootMoves;

/// The lines of this many plies are shared out among threads.
const SHARED_PLIES: usize = 2;
/// From this many plans on, asking the table costs less than sifting them.
const MANY_PLANS: usize = 8;

/// A position, and the mates that are sought in it.
#[derive(Clone, Copy)]
pub(super) struct Quest<'a, V> {
    pub position: &'a V,
    /// The mate comes on the last of these.
    pub plies: u32,
    pub moves: RootMoves<'a>,
}

impl<'a, V> Quest<'a, V> {
    /// One that may begin with any move.
    pub(super) fn new(position: &'a V, plies: u32) -> Self {
        Self { position, plies, moves: RootMoves::ALL }
    }
}

/// A plan that the line can still carry out, and the units that it lets move next.
#[derive(Clone, Copy)]
struct Prospect {
    plan: u32,
    movers: Bitboard,
}

/// A move that some plans admit.
struct Branch<V> {
    mv: Move<V>,
    next: V,
    prospects: Range<usize>,
    /// The most plies that one of those has to spare.
    spare: u8,
}

/// A depth-first search, in which each move sifts the plans that are left.
pub(super) struct Search<'a, 'w, V: Solvable> {
    plans: &'a Plans,
    refuted: &'a Refuted,
    /// 0 if the plans cover every mate, and else a number that only this list has.
    scope: u64,
    worker: &'a mut Worker<'w, V>,
    tickets: Option<Tickets<'a>>,
    /// The prospects and the branches of each position on the line, one position's after another's.
    prospects: Vec<Prospect>,
    branches: Vec<Branch<V>>,
    line: Vec<Move<V>>,
}

impl<'a, 'w, V: Solvable> Search<'a, 'w, V> {
    pub(super) fn new(
        plans: &'a Plans,
        refuted: &'a Refuted,
        scope: u64,
        worker: &'a mut Worker<'w, V>,
    ) -> Self {
        let (prospects, branches, line) = Default::default();
        Self { plans, refuted, scope, worker, tickets: None, prospects, branches, line }
    }

    /// Searches only the lines for which it draws a ticket.
    pub(super) fn with_tickets(self, tickets: Option<Tickets<'a>>) -> Self {
        Self { tickets, ..self }
    }

    /// Gives the worker each mate that does not begin with a capture en passant.
    pub(super) fn run(
        mut self,
        Quest { position, plies, moves }: Quest<'_, V>,
    ) -> Result<(), Halt> {
        let progress = Progress::new(position);
        let all =
            (0..self.plans.len() as u32).map(|plan| Prospect { plan, movers: Bitboard::FULL });
        self.prospects.extend(all);
        let is_allowed = |mv: Legal<'_, V>| mv.kind() != MoveKind::EnPassant && moves.allows(*mv);
        self.expand(position, plies, &progress, 0..self.plans.len(), is_allowed)
    }

    fn expand(
        &mut self,
        position: &V,
        plies: u32,
        progress: &Progress,
        prospects: Range<usize>,
        is_allowed: impl Fn(Legal<'_, V>) -> bool,
    ) -> Result<(), Halt> {
        self.worker.spend_node()?;
        let movers: Bitboard =
            self.prospects[prospects.clone()].iter().map(|it| it.movers).collect();
        let mut moves = position.legal_moves();
        moves.retain(|mv| movers.contains(progress.unit_on(mv.origin())) && is_allowed(mv));
        if plies == 1 {
            return moves.iter().try_for_each(|mv| self.try_mate(mv));
        }
        let (first_prospect, first_branch) = (self.prospects.len(), self.branches.len());
        for mv in moves.iter() {
            self.sift(mv, plies - 1, progress, prospects.clone())?;
        }
        // A plan with plies to spare is the likeliest to work.
        self.branches[first_branch..].sort_by_key(|branch| Reverse(branch.spare));
        for index in first_branch..self.branches.len() {
            let Branch { mv, next, ref prospects, .. } = self.branches[index];
            let (prospects, progress) = (prospects.clone(), progress.after(position, mv));
            self.line.push(mv);
            self.visit(&next, plies - 1, &progress, prospects)?;
            self.line.pop();
        }
        self.prospects.truncate(first_prospect);
        self.branches.truncate(first_branch);
        Ok(())
    }

    fn visit(
        &mut self,
        position: &V,
        plies: u32,
        progress: &Progress,
        prospects: Range<usize>,
    ) -> Result<(), Halt> {
        let depth = self.line.len();
        if depth == SHARED_PLIES && self.tickets.as_mut().is_some_and(|tickets| !tickets.draw()) {
            return Ok(());
        }
        let question = self.question(position, plies, depth);
        if question.is_some_and(|question| self.refuted.contains(question)) {
            return Ok(());
        }
        let mates = self.worker.mates;
        self.expand(position, plies, progress, prospects, |_| true)?;
        if let Some(question) = question.filter(|_| self.worker.mates == mates) {
            self.refuted.insert(question);
        }
        Ok(())
    }

    /// What to ask the table of a position, unless the search is quicker, or is not one thread's.
    #[inline]
    fn question(&self, position: &V, plies: u32, depth: usize) -> Option<Question> {
        let is_whole = depth >= SHARED_PLIES || self.tickets.is_none();
        (plies > 1 && is_whole).then(|| Question::new(position, plies, self.scope))
    }

    /// Adds the move's branch, if a plan can still be carried out in `plies` plies after it.
    #[inline]
    fn sift(
        &mut self,
        mv: Legal<'_, V>,
        plies: u32,
        progress: &Progress,
        prospects: Range<usize>,
    ) -> Result<(), Halt> {
        let (position, unit) = (mv.position(), progress.unit_on(mv.origin()));
        let depth = self.line.len() + 1;
        // Every thread has to count the same lines, whatever the table holds by now.
        if prospects.len() >= MANY_PLANS && depth > SHARED_PLIES {
            let question = self.question(&mv.play(), plies, depth);
            if question.is_some_and(|question| self.refuted.contains(question)) {
                return self.worker.spend_steps(1);
            }
        }
        let side = if V::SIDES_ALTERNATE { !position.side() } else { position.side() };
        let (after, left) = (progress.after(position, *mv), shares::<V>(side, plies));
        let (first, mut spare, mut steps) = (self.prospects.len(), 0, 1);
        for index in prospects {
            let Prospect { plan, movers } = self.prospects[index];
            if movers.contains(unit) {
                steps += 1;
                if let Some(leeway) = after.leeway(self.plans.get(plan as usize), left, side) {
                    self.prospects.push(Prospect { plan, movers: leeway.movers });
                    spare = spare.max(leeway.spare);
                }
            }
        }
        if self.prospects.len() > first {
            let next = mv.play();
            // In the Scottish game a check has ended the series.
            if next.side() == side {
                self.branches.push(Branch {
                    mv: *mv,
                    next,
                    prospects: first..self.prospects.len(),
                    spare,
                });
            }
        }
        self.worker.spend_steps(steps)
    }

    fn try_mate(&mut self, mv: Legal<'_, V>) -> Result<(), Halt> {
        let next = mv.play();
        if next.is_check() && !next.has_moves() {
            self.line.push(*mv);
            self.worker.report(&self.line)?;
            self.line.pop();
        }
        Ok(())
    }
}
