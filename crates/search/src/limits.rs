//! When a search has to end.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use board_core::{Move, Variant};

/// When a search has to end: at the first of its limits to be reached.
///
/// However small they are, a legal move is found. With none, a search at full strength ends only
/// when it has nothing left to learn.
///
/// ```
/// use std::time::Duration;
/// use search::{Limits, Stop};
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
    pub(crate) soft_time: Option<Duration>,
    stop: Option<Stop>,
    /// The bits of each.
    root_moves: Vec<u32>,
}

impl Limits {
    /// No limit.
    pub const NONE: Self = Self {
        time: None,
        depth: None,
        nodes: None,
        soft_nodes: None,
        soft_time: None,
        stop: None,
        root_moves: Vec::new(),
    };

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

    /// Ends the search at the first depth that it finishes after this many positions. In a game in
    /// series it ends once the reply to its best series has had as many.
    #[must_use]
    pub fn with_soft_nodes(self, nodes: u64) -> Self {
        Self { soft_nodes: Some(nodes), ..self }
    }

    /// Aims to take about this long: less if the best move is clear, and more if it is not. Give a
    /// [time](Self::with_time) too, of some times as much, since it ends only with a depth.
    #[must_use]
    pub fn with_soft_time(self, time: Duration) -> Self {
        Self { soft_time: Some(time), ..self }
    }

    /// Ends the search when the flag is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Chooses only among these first moves. If none of them is legal, it chooses among all.
    /// The solver pays them no heed.
    #[must_use]
    pub fn with_root_moves<V: Variant>(self, moves: impl IntoIterator<Item = Move<V>>) -> Self {
        Self { root_moves: moves.into_iter().map(Move::to_bits).collect(), ..self }
    }

    /// The moves that a search of `position` may choose.
    pub(crate) fn root_moves_in<V: Variant>(&self, position: &V) -> RootMoves<'_> {
        let listed = RootMoves(&self.root_moves);
        if listed.is_all() || position.legal_moves().iter().any(|mv| listed.allows(*mv)) {
            listed
        } else {
            RootMoves::ALL
        }
    }

    /// The limit on time, if there is one.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// The time that it aims for, if there is one.
    pub fn soft_time(&self) -> Option<Duration> {
        self.soft_time
    }

    /// The limit on depth, in plies, if there is one.
    pub fn depth(&self) -> Option<u32> {
        self.depth
    }

    /// The limit on nodes, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// Whether there is no limit on time, depth or nodes.
    pub fn is_open(&self) -> bool {
        self.time.is_none() && self.depth.is_none() && self.nodes.is_none()
    }

    /// Whether there is a stop flag, and it is raised.
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(Stop::is_raised)
    }
}

/// The first moves that a search may choose. At least one is legal.
#[derive(Clone, Copy, Debug)]
pub struct RootMoves<'a>(&'a [u32]);

impl RootMoves<'_> {
    /// Any legal move.
    pub const ALL: Self = Self(&[]);

    /// Whether any legal move may be chosen.
    pub fn is_all(self) -> bool {
        self.0.is_empty()
    }

    /// Whether this one may be.
    pub fn allows<V: Variant>(self, mv: Move<V>) -> bool {
        self.is_all() || self.0.contains(&mv.to_bits())
    }
}

/// A flag that ends a search. Clones share it, and once raised it stays so.
#[derive(Clone, Default)]
pub struct Stop(Arc<Flag>);

#[derive(Default)]
struct Flag {
    is_raised: AtomicBool,
    condition: Option<AssertUnwindSafe<Box<dyn Fn() -> bool + Send + Sync>>>,
}

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that rises once `condition` is true, which needs no second thread.
    ///
    /// A search asks it every 512 nodes, and only on the thread that called the search.
    ///
    /// ```
    /// use search::Stop;
    ///
    /// assert!(Stop::when(|| true).is_raised() && !Stop::when(|| false).is_raised());
    /// ```
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(Flag {
            condition: Some(AssertUnwindSafe(Box::new(condition))),
            ..Flag::default()
        }))
    }

    /// Asks every search that holds the flag to return what it has.
    pub fn raise(&self) {
        self.0.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised, or its condition is now true.
    pub fn is_raised(&self) -> bool {
        let Flag { is_raised, condition } = &*self.0;
        if !is_raised.load(Ordering::Relaxed) && condition.as_ref().is_some_and(|holds| holds.0()) {
            self.raise();
        }
        is_raised.load(Ordering::Relaxed)
    }
}

/// Raises a flag when it goes out of scope, even by a panic.
#[derive(Debug)]
pub struct RaisedOnDrop(pub Stop);

impl Drop for RaisedOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl fmt::Debug for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Stop").field(&self.0.is_raised).finish()
    }
}
