//! The solver as its users see it.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use board_core::{Move, OrthodoxMoves, Variant};
use search::{Budget, Limits};

use crate::playout::Query;
use crate::plies::mate_lengths;
use crate::prover::{NodeLimit, Prover, Wanted};
use crate::{MAX_PLIES, Mates, Problem};

/// The answer to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<V: Variant> {
    /// These moves mate, and no fewer do.
    Mate(Vec<Move<V>>),
    /// It is proved that there is no mate.
    None,
    /// The search ended before it knew.
    Unknown,
}

/// What the solver tells of while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding<'a, V: Variant> {
    /// There is no mate in this many plies or fewer.
    NoneWithin(u32),
    /// One of the [mates that are asked for](Mates).
    Mate(&'a [Move<V>]),
}

/// How a search for a mate ended.
#[derive(Clone, Debug)]
pub struct Solution<V: Variant> {
    verdict: Verdict<V>,
    none_within: u32,
    is_exhaustive: bool,
    nodes: u64,
    time: Duration,
}

impl<V: Variant> Solution<V> {
    /// The answer. A mate is the first that was found.
    pub fn verdict(&self) -> &Verdict<V> {
        &self.verdict
    }

    /// It is proved that there is no mate in this many plies or fewer.
    pub fn none_within(&self) -> u32 {
        self.none_within
    }

    /// Whether the search ran to its end, so that every mate that was asked for was reported.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// How much work the search did, in positions or their worth.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long it ran.
    pub fn time(&self) -> Duration {
        self.time
    }
}

/// Finds the mates in a series, or proves that there are none.
///
/// It keeps what it has refuted, which helps with a later problem from the same game.
///
/// ```
/// use progressive::ordinary::{Position, Rules};
/// use search::Limits;
/// use solver::{Problem, Solver, Verdict};
///
/// let fen = "rnbqkbnr/1ppppppp/8/p7/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 3";
/// let problem = Problem::rest_of_series(&Position::from_fen(Rules::ITALIAN, fen)?);
/// let solution = Solver::new().solve(&problem, &Limits::NONE);
/// assert!(matches!(solution.verdict(), Verdict::Mate(line) if line.len() == 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    mebibytes: usize,
    threads: usize,
    prover: Prover,
}

impl Solver {
    /// The memory that it may take unless told otherwise, in MiB.
    pub const DEFAULT_MEMORY: usize = 256;
    /// The most that can be asked for, in MiB.
    pub const MAX_MEMORY: usize = 1024;
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 256;

    /// A solver on the calling thread. It takes its memory as it needs it.
    pub fn new() -> Self {
        Self::with(Self::DEFAULT_MEMORY, 1)
    }

    /// Keeps within this many MiB: at least 1, and at most [`Self::MAX_MEMORY`].
    #[must_use]
    pub fn with_memory(self, mebibytes: usize) -> Self {
        Self::with(mebibytes.clamp(1, Self::MAX_MEMORY), self.threads)
    }

    /// Searches on this many threads, from 1 to [`Self::MAX_THREADS`]. With more than one, mates
    /// come in no fixed order.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self::with(self.mebibytes, threads.clamp(1, Self::MAX_THREADS))
    }

    fn with(mebibytes: usize, threads: usize) -> Self {
        Self { mebibytes, threads, prover: Prover::new(mebibytes << 20, threads) }
    }

    /// Finds a shortest mate, or proves that there is none.
    pub fn solve<V: OrthodoxMoves>(
        &mut self,
        problem: &Problem<V>,
        limits: &Limits,
    ) -> Solution<V> {
        self.solve_reporting(&problem.with_mates(Mates::One), limits, |_| Continue(()))
    }

    /// As [`solve`](Self::solve), but goes through [the problem's mates](Mates) until `report` breaks.
    ///
    /// They may be millions, so they are handed over one by one and not kept.
    pub fn solve_reporting<V: OrthodoxMoves>(
        &mut self,
        problem: &Problem<V>,
        limits: &Limits,
        mut report: impl FnMut(Finding<'_, V>) -> ControlFlow<()>,
    ) -> Solution<V> {
        self.run(problem, limits, &mut report)
    }

    fn run<V: OrthodoxMoves>(
        &mut self,
        problem: &Problem<V>,
        limits: &Limits,
        report: &mut dyn FnMut(Finding<'_, V>) -> ControlFlow<()>,
    ) -> Solution<V> {
        let (Problem { position, winner, plies, mates }, mut budget) =
            (*problem, Budget::new(limits));
        let depth = budget.depth().unwrap_or(u32::MAX).min(MAX_PLIES);
        let wanted = if mates == Mates::One { Wanted::Some } else { Wanted::All };
        let (mut first, mut none_within, mut is_exhaustive) = (None, 0, true);
        let mut lengths = mate_lengths(&position, winner, plies).peekable();
        while let Some(length) = lengths.next() {
            let mut found = |line: &[Move<V>]| {
                first.get_or_insert_with(|| line.to_vec());
                is_exhaustive &= report(Finding::Mate(line)).is_continue() && mates != Mates::One;
                if is_exhaustive { Continue(()) } else { Break(()) }
            };
            let (query, limit) =
                (Query::new(&position, length), NodeLimit { budget: &mut budget, until: u64::MAX });
            if length > depth || self.prover.each_mate(query, wanted, limit, &mut found).is_err() {
                is_exhaustive = false;
            } else if first.is_none() {
                none_within = lengths.peek().map_or(plies, |next| next - 1);
                is_exhaustive =
                    report(Finding::NoneWithin(none_within)).is_continue() || none_within == plies;
            }
            if !is_exhaustive || (first.is_some() && mates != Mates::All) {
                break;
            }
        }
        let verdict = match first {
            Some(line) => {
                none_within = none_within.max(line.len() as u32 - 1);
                Verdict::Mate(line)
            }
            None if is_exhaustive => {
                none_within = plies;
                Verdict::None
            }
            None => Verdict::Unknown,
        };
        Solution {
            verdict,
            none_within,
            is_exhaustive,
            nodes: budget.total_nodes(),
            time: budget.elapsed(),
        }
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("mebibytes", &self.mebibytes)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
