//! The solver as its users see it.

use std::fmt;
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use board_core::{Move, Variant};
use search::{Budget, Limits, OutOfBudget};

use crate::forced::{self, Forced};
use crate::halt::Halt;
use crate::helped;
use crate::order::Task;
use crate::playout::Query;
use crate::problem::{MAX_PLIES, Mates, Problem};
use crate::prover::{NodeLimit, Prover, Wanted};
use crate::stipulation::Play;
use crate::tree::{Branch, MOST_MOVES, SolutionTree};
use crate::worker::{Found, Worker};

type OnFinding<'a, V> = &'a mut dyn FnMut(Finding<'_, V>) -> ControlFlow<()>;

/// The answer to a [`Problem`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict<V: Variant> {
    /// These moves reach the aim, and no fewer do. In direct and self play it is the key alone.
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
    /// One of the [solutions that are asked for](Mates). In direct and self play it is the key alone.
    Mate(&'a [Move<V>]),
}

/// How a search for a mate ended.
#[derive(Clone, Debug)]
pub struct Solution<V: Variant> {
    verdict: Verdict<V>,
    none_within: u32,
    is_exhaustive: bool,
    tree: SolutionTree<Move<V>>,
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

    /// The keys, the tries and the set play of a stipulation, if [all](Mates::All) was asked for.
    pub fn tree(&self) -> &SolutionTree<Move<V>> {
        &self.tree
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

/// Finds the solutions of a [`Problem`], or proves that there are none.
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
    pub fn solve<V: Variant>(&mut self, problem: &Problem<V>, limits: &Limits) -> Solution<V> {
        self.solve_reporting(&problem.clone().with_mates(Mates::One), limits, |_| Continue(()))
    }

    /// As [`solve`](Self::solve), but goes through [the problem's mates](Mates) until `report` breaks.
    ///
    /// They may be millions, so they are handed over one by one and not kept.
    pub fn solve_reporting<V: Variant>(
        &mut self,
        problem: &Problem<V>,
        limits: &Limits,
        mut report: impl FnMut(Finding<'_, V>) -> ControlFlow<()>,
    ) -> Solution<V> {
        self.run(problem, &mut Budget::new(limits), &mut report)
    }

    fn run<V: Variant>(
        &mut self,
        problem: &Problem<V>,
        budget: &mut Budget,
        report: OnFinding<'_, V>,
    ) -> Solution<V> {
        let mut solution = self.deepen(problem, budget, report);
        if problem.stipulation.is_some() && problem.mates == Mates::All {
            let tree = &mut solution.tree;
            tree.is_whole =
                solution.is_exhaustive && self.grow(tree, problem, budget).is_ok() && tree.is_whole;
        }
        Solution { nodes: budget.total_nodes(), time: budget.elapsed(), ..solution }
    }

    /// Tries each length in turn.
    fn deepen<V: Variant>(
        &mut self,
        problem: &Problem<V>,
        budget: &mut Budget,
        report: OnFinding<'_, V>,
    ) -> Solution<V> {
        let Problem { plies, mates, .. } = *problem;
        let most = if problem.stipulation.is_some() { plies } else { MAX_PLIES };
        let depth = budget.depth().unwrap_or(u32::MAX).min(most);
        let (mut first, mut keys, mut none_within, mut is_exhaustive) = (None, Vec::new(), 0, true);
        let mut lengths = problem.lengths().peekable();
        while let Some(length) = lengths.next() {
            let known = Known { has_shorter: first.is_some(), keys: keys.clone() };
            let mut found = |line: &[Move<V>]| {
                if first.is_none() {
                    (first, none_within) = (Some(line.to_vec()), length - 1);
                }
                keys.extend(line.first().filter(|_| problem.is_forced()));
                is_exhaustive &= report(Finding::Mate(line)).is_continue() && mates != Mates::One;
                if is_exhaustive { Continue(()) } else { Break(()) }
            };
            if length > depth
                || self.each_of_length(problem, length, &known, budget, &mut found).is_err()
            {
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
            Some(line) => Verdict::Mate(line),
            None if is_exhaustive => {
                none_within = plies;
                Verdict::None
            }
            None => Verdict::Unknown,
        };
        let tree = SolutionTree {
            keys: keys.into_iter().map(Branch::new).collect(),
            ..SolutionTree::default()
        };
        Solution { verdict, none_within, is_exhaustive, tree, nodes: 0, time: Duration::ZERO }
    }

    /// Gives `found` the solutions of one length, by the search that suits the problem.
    fn each_of_length<V: Variant>(
        &mut self,
        problem: &Problem<V>,
        plies: u32,
        known: &Known<V>,
        budget: &mut Budget,
        found: Found<'_, V>,
    ) -> Result<(), OutOfBudget> {
        let has_plans =
            problem.play != Play::Selfmate && !problem.is_forced() && plies <= MAX_PLIES;
        if let Some(shortcuts) = problem.shortcuts.filter(|_| has_plans) {
            let task = Task { order: problem.order, aim: problem.aim };
            let query = Query { task, ..Query::new(&problem.position, plies) };
            let wanted = if problem.mates == Mates::One { Wanted::Some } else { Wanted::All };
            let limit = NodeLimit { budget, until: u64::MAX };
            return (shortcuts.each_mate)(&mut self.prover, query, wanted, limit, found);
        }
        let (resources, worker) =
            (self.prover.resources(), &mut Worker::new(budget, u64::MAX, found));
        let result = if problem.is_forced() {
            Forced::each_key(problem, plies, &known.keys, resources, worker)
        } else {
            helped::each_solution(problem, plies, known.has_shorter, resources, worker)
        };
        if result == Err(Halt::OutOfBudget) { Err(OutOfBudget) } else { Ok(()) }
    }

    /// Adds all but the keys to the tree of a stipulation.
    fn grow<V: Variant>(
        &mut self,
        tree: &mut SolutionTree<Move<V>>,
        problem: &Problem<V>,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if problem.is_forced() {
            let found = &mut |_: &[Move<V>]| Continue(());
            let worker = &mut Worker::new(budget, u64::MAX, found);
            return forced::grow(tree, problem, self.prover.resources(), worker);
        }
        let Some(set_play) = problem.set_play() else { return Ok(()) };
        let mut room = MOST_MOVES;
        let solution = self.deepen(&set_play, budget, &mut |finding| {
            if let Finding::Mate(line) = finding {
                let follow = |rest: Option<_>, &mv| {
                    Some(Branch { replies: Vec::from_iter(rest), ..Branch::new(mv) })
                };
                tree.set_play.extend(line.iter().rfold(None, follow));
                room = room.saturating_sub(line.len());
            }
            if room > 0 { Continue(()) } else { Break(()) }
        });
        tree.is_whole = solution.is_exhaustive;
        Ok(())
    }
}

/// What the shorter lengths have given.
struct Known<V> {
    has_shorter: bool,
    keys: Vec<Move<V>>,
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
