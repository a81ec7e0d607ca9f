//! The exact search for the mates of one length: it lists their plans, and then plays them out.

use std::fmt;
use std::ops::ControlFlow::Break;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use board_core::{Move, MoveKind, OrthodoxMoves};
use search::{Budget, OutOfBudget};

use crate::dead_position;
use crate::halt::Halt;
use crate::order::Task;
use crate::plans::{Plan, PlanSink, Planner, Plans};
use crate::playout::{Playout, Query};
use crate::stipulation::Aim;
use crate::table::{Table, TableKey};
use crate::worker::{Found, TaskClaims, Worker};

/// A search of no more plies than this is quicker with no plan.
const MOST_UNPLANNED: u32 = 2;
/// From this many plies on, a locked board is worth looking for.
const FEWEST_FOR_DEAD_POSITION: u32 = 11;
/// A search of fewer plies than this is over before threads have started.
const FEWEST_SHARED: u32 = 5;
/// When one mate is enough, so many plans are played out before more are listed. It then doubles.
const FIRST_BATCH: usize = 64;
/// What such a batch may take to play out.
const NODES_PER_PLAN: u64 = 32;
/// The searches that were left unfinished, and are remembered.
const MOST_LISTINGS: usize = 4;

/// A part of a budget. A search that outruns it can be asked for again, and goes on where it was.
#[derive(Debug)]
pub struct NodeLimit<'a> {
    /// The whole budget, whose own limits hold too.
    pub budget: &'a mut Budget,
    /// The budget's count of nodes at which the search is left.
    pub until: u64,
}

/// How many of the mates are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// They come soon, and one may come twice.
    Some,
    /// Each comes once.
    All,
}

/// Finds the mates of one length, and remembers where there are none.
pub struct Prover {
    refuted: Table,
    most_plans: usize,
    threads: usize,
    /// The latest last.
    listings: Vec<Listing>,
    /// The last position that was tried for being [dead](dead_position), and whether it is.
    dead_position: Option<(TableKey, bool)>,
    /// The last number that was given to a partial list of some position's plans.
    last_list_id: AtomicU64,
}

/// The listing of one position's plans, as far as it has got.
struct Listing {
    key: TableKey,
    planner: Planner,
    /// The parts before this one are listed.
    next_part: usize,
    /// Those of their plans that have not been played out.
    plans: Plans,
    /// As [`Playout`] takes it, for those plans.
    list_id: u64,
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl Prover {
    /// One that takes about so many bytes: half for its table, and half for plans.
    pub fn new(memory: usize, threads: usize) -> Self {
        let most_plans = memory / 2 / Plans::BYTES_EACH;
        Self {
            refuted: Table::new(memory / 2),
            most_plans,
            threads,
            listings: Vec::new(),
            dead_position: None,
            last_list_id: AtomicU64::new(0),
        }
    }

    /// Its table and its threads, which the searches that have no plans use too.
    pub(crate) fn resources(&self) -> (&Table, usize) {
        (&self.refuted, self.threads)
    }

    /// The first of [`each_mate`](Self::each_mate).
    ///
    /// # Errors
    ///
    /// If the limit is reached first.
    pub fn first_mate<V: OrthodoxMoves>(
        &mut self,
        query: Query<'_, V>,
        limit: NodeLimit<'_>,
    ) -> Result<Option<Vec<Move<V>>>, OutOfBudget> {
        let mut mate = None;
        self.each_mate(query, Wanted::Some, limit, &mut |line| {
            mate = Some(line.to_vec());
            Break(())
        })?;
        Ok(mate)
    }

    /// Gives `found` the mates on the last of the query's plies, until it breaks.
    ///
    /// # Errors
    ///
    /// If the limit is reached first.
    pub fn each_mate<V: OrthodoxMoves>(
        &mut self,
        query: Query<'_, V>,
        wanted: Wanted,
        NodeLimit { budget, until }: NodeLimit<'_>,
        found: Found<'_, V>,
    ) -> Result<(), OutOfBudget> {
        let worker = &mut Worker::new(budget, until, found);
        let result = match self.is_dead_position(query, worker) {
            Ok(false) => self.prove(query, wanted, worker),
            other => other.map(drop),
        };
        if result == Err(Halt::OutOfBudget) { Err(OutOfBudget) } else { Ok(()) }
    }

    fn is_dead_position<V: OrthodoxMoves>(
        &mut self,
        query: Query<'_, V>,
        worker: &mut Worker<'_, V>,
    ) -> Result<bool, Halt> {
        let Query { position, plies, task, .. } = query;
        if !V::SIDES_ALTERNATE
            || task != Task::MATE
            || plies < FEWEST_FOR_DEAD_POSITION
            || !has_mating_material(query)
        {
            return Ok(false);
        }
        let key = TableKey::new(position, task, 0, 0);
        let is_dead = match self.dead_position {
            Some((known, is_dead)) if known == key => is_dead,
            _ => dead_position::is_dead(position, self.most_plans * Plans::BYTES_EACH, worker)?,
        };
        self.dead_position = Some((key, is_dead));
        Ok(is_dead)
    }

    fn prove<V: OrthodoxMoves>(
        &mut self,
        query: Query<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let Query { position, plies, moves, task } = query;
        worker.spend_node()?;
        let (key, mates) = (TableKey::new(position, task, plies, 0), worker.mates);
        if !has_mating_material(query) || (plies > 1 && self.refuted.is_refuted(key)) {
            return Ok(());
        }
        // Plans know nothing of a check, and it leaves few moves.
        let is_planned = plies > MOST_UNPLANNED
            && !(position.is_check() && worker.prefix.is_empty())
            && match self.follow_plans(query, wanted, worker) {
                Err(Halt::TooManyPlans) => false,
                other => other.map(|()| true)?,
            };
        for mv in position.legal_moves().iter() {
            if !moves.allows(*mv) || (is_planned && mv.kind() != MoveKind::EnPassant) {
                continue;
            }
            if plies == 1 && task.is_done(&mv.play()) {
                worker.report(&[*mv])?;
            } else if plies > 1
                && let Some(next) = task.order.after(mv, plies - 1)
            {
                worker.prefix.push(*mv);
                self.prove(Query { task, ..Query::new(&next, plies - 1) }, wanted, worker)?;
                worker.prefix.pop();
            }
        }
        if plies > 1 && moves.is_all() && worker.mates == mates {
            self.refuted.refute(key, plies);
        }
        Ok(())
    }

    /// Resumes the listing of the position's plans, and keeps it if the budget runs out before any mate is found.
    fn follow_plans<V: OrthodoxMoves>(
        &mut self,
        query: Query<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let Query { position, plies, task, .. } = query;
        let (key, mates) = (TableKey::new(position, task, plies, 0), worker.mates);
        let is_resumable = wanted == Wanted::Some && self.threads == 1;
        let kept = self.listings.iter().position(|listing| is_resumable && listing.key == key);
        let mut listing = match kept {
            Some(index) => self.listings.remove(index),
            None => {
                let planner = Planner::new(
                    position,
                    (task.order.last_mover(position, plies), task.aim),
                    task.order.plies_by_color::<V>(position.side(), plies),
                );
                worker.spend_steps(planner.steps())?;
                Listing { key, planner, next_part: 0, plans: Plans::default(), list_id: 0 }
            }
        };
        let result = self.finish(&mut listing, query, wanted, worker);
        if result == Err(Halt::OutOfBudget) && is_resumable && worker.mates == mates {
            self.listings.drain(..self.listings.len().saturating_sub(MOST_LISTINGS - 1));
            self.listings.push(listing);
        }
        result
    }

    fn finish<V: OrthodoxMoves>(
        &self,
        listing: &mut Listing,
        query: Query<'_, V>,
        wanted: Wanted,
        worker: &mut Worker<'_, V>,
    ) -> Result<(), Halt> {
        let threads = if query.plies < FEWEST_SHARED { 1 } else { self.threads };
        let Listing { planner, next_part, plans, list_id, .. } = listing;
        let most = self.most_plans
            / if wanted == Wanted::Some { threads.max(MOST_LISTINGS) } else { threads };
        if threads == 1 {
            let mut batch = Batch {
                prover: self,
                query,
                wanted,
                most,
                size: FIRST_BATCH.max(2 * plans.len()).min(most),
                plans,
                list_id,
                whole: 0,
                worker,
            };
            while *next_part < planner.parts() {
                batch.add(planner, *next_part)?;
                *next_part += 1;
            }
        } else {
            let parts = AtomicUsize::new(0);
            for (own, own_id) in worker.share(threads, |worker| {
                let (mut plans, mut list_id) = (Plans::default(), 0);
                let mut batch = Batch {
                    prover: self,
                    query,
                    wanted,
                    most,
                    size: FIRST_BATCH,
                    plans: &mut plans,
                    list_id: &mut list_id,
                    whole: 0,
                    worker,
                };
                let mut next = std::iter::repeat_with(|| parts.fetch_add(1, Relaxed))
                    .take_while(|&part| part < planner.parts());
                next.try_for_each(|part| batch.add(planner, part))?;
                Ok((plans, list_id))
            })? {
                plans.append(&own);
                *list_id = own_id.max(*list_id);
            }
        }
        let lines = AtomicUsize::new(0);
        let play_out = |worker: &mut Worker<'_, V>| {
            let claims = (threads > 1).then(|| TaskClaims::new(&lines));
            Playout::new(plans, &self.refuted, *list_id, worker).with_claims(claims).run(query)
        };
        if plans.len() == 0 { Ok(()) } else { worker.share(threads, play_out).map(drop) }
    }

    fn new_list_id(&self) -> u64 {
        self.last_list_id.fetch_add(1, Relaxed) + 1
    }
}

/// The plans that one thread has listed, and not yet played out.
struct Batch<'a, 'w, V: OrthodoxMoves> {
    prover: &'a Prover,
    query: Query<'a, V>,
    wanted: Wanted,
    /// The most that it has room for, and how many it plays out next if one mate is enough.
    most: usize,
    size: usize,
    plans: &'a mut Plans,
    list_id: &'a mut u64,
    /// How many of the plans are of parts that are wholly listed.
    whole: usize,
    worker: &'a mut Worker<'w, V>,
}

impl<V: OrthodoxMoves> Batch<'_, '_, V> {
    /// Lists one part. If that is cut short, the batch keeps none of it.
    fn add(&mut self, planner: &Planner, part: usize) -> Result<(), Halt> {
        self.whole = self.plans.len();
        planner.list(part, self).inspect_err(|_| self.plans.truncate(self.whole))
    }

    /// Searches the batch within a limit on nodes. Plans with many spare plies are slow to refute, so
    /// an unfinished batch is kept and tried again with more plans, one of which may mate at once.
    fn play_out(&mut self) -> Result<(), Halt> {
        let Self { prover, query, size, .. } = *self;
        let nodes = if size < self.most { size as u64 * NODES_PER_PLAN } else { u64::MAX };
        let search = |worker: &mut Worker<'_, V>| {
            Playout::new(self.plans, &prover.refuted, prover.new_list_id(), worker).run(query)
        };
        if self.worker.within(nodes, search)? {
            self.plans.truncate(0);
            (self.whole, *self.list_id) = (0, prover.new_list_id());
        }
        self.size = self.most.min(2 * size);
        Ok(())
    }
}

impl<V: OrthodoxMoves> PlanSink for Batch<'_, '_, V> {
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
fn has_mating_material<V: OrthodoxMoves>(
    Query { position, plies, task, .. }: Query<'_, V>,
) -> bool {
    let winners = position.occupied_by(task.order.last_mover(position, plies));
    task.aim == Aim::Stalemate || (winners.several() && !position.is_insufficient_material())
}
