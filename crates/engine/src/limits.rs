//! When a search has to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// When a search has to end: at the first of its limits to be reached.
///
/// However small they are, a legal move is found. With none, a search at full strength ends only
/// when it has nothing left to learn.
///
/// ```
/// use std::time::Duration;
/// use engine::{Limits, Stop};
///
/// let stop = Stop::new();
/// let limits = Limits::NONE.with_time(Duration::from_secs(5)).with_stop(stop.clone());
/// assert_eq!((limits.time(), limits.nodes()), (Some(Duration::from_secs(5)), None));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    time: Option<Duration>,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// No new depth is begun after this many nodes.
    pub(crate) soft_nodes: Option<u64>,
    stop: Option<Stop>,
}

impl Limits {
    /// No limit.
    pub const NONE: Self =
        Self { time: None, depth: None, nodes: None, soft_nodes: None, stop: None };

    /// Ends the search after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Ends the search once it has looked this many plies ahead.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Ends the search after this many positions. Unlike time, it is the same on every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Ends the search at the first depth that it finishes after this many positions.
    pub(crate) fn with_soft_nodes(self, nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..self }
    }

    /// Ends the search when the flag is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The limit on time, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The limit on depth, in plies, if there is one.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The limit on nodes, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// Whether there is a stop flag, and it is raised.
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_raised)
    }
}

/// A flag by which another thread ends a search. Clones share it, and once raised it stays so.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds the flag to return what it has.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
