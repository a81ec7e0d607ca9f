//! The search over series, for any game that is played in them.
//!
//! Its moves are whole series, which are too many to list. So a position gets only its best few, from
//! a beam, and more as it proves to matter. A [`MateFinder`] looks for a mate in each.

mod attack;
mod beam;
mod listing;
mod mates;
mod tree;
mod turn;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fmt, thread};

use board_core::{Legal, Variant};

use self::attack::Attack;
use self::beam::{BYTES_PER_LINE, Noise};
use self::listing::Lister;
use self::mates::Killers;
pub use self::mates::{MateFinder, NewMateFinder, Sought, guided_by};
use self::tree::{Next, ROOT, Scope, Tree};
pub use self::turn::{LONGEST_TURN, Sight, Start, after};
use crate::{
    Analysis, Budget, Line, NewEvaluator, OnProgress, OutOfBudget, RaisedOnDrop, Request, Stop,
};

/// Progress is reported after so many nodes, and then each time that there are half as many again.
const FIRST_REPORT: u64 = 1000;
/// When a beam has come upon a mate, the attack may look for a shorter until there have been so many.
const SHORTENING: u64 = 20_000;
/// Under a soft limit on nodes, the attack may have so many times as many, and the whole search.
const SOFT_ATTACK: u64 = 4;
const SOFT_MOST: u64 = 20;

/// How a position is to be searched.
pub struct Options<'a, V: Variant> {
    /// What it judges positions by, within a series as well as between two.
    pub evaluator: &'a NewEvaluator<V>,
    /// What it finds mates by.
    pub finder: &'a NewMateFinder<V>,
    /// The share of the nodes that go to the player's own mates, until those are ruled out.
    pub attack_percent: u64,
    /// How far it sees.
    pub sight: Sight,
    /// The memory that it may take.
    pub bytes: usize,
}

impl<V: Variant> fmt::Debug for Options<'_, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options").field("sight", &self.sight).finish_non_exhaustive()
    }
}

/// Searches a position. It has a whole series to give however soon it is stopped.
///
/// # Panics
///
/// If the position has no legal move.
pub fn search<V: Variant>(request: Request<'_, V>, options: &Options<'_, V>) -> Analysis<V> {
    let Request { game, root_moves, mut budget, seed, threads, lines, report } = request;
    let start = Start { position: game.position(), moves: root_moves };
    // The tree, the attack, the beams and the other mates each have a quarter of the memory.
    let (sight, bytes) = (options.sight, options.bytes / 4);
    let new_lister = || Lister {
        evaluator: (options.evaluator)(),
        finder: (options.finder)(bytes / threads),
        killers: Killers::new(),
        widest: sight.width.min(bytes / threads / BYTES_PER_LINE).max(1),
    };
    let scope = Scope {
        root_moves,
        noise: Noise { seed, bound: sight.noise },
        sight,
        depth: budget.depth().unwrap_or(u32::MAX),
        lines,
        bytes,
    };
    let mut lister = new_lister();
    let tree = Shared(Mutex::new(Tree::new(start.position, scope, |job| lister.glance(job))));
    let plies = tree.lock().sight(ROOT);
    let mut attack = Attack::new(start, plies, (options.finder)(bytes), options.attack_percent);

    thread::scope(|scope| {
        // It is raised even if the caller's report or evaluator panics, or the scope would not end.
        let done = RaisedOnDrop(Stop::new());
        for _ in 1..threads {
            let (mut budget, tree, new_lister) = (budget.for_helper(&done.0), &tree, &new_lister);
            // Where no thread can be started, as in a browser, the search goes on without it.
            _ = thread::Builder::new().spawn_scoped(scope, move || {
                let mut lister = new_lister();
                while tree.grow(&mut lister, &mut budget) == Ok(true) {}
            });
        }
        _ = lead(&tree, &mut lister, &mut attack, &mut budget, report);
    });

    let mates = attack.lines(tree.lock().mate(), lines, &mut budget);
    let analysis = mates.map_or_else(|| tree.analysis(&budget), |it| Analysis::new(it, &budget));
    report(&|| analysis.clone());
    analysis
}

/// The calling thread's work: the attack when it is due, and else the tree.
///
/// Past a soft limit the tree goes on until its best series has stood up to a search of the reply.
/// Otherwise brief games would end in mates that nobody tried to avoid, and teach a network nothing.
fn lead<V: Variant>(
    tree: &Shared<'_, V>,
    lister: &mut Lister<V>,
    attack: &mut Attack<'_, V>,
    budget: &mut Budget,
    report: OnProgress<'_, V>,
) -> Result<(), OutOfBudget> {
    let (mut is_growing, mut next_noted) = (true, FIRST_REPORT);
    let soft = budget.soft_nodes();
    soft.inspect(|nodes| budget.cap_nodes(nodes.saturating_mul(SOFT_MOST)));
    loop {
        if attack.is_open() && (!is_growing || attack.is_due(budget)) {
            attack.work(budget)?;
        } else if is_growing {
            is_growing = tree.grow(lister, budget)?
                && !(budget.is_past_soft_limit(100) && tree.lock().is_tested(soft.unwrap_or(0)));
        }
        let has_mate = attack.mate().is_some()
            || (tree.lock().mate().is_some() && (soft.is_some() || budget.nodes() >= SHORTENING));
        let attacks = attack.is_open() && soft.is_none_or(|it| attack.spent() / SOFT_ATTACK < it);
        if has_mate || !(is_growing || attacks) {
            return Ok(());
        }
        if let Some(depth) = budget.depth() {
            is_growing &= !tree.analysis(budget).lines().iter().all(|line| is_deep(line, depth));
        }
        if budget.total_nodes() >= next_noted {
            report(&|| tree.analysis(budget));
            next_noted = budget.total_nodes() + budget.total_nodes() / 2;
        }
    }
}

/// Whether a line has been looked at to this `depth`, or to where the game can end.
fn is_deep<V: Variant>(line: &Line<V>, depth: u32) -> bool {
    let ends = |end: V| end.outcome().is_some() || end.claim(1).is_some();
    let is_checked = line.depth() as usize >= line.moves().len();
    let is_over = is_checked && line.moves().last().map(Legal::play).is_some_and(ends);
    line.depth() >= depth || is_over
}

/// The tree, which the threads lock only to take a job and to hand it in.
struct Shared<'a, V>(Mutex<Tree<'a, V>>);

impl<'a, V: Variant> Shared<'a, V> {
    fn lock(&self) -> MutexGuard<'_, Tree<'a, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does one job, and returns whether there may be more.
    fn grow(&self, lister: &mut Lister<V>, budget: &mut Budget) -> Result<bool, OutOfBudget> {
        budget.poll()?;
        let next = self.lock().next();
        match next {
            Next::Work(job, path) => {
                let before = budget.nodes();
                let listing = lister.run(&job, budget)?;
                self.lock().finish(&path, listing, budget.nodes() - before);
            }
            Next::Wait => thread::yield_now(),
            // A search with a soft limit is meant to be brief, so it gives up on a full tree.
            Next::Done => return Ok(budget.soft_nodes().is_none() && self.lock().sweep()),
        }
        Ok(true)
    }

    fn analysis(&self, budget: &Budget) -> Analysis<V> {
        let tree = self.lock();
        let lines = tree.lines();
        let longest = lines[0].moves().len() as u32;
        Analysis::new(lines, budget).with_statistics(longest, tree.permille_full())
    }
}
