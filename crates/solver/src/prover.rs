//! The exact search for the mates of one length: it lists their plans, and then plays them out.

use std::ops::ControlFlow::Break;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use board_core::{Move, MoveKind};

use super::crew::{Found, Tickets, Worker};
use super::game::{Solvable, last_mover, shares};
use super::plans::{Listener, Plan, Planner, Plans};
use super::refuted::{Question, Refuted};
use super::search::{Quest, Search};
use super::{Halt, fortress};
use crate::budget::{Budget, Spent};

/// A search of no more plies than this is quicker with no plan.
const MOST_UNPLANNED: u32 = 2;
/// From this many plies on, a locked board is worth looking for.
const FEWEST_FOR_FORTRESS: u32 = 11;
/// A search of fewer plies than this is over before threads have started.
const FEWEST_SHARED: u32 = 5;
/// When one mate is enough, so many plans are played out before more are listed. It then doubles.
const FIRST_BATCH: usize = 64;
/// What such a batch may take to play out.
const NODES_PER_PLAN: u64 = 32;
/// The searches that were left unfinished, and are remembered.
const MOST_DRAFTS: usize = 4;

/// A part of a budget. A search that outruns it can be asked for again, and goes on where it was.
pub(super) struct Ration<'a> {
    pub budget: &'a mut Budget,
    /// The budget's count of nodes at which the ration ends.
    pub until: u64,
}

/// How many of the mates are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// They come soon, and one may come twice.
    Some,
    /// Each comes once.
    All,
}

/// Finds mates, and remembers where there are none.
pub(super) struct Prover {
    refuted: Refuted,
    most_plans: usize,
    threads: usize,
    /// The latest last.
    drafts: Vec<Draft>,
    /// The last position that was tried for a [fortress], and whether it is one.
    fortress: Option<(Question, bool)>,
    /// The last scope that was given to a part of some position's plans.
    scopes: AtomicU64,
}

/// The listing of one position's plans, as far as it has got.
struct Draft {
    question: Question,
    planner: Planner,
    /// The parts before this one are listed.
    next_part: usize,
    /// Those of their plans that have not been played out.
    plans: Plans,
    /// As [`Search`] takes it, for those plans.
    scope: u64,
}

impl Prover {
    /// One that takes about so many bytes: half for its table, and half for plans.
    pub(super) fn new(memory: usize, threads: usize) -> Self {
        let most_plans = memory / 2 / Plans::BYTES_EACH;
        Self {
            refuted: Refuted::new(memory / 2),
            most_plans,
            threads,
            drafts: Vec::new(),
            fortress: None,
            scopes: AtomicU64::new(0),
        }
    }

    /// One of [`each_mate`](Self::each_mate).
    pub(super) fn first_mate<V: Solvable>(
        &mut self,
        quest: Quest<'_, V>,
        ration: Ration<'_>,
    ) -> Result<Option<Vec<Move<V>>>, Spent> {
        let mut mate = None;
        self.each_mate(quest, Wanted::Some, ration, &mut |line| {
            mate = Some(line.to_vec());
            Break(())
        })?;
        Ok(mate)
    }

    /// Gives `found` the mates on the last of the quest's plies, until it breaks.
    pub(super) fn each_mate<V: Solvable>(
        &mut self,
        quest: Quest<'_, V>,
        wanted: Wanted,
        Ration { budget, until }: Ration<'_>,
        found: Found<'_, V>,
    ) -> Result<(), Spent> {
        let worker = &mut Worker::new(budget, until, found);
        let result = match self.is_fortress(quest, worker) {
            Ok(false) => self.prove(quest, wanted, worker),
            other => other.map(drop),
        };
        if result == Err(Halt::Spent) { Err(Spent) } else { Ok(()) }
    }

    fn is_fortress<V: Solvable>(
        &mut self,
        Quest { position, plies, .. }: Quest<'_, V>,
        worker: &mut Worker<'_, V>,
    ) -> Result<bool, Halt> {
        if !V::SIDES_ALTERNATE
            || plies < FEWEST_FOR_FORTRESS
            || !has_mating_material(position, plies)
        {
            return Ok(false);
        }
        let question = Question::new(position, 0, 0);
        let is_dead = match self.fortress {
            Some((known, is_dead)) if known == question => is_dead,
            _ => fortress::is_dead(position, self.most_plans * Plans::BYTES_EACH, worker)?,
        };
        self.fortress = Some((question, is_dead));
        Ok(is_dead)
    }

    fn prove<V: Solvable>(
        &mut self,
        quest: Quest<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let Quest { position, plies, moves } = quest;
        worker.spend_node()?;
        let (question, mates) = (Question::new(position, plies, 0), worker.mates);
        if !has_mating_material(position, plies) || (plies > 1 && self.refuted.contains(question)) {
            return Ok(());
        }
        // Plans know nothing of a check, and it leaves few moves.
        let is_planned = plies > MOST_UNPLANNED
            && !(position.is_check() && worker.prefix.is_empty())
            && match self.follow_plans(quest, wanted, worker) {
                Err(Halt::TooManyPlans) => false,
                other => other.map(|()| true)?,
            };
        for mv in position.legal_moves().iter() {
            if !moves.allows(*mv) || (is_planned && mv.kind() != MoveKind::EnPassant) {
                continue;
            }
            let next = mv.play();
            if plies == 1 && next.is_check() && !next.has_moves() {
                worker.report(&[*mv])?;
            } else if plies > 1 && (V::SIDES_ALTERNATE || next.side() == position.side()) {
                worker.prefix.push(*mv);
                self.prove(Quest::new(&next, plies - 1), wanted, worker)?;
                worker.prefix.pop();
            }
        }
        if plies > 1 && moves.is_all() && worker.mates == mates {
            self.refuted.insert(question);
        }
        Ok(())
    }

    /// Takes up the position's draft, and keeps it if the budget runs out before any mate is found.
    fn follow_plans<V: Solvable>(
        &mut self,
        quest: Quest<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let Quest { position, plies, .. } = quest;
        let (question, mates) = (Question::new(position, plies, 0), worker.mates);
        let is_resumable = wanted == Wanted::Some && self.threads == 1;
        let kept = self.drafts.iter().position(|draft| is_resumable && draft.question == question);
        let mut draft = match kept {
            Some(index) => self.drafts.remove(index),
            None => {
                let planner = Planner::new(
                    position,
                    last_mover(position, plies),
                    shares::<V>(position.side(), plies),
                );
                worker.spend_steps(planner.steps())?;
                Draft { question, planner, next_part: 0, plans: Plans::default(), scope: 0 }
            }
        };
        let result = self.finish(&mut draft, quest, wanted, worker);
        if result == Err(Halt::Spent) && is_resumable && worker.mates == mates {
            self.drafts.drain(..self.drafts.len().saturating_sub(MOST_DRAFTS - 1));
            self.drafts.push(draft);
        }
        result
    }

    fn finish<V: Solvable>(
        &self,
        draft: &mut Draft,
        quest: Quest<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let threads = if quest.plies < FEWEST_SHARED { 1 } else { self.threads };
        let Draft { planner, next_part, plans, scope, .. } = draft;
        let most = self.most_plans
            / if wanted == Wanted::Some { threads.max(MOST_DRAFTS) } else { threads };
        if threads == 1 {
            let mut batch = Batch {
                prover: self,
                quest,
                wanted,
                most,
                size: FIRST_BATCH.max(2 * plans.len()).min(most),
                plans,
                scope,
                whole: 0,
                worker,
            };
            while *next_part < planner.parts() {
                batch.add(planner, *next_part)?;
                *next_part += 1;
            }
        } else {
            let parts = AtomicUsize::new(0);
            for (own, own_scope) in worker.share(threads, |worker| {
                let (mut plans, mut scope) = (Plans::default(), 0);
                let mut batch = Batch {
                    prover: self,
                    quest,
                    wanted,
                    most,
                    size: FIRST_BATCH,
                    plans: &mut plans,
                    scope: &mut scope,
                    whole: 0,
                    worker,
                };
                let mut next = std::iter::repeat_with(|| parts.fetch_add(1, Relaxed))
                    .take_while(|&part| part < planner.parts());
                next.try_for_each(|part| batch.add(planner, part))?;
                Ok((plans, scope))
            })? {
                plans.append(&own);
                *scope = own_scope.max(*scope);
            }
        }
        let lines = AtomicUsize::new(0);
        let play_out = |worker: &mut Worker<'_, V>| {
            let tickets = (threads > 1).then(|| Tickets::new(&lines));
            Search::new(plans, &self.refuted, *scope, worker).with_tickets(tickets).run(quest)
        };
        if plans.len() == 0 { Ok(()) } else { worker.share(threads, play_out).map(drop) }
    }

    fn new_scope(&self) -> u64 {
        self.scopes.fetch_add(1, Relaxed) + 1
    }
}

/// The plans that one thread has listed, and not yet played out.
struct Batch<'a, 'w, V: Solvable> {
    prover: &'a Prover,
    quest: Quest<'a, V>,
    wanted: Wanted,
    /// The most that it has room for, and how many it plays out next if one mate is enough.
    most: usize,
    size: usize,
    plans: &'a mut Plans,
    scope: &'a mut u64,
    /// How many of the plans are of parts that are wholly listed.
    whole: usize,
    worker: &'a mut Worker<'w, V>,
}

impl<V: Solvable> Batch<'_, '_, V> {
    /// Lists one part. If that is cut short, the batch keeps none of it.
    fn add(&mut self, planner: &Planner, part: usize) -> Result<(), Halt> {
        self.whole = self.plans.len();
        planner.list(part, self).inspect_err(|_| self.plans.truncate(self.whole))
    }

    /// Plans with many spare plies take long to refute. While there is room, such a batch is left to
    /// wait for more, one of which may work at once.
    fn play_out(&mut self) -> Result<(), Halt> {
        let Self { prover, quest, size, .. } = *self;
        let nodes = if size < self.most { size as u64 * NODES_PER_PLAN } else { u64::MAX };
        let search = |worker: &mut Worker<'_, V>| {
            Search::new(self.plans, &prover.refuted, prover.new_scope(), worker).run(quest)
        };
        if self.worker.within(nodes, search)? {
            self.plans.truncate(0);
            (self.whole, *self.scope) = (0, prover.new_scope());
        }
        self.size = self.most.min(2 * size);
        Ok(())
    }
}

impl<V: Solvable> Listener for Batch<'_, '_, V> {
    fn step(&mut self) -> Result<(), Halt> {
        self.worker.spend_steps(1)
    }

    fn take(&mut self, plan: Plan<'_>) -> Result<(), Halt> {
        self.plans.push(plan);
        match self.wanted {
            Wanted::All if self.plans.len() > self.most => return Err(Halt::TooManyPlans),
            Wanted::Some if self.plans.len() >= self.size => self.play_out()?,
            _ => {}
        }
        Ok(())
    }
}

/// A bare King gives no check, and no move gives a side material that it lacks.
fn has_mating_material(position: &impl Solvable, plies: u32) -> bool {
    position.occupied_by(last_mover(position, plies)).several()
        && !position.is_insufficient_material()
}
