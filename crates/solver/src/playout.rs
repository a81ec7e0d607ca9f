//! Playing out the lines that some plan admits, to find which of them mate.

use std::cmp::Reverse;
use std::ops::Range;

use board_core::{Legal, Move, MoveKind, OrthodoxMoves};
use search::RootMoves;

use crate::board::Bitboard;
use crate::halt::Halt;
use crate::order::Task;
use crate::plans::{Plans, Progress};
use crate::table::{Table, TableKey};
use crate::worker::{TaskClaims, Worker};

/// The lines of this many plies are shared out among threads.
const SHARED_PLIES: usize = 2;
/// From this many plans on, asking the table costs less than testing each plan.
const MANY_PLANS: usize = 8;

/// A position, and the mates that are sought in it.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a, V> {
    /// Where the moves start from.
    pub position: &'a V,
    /// The mate comes on the last of these.
    pub plies: u32,
    /// The moves that a mate may begin with.
    pub moves: RootMoves<'a>,
    pub(crate) task: Task,
}

impl<'a, V> Query<'a, V> {
    /// One that may begin with any move.
    pub fn new(position: &'a V, plies: u32) -> Self {
        Self { position, plies, moves: RootMoves::ALL, task: Task::MATE }
    }

    /// One that must begin with one of these moves.
    #[must_use]
    pub fn with_moves(self, moves: RootMoves<'a>) -> Self {
        Self { moves, ..self }
    }
}

/// A plan that the line can still carry out, and the units that it lets move next.
#[derive(Clone, Copy)]
struct LivePlan {
    plan: u32,
    movers: Bitboard,
}

/// A move that some plans admit.
struct Branch<V> {
    mv: Move<V>,
    next: V,
    live: Range<usize>,
    /// The most plies that one of those has to spare.
    spare: u8,
}

/// A depth-first search, which after each move drops the plans that can no longer be carried out.
pub(crate) struct Playout<'a, 'w, V: OrthodoxMoves> {
    plans: &'a Plans,
    refuted: &'a Table,
    /// 0 if the plans cover every mate, and else a number that only this list has.
    list_id: u64,
    worker: &'a mut Worker<'w, V>,
    claims: Option<TaskClaims<'a>>,
    /// The live plans and the branches of each position on the line, one position's after another's.
    live: Vec<LivePlan>,
    branches: Vec<Branch<V>>,
    line: Vec<Move<V>>,
    task: Task,
}

impl<'a, 'w, V: OrthodoxMoves> Playout<'a, 'w, V> {
    pub(crate) fn new(
        plans: &'a Plans,
        refuted: &'a Table,
        list_id: u64,
        worker: &'a mut Worker<'w, V>,
    ) -> Self {
        let (live, branches, line) = Default::default();
        Self {
            plans,
            refuted,
            list_id,
            worker,
            claims: None,
            live,
            branches,
            line,
            task: Task::MATE,
        }
    }

    /// Searches only the lines that it claims before another thread does.
    pub(crate) fn with_claims(self, claims: Option<TaskClaims<'a>>) -> Self {
        Self { claims, ..self }
    }

    /// Gives the worker each mate that does not begin with a capture en passant.
    pub(crate) fn run(
        mut self,
        Query { position, plies, moves, task }: Query<'_, V>,
    ) -> Result<(), Halt> {
        self.task = task;
        let progress = Progress::new(position);
        let all =
            (0..self.plans.len() as u32).map(|plan| LivePlan { plan, movers: Bitboard::FULL });
        self.live.extend(all);
        let is_allowed = |mv: Legal<'_, V>| mv.kind() != MoveKind::EnPassant && moves.allows(*mv);
        self.expand(position, plies, &progress, 0..self.plans.len(), is_allowed)
    }

    fn expand(
        &mut self,
        position: &V,
        plies: u32,
        progress: &Progress,
        live: Range<usize>,
        is_allowed: impl Fn(Legal<'_, V>) -> bool,
    ) -> Result<(), Halt> {
        self.worker.spend_node()?;
        let movers: Bitboard = self.live[live.clone()].iter().map(|it| it.movers).collect();
        let mut moves = position.legal_moves();
        moves.retain(|mv| movers.contains(progress.unit_on(mv.origin())) && is_allowed(mv));
        if plies == 1 {
            return moves.iter().try_for_each(|mv| self.try_mate(mv));
        }
        let (first_plan, first_branch) = (self.live.len(), self.branches.len());
        for mv in moves.iter() {
            self.filter_plans(mv, plies - 1, progress, live.clone())?;
        }
        // A plan with plies to spare is the likeliest to work.
        self.branches[first_branch..].sort_by_key(|branch| Reverse(branch.spare));
        for index in first_branch..self.branches.len() {
            let Branch { mv, next, ref live, .. } = self.branches[index];
            let (live, progress) = (live.clone(), progress.after(position, mv));
            self.line.push(mv);
            self.visit(&next, plies - 1, &progress, live)?;
            self.line.pop();
        }
        self.live.truncate(first_plan);
        self.branches.truncate(first_branch);
        Ok(())
    }

    fn visit(
        &mut self,
        position: &V,
        plies: u32,
        progress: &Progress,
        live: Range<usize>,
    ) -> Result<(), Halt> {
        let depth = self.line.len();
        if depth == SHARED_PLIES && self.claims.as_mut().is_some_and(|claims| !claims.claim()) {
            return Ok(());
        }
        let key = self.key(position, plies, depth);
        if key.is_some_and(|key| self.refuted.is_refuted(key)) {
            return Ok(());
        }
        let mates = self.worker.mates;
        self.expand(position, plies, progress, live, |_| true)?;
        if let Some(key) = key.filter(|_| self.worker.mates == mates) {
            self.refuted.refute(key, plies);
        }
        Ok(())
    }

    /// The position's key in the table. There is none where searching is quicker than asking, or
    /// where other threads search some of its lines.
    #[inline]
    fn key(&self, position: &V, plies: u32, depth: usize) -> Option<TableKey> {
        let is_whole = depth >= SHARED_PLIES || self.claims.is_none();
        (plies > 1 && is_whole).then(|| TableKey::new(position, self.task, plies, self.list_id))
    }

    /// Adds the move's branch, if a plan can still be carried out in `plies` plies after it.
    #[inline]
    fn filter_plans(
        &mut self,
        mv: Legal<'_, V>,
        plies: u32,
        progress: &Progress,
        live: Range<usize>,
    ) -> Result<(), Halt> {
        let (position, unit) = (mv.position(), progress.unit_on(mv.origin()));
        let depth = self.line.len() + 1;
        // Every thread has to count the same lines, whatever the table holds by now.
        if live.len() >= MANY_PLANS && depth > SHARED_PLIES {
            let key =
                self.task.order.after(mv, plies).and_then(|next| self.key(&next, plies, depth));
            if key.is_some_and(|key| self.refuted.is_refuted(key)) {
                return self.worker.spend_steps(1);
            }
        }
        let side = self.task.order.side_after::<V>(position.side(), plies);
        let (after, left) =
            (progress.after(position, *mv), self.task.order.plies_by_color::<V>(side, plies));
        let (first, mut spare, mut steps) = (self.live.len(), 0, 1);
        for index in live {
            let LivePlan { plan, movers } = self.live[index];
            if movers.contains(unit) {
                steps += 1;
                if let Some(slack) = after.slack(self.plans.get(plan as usize), left, side) {
                    self.live.push(LivePlan { plan, movers: slack.movers });
                    spare = spare.max(slack.spare);
                }
            }
        }
        if self.live.len() > first
            && let Some(next) = self.task.order.after(mv, plies)
        {
            self.branches.push(Branch { mv: *mv, next, live: first..self.live.len(), spare });
        }
        self.worker.spend_steps(steps)
    }

    fn try_mate(&mut self, mv: Legal<'_, V>) -> Result<(), Halt> {
        if self.task.is_done(&mv.play()) {
            self.line.push(*mv);
            self.worker.report(&self.line)?;
            self.line.pop();
        }
        Ok(())
    }
}
