//! The threads of one search, and what each may spend.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use board_core::{Move, Variant};
use search::{Budget, RaisedOnDrop, Stop};

use crate::halt::Halt;

/// The small steps, such as a plan's extension or its test after a move, that count as a node.
const STEPS_PER_NODE: u32 = 16;
/// How often the calling thread looks at the limits while others search.
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The mates that may wait for the calling thread.
const QUEUE: usize = 1024;

/// Takes each mate, until it breaks.
pub(crate) type Found<'a, V> = &'a mut dyn FnMut(&[Move<V>]) -> ControlFlow<()>;

/// One thread's part in a search.
pub(crate) struct Worker<'a, V: Variant> {
    budget: &'a mut Budget,
    /// The budget's count of nodes at which the search is to be left.
    until: u64,
    steps: u32,
    found: Found<'a, V>,
    /// The moves that have led to the position in hand.
    pub prefix: Vec<Move<V>>,
    /// How many it has reported.
    pub mates: u64,
}

impl<'a, V: Variant> Worker<'a, V> {
    pub(crate) fn new(budget: &'a mut Budget, until: u64, found: Found<'a, V>) -> Self {
        Self { budget, until, steps: 0, found, prefix: Vec::new(), mates: 0 }
    }

    #[inline]
    pub(crate) fn spend_node(&mut self) -> Result<(), Halt> {
        if self.budget.nodes() >= self.until {
            Err(Halt::OutOfBudget)
        } else {
            Ok(self.budget.spend()?)
        }
    }

    #[inline]
    pub(crate) fn spend_steps(&mut self, steps: u32) -> Result<(), Halt> {
        self.steps += steps;
        while self.steps >= STEPS_PER_NODE {
            self.steps -= STEPS_PER_NODE;
            self.spend_node()?;
        }
        Ok(())
    }

    /// Runs `work` for at most so many nodes, and says whether that was enough.
    pub(crate) fn within(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let (until, pause) = (self.until, self.budget.nodes().saturating_add(nodes));
        self.until = until.min(pause);
        let result = work(self);
        self.until = until;
        match result {
            Err(Halt::OutOfBudget) if self.budget.nodes() >= pause => Ok(false),
            other => other.map(|()| true),
        }
    }

    pub(crate) fn report(&mut self, line: &[Move<V>]) -> Result<(), Halt> {
        self.mates += 1;
        let flow = if self.prefix.is_empty() {
            (self.found)(line)
        } else {
            (self.found)(&[&self.prefix, line].concat())
        };
        flow.continue_value().ok_or(Halt::EnoughMates)
    }

    /// Runs `work` on so many threads, and returns what each gave. The first to halt stops the rest.
    ///
    /// With more than one, the calling thread only hands on their mates and watches the limits.
    pub(crate) fn share<T: Send>(
        &mut self,
        threads: usize,
        work: impl Fn(&mut Worker<'_, V>) -> Result<T, Halt> + Sync,
    ) -> Result<Vec<T>, Halt> {
        if threads == 1 {
            return Ok(vec![work(self)?]);
        }
        self.budget.poll()?;
        let results = thread::scope(|scope| {
            let (done, (sender, mates)) = (RaisedOnDrop(Stop::new()), mpsc::sync_channel(QUEUE));
            let spawn = |_| {
                let (mut budget, sender, stop, work) =
                    (self.budget.for_helper(&done.0), sender.clone(), done.0.clone(), &work);
                let mut found = move |line: &[Move<V>]| {
                    sender.send(line.to_vec()).map_or(ControlFlow::Break(()), ControlFlow::Continue)
                };
                let run = move || {
                    let result = work(&mut Worker::new(&mut budget, u64::MAX, &mut found));
                    let _ = budget.poll();
                    result.inspect_err(|_| stop.raise())
                };
                thread::Builder::new().spawn_scoped(scope, run).ok()
            };
            let helpers: Vec<_> = (0..threads).filter_map(spawn).collect();
            drop(sender);
            loop {
                match mates.recv_timeout(POLL_INTERVAL) {
                    Ok(line) => self.report(&line)?,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                self.budget.poll()?;
            }
            let results = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            let results: Vec<_> = results.collect();
            // Those that were stopped by another's halt say only that they are spent.
            let cause = results.iter().filter_map(|result| result.as_ref().err()).max().copied();
            cause.map_or_else(|| results.into_iter().collect(), Err)
        })?;
        // Where no thread can be started, as in a browser, this one does the work.
        if Vec::is_empty(&results) { self.share(1, work) } else { Ok(results) }
    }
}

/// Shares out tasks that every thread meets in the same order.
pub(crate) struct TaskClaims<'a> {
    /// The first task that no thread has taken.
    next: &'a AtomicUsize,
    /// The next task that this thread will meet, and the one that it has taken, if it has.
    met: usize,
    held: Option<usize>,
}

impl<'a> TaskClaims<'a> {
    pub(crate) fn new(next: &'a AtomicUsize) -> Self {
        Self { next, met: 0, held: None }
    }

    /// Claims the task that the thread meets now, unless another thread has.
    pub(crate) fn claim(&mut self) -> bool {
        let held = *self.held.get_or_insert_with(|| self.next.fetch_add(1, Relaxed));
        self.met += 1;
        self.held.take_if(|_| held < self.met).is_some()
    }
}
