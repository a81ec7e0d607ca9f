//! What a running search has left to spend.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use web_time::Instant;

use crate::{Limits, Stop};

/// The nodes between two looks at the clock and the stop flag: well under a millisecond's worth.
const POLL_INTERVAL: u64 = 512;

/// The budget ran out. A search passes it up with `?`, and so never uses an unfinished result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBudget;

/// Counts a search's nodes against its [`Limits`]. Depth is the search's own business.
#[derive(Debug)]
pub struct Budget {
    limits: Limits,
    started: Instant,
    nodes: u64,
    /// The count at which the limits are next looked at.
    next_poll: u64,
    /// The nodes of all the search's threads, which each adds to as it polls.
    shared_nodes: Arc<AtomicU64>,
    /// How many of its own it has added.
    added: u64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: &Limits) -> Self {
        let (limits, started) = (limits.clone(), Instant::now());
        Self { limits, started, nodes: 0, next_poll: 0, shared_nodes: Arc::default(), added: 0 }
    }

    /// The budget of a thread that works until `done`, and whose nodes count against this one.
    #[must_use]
    pub fn for_helper(&self, done: &Stop) -> Self {
        let limits = self.limits.nodes().into_iter().fold(Limits::NONE, Limits::with_nodes);
        let shared_nodes = self.shared_nodes.clone();
        Self { shared_nodes, ..Self::new(&limits.with_stop(done.clone())) }
    }

    /// Counts one node.
    ///
    /// # Errors
    ///
    /// If a limit has been reached.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), OutOfBudget> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Looks at the limits now.
    ///
    /// # Errors
    ///
    /// If one has been reached.
    #[cold]
    pub fn poll(&mut self) -> Result<(), OutOfBudget> {
        self.shared_nodes.fetch_add(self.nodes - self.added, Relaxed);
        self.added = self.nodes;
        let nodes_left = self.limits.nodes().unwrap_or(u64::MAX).saturating_sub(self.total_nodes());
        let is_late = self.limits.time().is_some_and(|time| self.elapsed() >= time);
        if nodes_left == 0 || is_late || self.limits.is_stopped() {
            self.next_poll = 0;
            return Err(OutOfBudget);
        }
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        Ok(())
    }

    /// Lowers the limit on nodes to `nodes` in all, if it is higher.
    pub fn cap_nodes(&mut self, nodes: u64) {
        let nodes = self.limits.nodes().map_or(nodes, |limit| limit.min(nodes));
        self.limits = self.limits.clone().with_nodes(nodes);
        self.next_poll = 0;
    }

    /// Runs `work` within this `percent` of the time and the nodes.
    pub fn lend<T>(&mut self, percent: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, mut part) = (self.limits.clone(), self.limits.clone());
        part = whole.time().into_iter().fold(part, |it, time| it.with_time(time / 100 * percent));
        part = whole
            .nodes()
            .into_iter()
            .fold(part, |it, all| it.with_nodes(all / 100 * u64::from(percent)));
        (self.limits, self.next_poll) = (part, 0);
        let result = work(self);
        (self.limits, self.next_poll) = (whole, 0);
        result
    }

    /// Whether a search that has finished a depth should begin no other. It deserves this `percent`
    /// of the soft time.
    pub(crate) fn is_past_soft_limit(&self, percent: u32) -> bool {
        self.limits.soft_nodes.is_some_and(|nodes| self.nodes >= nodes)
            || self
                .limits
                .soft_time
                .is_some_and(|time| self.elapsed() >= (time / 100).saturating_mul(percent))
    }

    /// The nodes after which the search is to end as soon as it sensibly can.
    pub(crate) fn soft_nodes(&self) -> Option<u64> {
        self.limits.soft_nodes
    }

    /// Whether the search will be over too soon for anything to be worth setting up for it.
    pub(crate) fn is_brief(&self) -> bool {
        self.limits.soft_nodes.or(self.limits.nodes()).is_some_and(|nodes| nodes < 1000)
    }

    /// The limit on depth, if there is one.
    pub fn depth(&self) -> Option<u32> {
        self.limits.depth()
    }

    /// The nodes of this thread, and of the others as far as they have told.
    pub fn total_nodes(&self) -> u64 {
        self.nodes - self.added + self.shared_nodes.load(Relaxed)
    }

    /// The nodes that this thread has counted.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time since the search began.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend_all(budget: &mut Budget) -> u64 {
        while budget.spend().is_ok() {}
        assert_eq!(budget.spend(), Err(OutOfBudget), "a spent budget stays spent");
        budget.nodes()
    }

    #[test]
    fn a_node_limit_is_exact() {
        for nodes in [0, 1, POLL_INTERVAL, 3 * POLL_INTERVAL + 7] {
            assert_eq!(spend_all(&mut Budget::new(&Limits::NONE.with_nodes(nodes))), nodes);
        }
    }

    #[test]
    fn a_helper_leaves_what_a_stalled_main_thread_has_spent() {
        let mut main = Budget::new(&Limits::NONE.with_nodes(10 * POLL_INTERVAL));
        let mut helper = main.for_helper(&Stop::new());
        (0..=6 * POLL_INTERVAL).for_each(|_| main.spend().unwrap());
        assert_eq!(spend_all(&mut helper), 4 * POLL_INTERVAL);
        assert_eq!(spend_all(&mut main), 7 * POLL_INTERVAL);
    }

    #[test]
    fn a_cap_never_raises_the_limit() {
        for (cap, expected) in [(10, 10), (1000, 100)] {
            let mut budget = Budget::new(&Limits::NONE.with_nodes(100));
            budget.cap_nodes(cap);
            assert_eq!(spend_all(&mut budget), expected);
        }
    }

    #[test]
    fn no_time_buys_no_node() {
        assert_eq!(spend_all(&mut Budget::new(&Limits::NONE.with_time(Duration::ZERO))), 0);
    }

    #[test]
    fn the_flag_is_seen_at_the_next_poll() {
        let stop = Stop::new();
        let mut budget = Budget::new(&Limits::NONE.with_stop(stop.clone()));
        assert_eq!(budget.spend(), Ok(()));
        stop.raise();
        assert_eq!(spend_all(&mut budget), POLL_INTERVAL);
    }
}
